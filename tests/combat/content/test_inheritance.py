"""`extends` and `abstract`: what an entry gets, and the source form that a pack gives back."""

import json

import pytest

from affray_combat.content import interning
from affray_combat.content.inheritance import INHERITING, inherited, overlay, source_of
from affray_combat.content.loader import default_pack_dir, load_pack, template_dirs
from affray_combat.content.parse import parse_pack
from affray_combat.content.resolving import canonical
from affray_services.pack_diff import diff, plain
from tests.support.beasts import PICK, beasts


def steps_of(pack, skill):
    return [(step.do, getattr(step, "amount", None)) for step in pack.skills[skill].steps]


def test_mappings_merge_and_lists_replace_through_several_ancestors():
    pack = parse_pack(beasts())
    alpha = pack.archetypes["alpha"]
    assert alpha.attributes == {"max_health": 300, "move_speed": 6, "armour": 5}
    assert (alpha.tags, alpha.skills, alpha.team) == (("boss",), ("bite",), "monsters")
    assert list(pack.archetypes) == ["hero", "wolf", "boar", "alpha"]
    assert list(pack.skills) == ["bite", "maul"]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ({"1": {"amount": 7}}, [("pick", None), ("damage", 7)]),
        ({"1": {"do": "heal", "amount": 2}}, [("pick", None), ("heal", 2)]),
        ({"1": None}, [("pick", None)]),
        (
            {"3": {"do": "heal", "amount": 3}, "2": {"do": "heal", "amount": 2}, "1": None},
            [("pick", None), ("heal", 2), ("heal", 3)],
        ),
        ([PICK], [("pick", None)]),
        (None, []),
    ],
)
def test_a_mapping_of_positions_changes_items_of_an_inherited_list(steps, expected):
    pack = parse_pack(beasts(skills={"nip": {"extends": "bite", "steps": steps}}))
    assert steps_of(pack, "nip") == expected


def test_positions_start_a_list_that_is_not_inherited():
    own = {"steps": {"0": PICK, "1": {"do": "heal", "amount": 1}}}
    assert overlay({}, own, "skills") == {"steps": [PICK, {"do": "heal", "amount": 1}]}


def test_a_shape_of_another_kind_replaces_but_an_aim_merges():
    base = {"aim": {"kind": "entity", "range": 9}, "steps": [PICK]}
    box = {"kind": "box", "length": 2, "width": 1}
    own = {"aim": {"kind": "point"}, "steps": {"0": {"shape": box}}}
    assert overlay(base, own, "skills") == {
        "aim": {"kind": "point", "range": 9},
        "steps": [PICK | {"shape": box}],
    }


def test_null_takes_a_value_away_except_in_free_json():
    base = {"team": "a", "attributes": {"armour": 1, "data": 2}, "data": {"kind": 1, "b": [1]}}
    own = {"team": None, "attributes": {"data": None}, "data": {"kind": None, "b": {"0": 2}}}
    assert overlay(base, own, "archetypes") == {
        "attributes": {"armour": 1},
        "data": {"kind": None, "b": {"0": 2}},
    }
    base = {"params": {"a": {"b": 1, "c": 1}}}
    assert overlay(base, {"params": {"a": {"b": None}}}, "skills") == {
        "params": {"a": {"b": None, "c": 1}}
    }
    assert overlay(base, {"params": None}, "skills") == {}


def test_the_source_has_only_own_fields_and_gives_the_same_pack_again():
    pack = parse_pack(beasts())
    source = plain(source_of(interning.read(pack.to_json())))
    assert source["archetypes"]["wolf"] == {"extends": "beast", "attributes": {"move_speed": 6}}
    assert source["archetypes"]["beast"]["abstract"] is True
    assert source["archetypes"]["hero"] == pack.archetypes["hero"].model_dump(mode="json")
    assert "inheritance" not in source
    assert parse_pack(source).to_json() == pack.to_json()
    assert parse_pack(source_of(pack)).to_json() == pack.to_json()
    assert inherited(source, "archetypes", "alpha")["attributes"]["max_health"] == 100


def test_equal_meaning_gives_equal_source():
    terse = {"extends": "bite", "cooldown_ms": 5, "steps": [PICK, {"do": "damage", "amount": 1}]}
    full = {"do": "damage", "amount": 1.0, "can_crit": True, "school": "physical"}
    wordy = {"abstract": False, "cooldown_ms": 5.0, "extends": "bite", "steps": [PICK, full]}
    one, other = (parse_pack(beasts(skills={"nip": each})) for each in (terse, wordy))
    assert one.to_json() == other.to_json()
    assert canonical("skills", wordy) == source_of(one)["skills"]["nip"]


def test_a_pack_in_which_nothing_inherits_stores_nothing_more():
    data = beasts()
    data |= {"skills": {}, "archetypes": {"hero": {"extends": None, "abstract": False}}}
    assert "inheritance" not in json.loads(parse_pack(data).to_json())


def test_an_id_of_digits_can_be_extended_as_a_number():
    kinds = {"10001": {"team": "red"}, "10002": {"extends": 10001}}
    pack = parse_pack(beasts(archetypes=kinds))
    assert pack.archetypes["10002"].team == "red"
    assert source_of(pack)["archetypes"]["10002"] == {"extends": "10001"}


def test_a_formula_that_completes_a_step_adds_no_attack_power():
    own = {"extends": "strike", "steps": {"1": {"amount": "2 + 2"}}}
    assert parse_pack(beasts(skills={"nip": own})).skills["nip"].steps[1].power_scale == 0


@pytest.mark.parametrize(
    ("parent", "own", "expected"),
    [
        ({"amount": 5}, {"amount": "2 + 2"}, 0),
        ({"amount": "2 + 2"}, {"amount": 5}, 1),
        ({"amount": 5}, {"amount": "2 + 2", "power_scale": 1}, 1),
        ({"amount": 5, "power_scale": 0.5}, {"amount": "2 + 2"}, 0.5),
        ({"amount": 5, "power_scale": 0}, {"amount": 6}, 0),
    ],
)
def test_a_default_power_scale_follows_the_amount(parent, own, expected):
    skills = {
        "bite": {"steps": [PICK, {"do": "damage", **parent}]},
        "nip": {"extends": "bite", "steps": {"1": own}},
    }
    assert parse_pack(beasts(skills=skills)).skills["nip"].steps[1].power_scale == expected


@pytest.mark.parametrize("name", template_dirs())
def test_every_shipped_entry_can_be_a_template(name):
    pack = load_pack(template_dirs()[name])
    whole = pack.model_dump(mode="json", exclude={"inheritance"})
    for section in set(INHERITING) & whole.keys():
        entries = whole[section]
        whole[section] = {f"{id}-base": each | {"abstract": True} for id, each in entries.items()}
        whole[section] |= {id: {"extends": f"{id}-base"} for id in entries}
    inheriting = parse_pack(whole)
    assert all(getattr(inheriting, section) == getattr(pack, section) for section in INHERITING)
    assert diff(source_of(inheriting), source_of(parse_pack(source_of(inheriting)))) == []


def test_tables_and_the_default_pack_s_entries_can_be_extended():
    source = source_of(load_pack(default_pack_dir()))
    source["tables"] = {"a": {1: 10, 60: 100}, "b": {"extends": "a", 30: 80, 60: None}}
    assert parse_pack(source).tables["b"].points == ((1, 10), (30, 80))


def test_only_what_a_change_reaches_is_worked_out_again():
    earlier = parse_pack(beasts())
    source = plain(source_of(earlier))
    source["archetypes"]["wolf"]["attributes"]["move_speed"] = 9
    pack = parse_pack(source, earlier)
    assert pack.to_json() == parse_pack(source).to_json()
    kept = [id for id in ("wolf", "boar", "alpha") if pack.archetypes[id] is earlier.archetypes[id]]
    assert kept == ["boar"]
    source["skills"]["bite"]["cooldown_ms"] = 1
    source["archetypes"]["beast"]["team"] = "wild"
    assert parse_pack(source, pack).to_json() == parse_pack(source).to_json()
