import gc
import json
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from affray_combat.content import interning
from affray_combat.content.pack import Pack
from tests.support.fight import default_pack, pack_with


def text_with(cost):
    return pack_with(skills={"whirlwind": {"cost_mana": cost}}).to_json()


def test_a_pack_is_written_and_read_as_the_model_would_be():
    pack = pack_with(skills={"炎": {"description": 'a "b"\n}}'}})
    text = pack.to_json()
    assert text == pack.model_dump_json().encode()
    shared = interning.read(text)
    assert shared == Pack.from_json(text) and interning.text_of(shared) == text
    assert interning.digest_of(shared) == interning.digest_of(pack)


def test_versions_share_all_but_the_entries_that_differ():
    one, other = interning.read(text_with(1)), interning.read(text_with(2))
    assert [name for name in one.skills if one.skills[name] is not other.skills[name]] == [
        "whirlwind"
    ]
    assert all(one.archetypes[name] is kind for name, kind in other.archetypes.items())
    assert interning.digest_of(one) != interning.digest_of(other)


def test_threads_that_read_one_text_get_one_pack():
    with ThreadPoolExecutor(4) as threads:
        first, *rest = threads.map(interning.read, [text_with(3)] * 8)
    assert all(pack is first for pack in rest)


def test_text_with_blanks_has_a_name_that_reads_back():
    pack = interning.read(json.dumps(json.loads(text_with(4)), indent=1).encode())
    assert interning.read(interning.text_of(pack)) is pack


def test_entries_cost_the_collector_nothing_and_go_with_their_last_pack():
    pack = interning.read(text_with(5))
    skill = weakref.ref(pack.skills["whirlwind"])
    assert not any(map(gc.is_tracked, (skill(), vars(skill()), *skill().steps)))
    del pack
    assert skill() is None


@pytest.mark.parametrize(
    "edit, place",
    [
        ({"skills": {"a": {"cost_mana": -1}}}, "skills.a.cost_mana"),
        ({"skills": {"a b": {}}}, "skills.a b"),
        ({"skills": []}, "skills"),
        ({"format": 3}, "format"),
        ({"spells": {}}, "spells"),
    ],
)
def test_a_bad_pack_is_refused_with_its_place(edit, place):
    with pytest.raises(ValueError, match=place):
        interning.read(json.dumps(json.loads(default_pack().to_json()) | edit).encode())
