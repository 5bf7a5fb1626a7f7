"""A mistake in a template is reported once, where it was written."""

import pytest

from affray_combat.content.inheritance import MAX_ANCESTORS
from affray_combat.content.loader import load_pack, load_with_warnings
from affray_combat.content.parse import PackError, describe, parse_pack
from tests.support.beasts import PICK, beasts

BEAST = beasts()["archetypes"]["beast"]
PACK = """\
defaults: {zone: field, archetype: hero}
zones:
  field: {width: 50, depth: 50}
archetypes:
  hero: {}
"""


def problems(**more):
    with pytest.raises(PackError) as raised:
        parse_pack(beasts(**more))
    return [describe(each) for each in raised.value.problems]


def folder_of(tmp_path, **files):
    for name, text in {"pack": PACK, **files}.items():
        (tmp_path / f"{name}.yaml").write_text(text)
    return tmp_path


def refusal(folder):
    with pytest.raises(PackError) as raised:
        load_pack(folder)
    return str(raised.value).replace(f"{folder}/", "").splitlines()


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"teem": "a"}, "teem: unknown field 'teem'; did you mean 'team'? (inherited by ALL)"),
        ({"body": {"radius": -1}}, "body.radius: must be more than 0, not -1 (inherited by ALL)"),
        (
            {"skills": ["bitte"]},
            "skills.0: unknown skill 'bitte'; did you mean 'bite'? (inherited by wolf and alpha)",
        ),
        (
            {"skills": ["strike"]},
            "skills.0: unknown skill 'strike'; it is abstract, so it can only be extended "
            "(inherited by wolf and alpha)",
        ),
        ({"team": float("nan")}, "team: must be a finite number, not nan"),
        ({"abstract": "yes"}, "abstract: must be true or false"),
        ({"extends": ["a", "b"]}, "extends: must be the id of one entry of `archetypes`"),
        ({"extends": "herro"}, "extends: unknown parent 'herro'; did you mean 'hero'?"),
        (
            {"extends": "bite"},
            "extends: unknown parent 'bite'; that is in `skills`, and must be in `archetypes`",
        ),
        ({"extends": "beast"}, "extends: goes round in a circle: beast -> beast"),
        ({"tags": {"first": "a"}}, "tags.first: is no position: give a list, or a mapping of "),
        ({"tags": {"1": "a"}}, "tags.1: leaves a gap: the next position in the list is 0"),
        ({"tags": {"0": None}}, "tags.0: removes an item that the list lacks"),
    ],
)
def test_a_template_s_mistake_is_one_problem(fields, expected):
    [found] = problems(archetypes={"beast": BEAST | fields})
    assert found.startswith("archetypes.beast." + expected.replace("ALL", "wolf, boar and alpha"))


def test_a_longer_circle_is_one_problem():
    assert problems(archetypes={"beast": BEAST | {"extends": "alpha"}}) == [
        "archetypes.wolf.extends: goes round in a circle: wolf -> beast -> alpha -> wolf"
    ]


def test_ancestors_have_a_limit():
    chain = {f"k{n}": {"extends": f"k{n - 1}"} for n in range(1, MAX_ANCESTORS + 1)} | {"k0": {}}
    assert parse_pack(beasts(skills=chain))
    chain |= {f"x{n}": {"extends": f"x{n - 1}"} for n in range(1, 2000)}
    assert problems(skills=chain | {"x0": {"extends": f"k{MAX_ANCESTORS}"}}) == [
        f"skills.x0.extends: has more than {MAX_ANCESTORS} ancestors"
    ]


def test_a_template_that_nobody_extends_is_checked_for_all_but_what_it_leaves_out():
    steps = [
        {"do": "damage", "can_crit": 3},
        {"do": "pick", "shape": {"radius": 1}},
        {"do": "hael"},
    ]
    unused = {"abstract": True, "cooldown": None, "windup_ms": "5", "steps": steps}
    found = problems(skills={"unused": unused, "bad id": {"abstract": True}})
    assert {line.partition(":")[0].removeprefix("skills.") for line in found} == {
        "bad id",
        "unused.cooldown",
        "unused.windup_ms",
        "unused.steps.0.can_crit",
        "unused.steps.2.do",
    }


def test_what_a_template_leaves_out_is_asked_of_the_entry():
    assert problems(skills={"nip": {"extends": "strike"}}) == [
        "skills.nip.steps.1.amount: is required"
    ]


def test_a_mistake_in_a_parent_that_is_not_abstract_is_one_problem():
    assert problems(skills={"bite": {"cooldown_ms": -1}, "nip": {"extends": "bite"}}) == [
        "skills.bite.cooldown_ms: must be at least 0, not -1 (inherited by nip)"
    ]


def test_a_position_is_followed_past_a_removed_item():
    steps = [{"do": "heal", "amount": 1, "to": "self"}, PICK, {"do": "apply", "effect": "rot"}]
    skills = {
        "base": {"abstract": True, "steps": steps},
        "nip": {"extends": "base", "steps": {"0": None}},
        "nap": {"extends": "base", "steps": {"0": None, "2": {"effect": "doze"}}},
    }
    assert problems(skills=skills) == [
        "skills.base.steps.2.effect: unknown effect 'rot' (inherited by nip)",
        "skills.nap.steps.2.effect: unknown effect 'doze'",
    ]


def test_thousands_of_heirs_make_one_problem():
    heirs = {f"m{n}": {"extends": "beast"} for n in range(1200)}
    [found] = problems(archetypes=heirs | {"beast": BEAST | {"team": True}})
    assert found.endswith("(inherited by wolf, boar, alpha and 1,200 more)")


def test_a_problem_has_the_file_and_line_of_the_value(tmp_path):
    base = "archetypes:\n  beast:\n    abstract: true\n    skills: [bite]\n"
    heirs = "archetypes:\n  wolf: {extends: beast}\n  7: {extends: wolf}\n  8: {extends: 7}\n"
    assert refusal(folder_of(tmp_path, base=base, heirs=heirs)) == [
        "base.yaml:4: archetypes.beast.skills.0: unknown skill 'bite' (inherited by wolf, 7 and 8)"
    ]


def test_a_parent_in_an_unreadable_file_is_not_said_to_be_unknown(tmp_path):
    folder = folder_of(tmp_path, base="archetypes: [", heirs="archetypes: {a: {extends: beast}}")
    assert [line.partition(":")[0] for line in refusal(folder)] == ["base.yaml"]


def test_a_warning_is_given_once_too(tmp_path):
    base = "skills:\n  base:\n    abstract: true\n    steps:\n    - {do: dismiss_pet, slot: cat}\n"
    heirs = "skills: {a: {extends: base}, b: {extends: base}}"
    folder = folder_of(tmp_path, base=base, heirs=heirs)
    found = [each for each in load_with_warnings(folder)[1] if "steps" in each.path]
    assert [(each.path[:2], each.line) for each in found] == [(("skills", "base"), 5)]
    assert found[0].message.endswith("(inherited by a and b)")


def test_a_level_is_opened_only_for_a_zone_that_has_it(tmp_path):
    zones = "zones:\n  cave:\n    abstract: true\n    level: cave.level\n"
    assert not load_pack(folder_of(tmp_path, zones=zones)).levels
    zones += "  a: {extends: cave}\n  b: {extends: cave}\n"
    [found] = refusal(folder_of(tmp_path, zones=zones))
    assert found.startswith("zones.yaml:4: zones.cave.level: can't open cave.level")
