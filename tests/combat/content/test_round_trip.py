"""A pack's own JSON, edited by a program that knows no templates, and what a change reaches."""

import json
import random

import pytest

from affray_combat.content import interning
from affray_combat.content.inheritance import source_of
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError, parse_pack
from affray_services.pack_diff import diff, plain
from tests.support.beasts import PICK, beasts

HEAL = {"do": "heal", "amount": 5}
BOX = {"do": "pick", "shape": {"kind": "box", "length": 2, "width": 1}}
SKILL_FIELDS = {
    "cooldown_ms": [0, 7],
    "name": ["", "Nip"],
    "aim": [{}, {"kind": "point", "range": 9}, {"kind": "entity", "range": 4}],
    "steps": [[], [PICK, HEAL], [BOX, HEAL], [PICK, HEAL | {"if": "true"}, HEAL | {"amount": 9}]],
    "data": [{"a": 1}, {"a": True}, {"a": None}, {"a": {"kind": [1]}}],
}


def read(**more):
    return json.loads(parse_pack(beasts(**more)).to_json())


def any_fields(chance):
    names = chance.sample(list(SKILL_FIELDS), chance.randint(0, 3))
    return {name: chance.choice(SKILL_FIELDS[name]) for name in names}


def test_the_stored_form_reads_back_the_same_in_every_way():
    pack = parse_pack(beasts())
    text = pack.to_json()
    assert json.loads(text) == pack.model_dump(mode="json") | {"archetypes": read()["archetypes"]}
    for again in (interning.read(text), Pack.from_json(text), parse_pack(json.loads(text))):
        assert again.to_json() == text


def test_the_order_of_keys_does_not_make_packs_differ():
    owns = ({"extends": "bite", "cost_mana": 1, "windup_ms": 2}, {"windup_ms": 2, "cost_mana": 1})
    one, other = (parse_pack(beasts(skills={"nip": own | {"extends": "bite"}})) for own in owns)
    assert one == other
    assert json.loads(one.to_json()) == json.loads(other.to_json())


def test_a_child_that_was_left_alone_follows_a_parent_that_was_changed():
    data = read(skills={"nip": {"extends": "bite", "cost_mana": 2}})
    data["skills"]["bite"]["steps"][1]["amount"] = 11
    data["skills"]["nip"]["windup_ms"] = 50
    pack = parse_pack(data)
    assert pack.skills["nip"].steps[1].amount == 11
    assert source_of(pack)["skills"]["nip"] == {"extends": "bite", "cost_mana": 2, "windup_ms": 50}


def test_reordered_steps_become_the_entry_s_own_list():
    steps = [PICK, HEAL, HEAL | {"amount": 9}]
    data = read(skills={"base": {"abstract": True, "steps": steps}, "nip": {"extends": "base"}})
    sent = data["skills"]["nip"]["steps"]
    sent[1], sent[2] = sent[2], sent[1]
    assert source_of(parse_pack(data))["skills"]["nip"]["steps"] == sent


@pytest.mark.parametrize("seed", range(8))
def test_any_edit_of_a_whole_entry_comes_out_as_it_was_sent(seed):
    chance = random.Random(seed)
    for _ in range(15):
        base = {"abstract": True, "steps": [PICK, HEAL], "data": {"a": 0}} | any_fields(chance)
        own = {"extends": "base", "steps": chance.choice([{}, None])} | any_fields(chance)
        data = read(skills={"base": base, "nip": own})
        data["skills"]["nip"] |= any_fields(chance)
        expected = parse_pack({k: v for k, v in data.items() if k != "inheritance"}).skills["nip"]
        pack = parse_pack(data)
        assert pack.skills["nip"].model_dump_json() == expected.model_dump_json()
        assert source_of(pack)["skills"]["nip"]["extends"] == "base"


def test_an_inherited_key_of_data_cannot_be_left_out():
    data = read(skills={"bite": {"data": {"a": 1, "b": 2}}, "nip": {"extends": "bite"}})
    del data["skills"]["nip"]["data"]["a"]
    with pytest.raises(PackError, match=r"^skills.nip.data.a: is inherited, so it can't be left"):
        parse_pack(data)


def test_a_program_that_writes_a_formula_keeps_the_power_scale_that_it_sent():
    data = read(skills={"nip": {"extends": "bite"}})
    data["skills"]["nip"]["steps"][1]["amount"] = "2 + 2"
    assert parse_pack(data).skills["nip"].steps[1].power_scale == 1


def test_a_mistake_in_a_whole_entry_is_reported_there():
    data = read()
    data["archetypes"]["boar"]["team"] = True
    with pytest.raises(PackError, match=r"^archetypes.boar.team: must be text"):
        parse_pack(data)


@pytest.mark.parametrize("record", [5, {"format": 2}, {"entries": {"skills": {"maul": "x"}}}])
def test_a_damaged_record_is_refused(record):
    with pytest.raises(PackError, match=r"^inheritance: is not for writing"):
        parse_pack(read() | {"inheritance": record})


@pytest.mark.parametrize(
    ("id", "fields", "expected"),
    [
        ("base", {"cooldown_ms": 5}, {"cooldown_ms": ["same", "tweak", "own"]}),
        ("base", {"cooldown_ms": 0}, {"cooldown_ms": []}),
        ("base", {"cost_mana": 5}, {"cost_mana": ["same", "own"]}),
        ("base", {"steps": [PICK, HEAL | {"amount": 6}]}, {"steps.1.amount": ["same"]}),
        ("base", {"steps": [PICK, HEAL, HEAL]}, {"steps": ["same", "tweak"]}),
        ("base", {"aim": {"range": 9}}, {"aim": ["same", "tweak"]}),
        ("base", {"extends": "bite"}, {"extends": ["same", "tweak", "own"]}),
        ("middle", {"windup_ms": 5}, {"windup_ms": ["tweak"]}),
        ("middle", {"cost_mana": None}, {"cost_mana": ["tweak"]}),
        ("same", {"windup_ms": 5}, {"windup_ms": []}),
    ],
)
def test_a_change_reaches_just_the_entries_that_it_alters(id, fields, expected):
    skills = {
        "base": {"abstract": True, "steps": [PICK, HEAL]},
        "same": {"extends": "base"},
        "middle": {"extends": "base", "abstract": True, "cost_mana": 1},
        "tweak": {"extends": "middle", "steps": {"1": {"amount": 8}}},
        "own": {"extends": "base", "steps": [PICK, HEAL], "aim": {"range": 2}},
    }
    before = parse_pack(beasts(skills=skills))
    after = parse_pack(beasts(skills=skills | {id: skills[id] | fields}))
    changes = diff(plain(source_of(before)), source_of(after))
    reaches = {each.field.split(".", 2)[2]: {at[7:] for at in each.reaches} for each in changes}
    assert reaches == {field: set(ids) for field, ids in expected.items()}
    altered = {name for name in after.skills if after.skills[name] != before.skills[name]}
    assert altered - {id} == {name for names in expected.values() for name in names}
