"""Pull's editing of files: what changes, and that nothing else does."""

import random
import shutil
from pathlib import Path

import pytest

from affray_cli.content.folder import plan_files, read_files, write_files
from affray_cli.errors import CommandError
from affray_combat.content.loader import default_pack_dir, load_pack
from affray_combat.content.parse import parse_pack
from affray_services.admin.bodies import merge_patch
from tests.support.pack_files import BASE, GONE, mutated, pull
from tests.support.ruleset import pack_of

SKILLS = """\
# Skills.
skills:
  # The first.
  jab:
    cooldown_ms: 5_000   # Slow.
    animation: 'jab'
    steps: &steps
      # Wind up.
      - {do: wait, ms: 400}  # Long.
      - do: pick
        shape: { kind: circle,  radius: 3 }
      # Ouch.
      - {do: damage, amount: 20}

  hook: &hook {cost_mana: 1, steps: *steps}

  cross:
    <<: *hook
    cooldown_ms: 1
"""
WAIT, HURT = {"do": "wait", "ms": 400}, {"do": "damage", "amount": 20}
PICK = {"do": "pick", "shape": {"kind": "circle", "radius": 3}}
STEPS = (
    "[{do: wait, ms: 400}, {do: pick, shape: {kind: circle, radius: 3}}, {do: damage, amount: 20}]"
)


def pulled(folder, patch):
    """Apply a merge patch to the files, and return those that changed."""
    pack = parse_pack(merge_patch(load_pack(folder).model_dump(mode="json"), patch))
    return {path.name: data for path, data in pull(folder, pack).files.items()}


def all_steps(*steps):
    return {name: {"steps": list(steps)} for name in ("jab", "hook", "cross")}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "base.yaml").write_text(BASE)
    (tmp_path / "skills.yaml").write_text(SKILLS)
    return tmp_path


@pytest.mark.parametrize(
    ("skills", "old", "new"),
    [
        ({"jab": {"cooldown_ms": 2500}}, "5_000", "2500"),
        ({"jab": {"cooldown_ms": None}}, "5_000", "0"),
        ({"jab": {"animation": "it's"}}, "'jab'", "'it''s'"),
        ({"jab": {"cost_mana": 1.5}}, "20}\n", "20}\n    cost_mana: 1.5\n"),
        ({"cross": {"cost_mana": 2}}, "_ms: 1\n", "_ms: 1\n    cost_mana: 2\n"),
        ({"cross": None}, "\n  cross:\n    <<: *hook\n    cooldown_ms: 1\n", ""),
        ({"007": {"animation": "true"}}, "_ms: 1\n", '_ms: 1\n\n  "007":\n    animation: "true"\n'),
        (all_steps(WAIT | {"ms": 9}, PICK, HURT), "400", "9"),
        (all_steps(PICK, HURT), "      - {do: wait, ms: 400}  # Long.\n", ""),
        (all_steps(WAIT, PICK, WAIT, HURT), "3 }\n", "3 }\n      - {do: wait, ms: 400}\n"),
        ({"hook": {"steps": []}, "cross": {"steps": []}}, "*steps", "[]"),
    ],
)
def test_only_the_edit_shows(folder, skills, old, new):
    assert pulled(folder, {"skills": skills}) == {"skills.yaml": SKILLS.replace(old, new).encode()}


def test_an_alias_is_written_out_when_its_anchor_changes_or_goes(folder):
    text = pulled(folder, {"skills": {"jab": {"steps": [WAIT | {"ms": 9}, PICK, HURT]}}})
    assert text["skills.yaml"].decode() == SKILLS.replace("400", "9").replace("*steps", STEPS)
    text = pulled(folder, {"skills": {"hook": None}})["skills.yaml"].decode()
    assert f"<<: {{cost_mana: 1, steps: {STEPS}}}" in text


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_the_encoding_and_line_endings_stay(folder, encoding, newline):
    def saved(text):
        return text.replace("Slow", "느림 🐢").replace("\n", newline).encode(encoding)

    (folder / "skills.yaml").write_bytes(saved(SKILLS))
    new = pulled(folder, {"skills": {"cross": {"animation": "훅"}}})
    assert new == {"skills.yaml": saved(SKILLS + "    animation: 훅\n")}


@pytest.mark.parametrize(
    "text",
    [
        '{"skills": {"jab": {"cost_mana": 1, "blocked_by": ["stunned", "rooted"]}, "old": {}}}',
        "skills:\n    old: {}\n    jab:\n"
        "        blocked_by:\n        - stunned\n        - rooted\n        cost_mana: 1",
        "skills:\r\n  jab:\r\n    blocked_by: [stunned,  # One.\n"
        "      rooted]\n    cost_mana: !!int 1\r\n  old: {}\n",
        "---\nskills: {old: {}}\n...\n"
        "---\nskills:\n  jab:\n    description: >-\n      Quick\n      one\n",
    ],
)
def test_other_styles_can_be_edited(folder, text):
    (folder / "skills.yaml").write_bytes(text.encode())
    jab = {
        "cost_mana": 2,
        "blocked_by": ["silenced", "stunned"],
        "description": "Two\nlines",
        "steps": [WAIT],
    }
    assert list(pulled(folder, {"skills": {"old": None, "jab": jab}})) == ["skills.yaml"]


def test_a_new_section_gets_a_file_and_an_empty_one_is_filled(folder):
    (folder / "more.yaml").write_text("effects:  # None yet.\nformat: 1\n---\n# Nothing.\n")
    new = pulled(folder, {"effects": {"glow": {"duration_ms": 5}}, "gauges": {"heat": {"max": 9}}})
    filled = b"effects:  # None yet.\n  glow:\n    duration_ms: 5\nformat: 1\n---\n# Nothing.\n"
    assert new == {"more.yaml": filled, "gauges.yaml": b"gauges:\n  heat:\n    max: 9\n"}


def test_an_empty_folder_gets_the_whole_pack(tmp_path):
    pack = load_pack(default_pack_dir())
    write_files({}, plan_files(tmp_path / "new", {}, pack).files)
    yaml = shutil.ignore_patterns("*.yaml")
    shutil.copytree(default_pack_dir(), tmp_path / "new", ignore=yaml, dirs_exist_ok=True)
    assert load_pack(tmp_path / "new").model_dump() == pack.model_dump()


def test_a_failed_write_or_a_save_meanwhile_changes_no_file(folder, monkeypatch):
    old = read_files(folder)
    new = {folder / "new.yaml": b"# New"} | dict.fromkeys(old, b"# Changed")
    with pytest.raises(CommandError, match="saved meanwhile"):
        write_files(old | {folder / "skills.yaml": b"# As it was read"}, new)
    replace = Path.replace

    def fail_on_the_last(draft, target):
        if target.name == "skills.yaml":
            raise OSError("the disk is full")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", fail_on_the_last)
    with pytest.raises(OSError, match="full"):
        write_files(old, new)
    assert {path: path.read_bytes() for path in folder.iterdir()} == old


@pytest.mark.slow
def test_random_edits_of_the_default_pack_are_written_exactly(tmp_path, seed=1):
    folder = shutil.copytree(default_pack_dir(), tmp_path / "pack")
    old = read_files(folder)
    new = pull(folder, mutated(load_pack(folder), random.Random(seed), 120)).files
    assert new
    for path in new.keys() & old.keys():
        assert new[path].splitlines()[0] == old[path].splitlines()[0]


def test_formulas_and_tables_are_written_as_a_designer_would(tmp_path):
    steps = "{do: damage, amount: 2 * rank, if: behind}, {do: heal, amount: rank, power_scale: 1}"
    pack = pack_of(f"""
tables: {{health: {{1: 60, 2.5: 70}}}}
combat: {{outcomes: [{{id: dodge, if: not behind, chance: 0.1, avoids: true}}]}}
gauges: {{combo: {{}}}}
skills: {{stab: {{aim: {{kind: entity}}, costs: {{combo: {{min: 1}}}}, steps: [{steps}]}}}}
""")
    write_files({}, plan_files(tmp_path, {}, pack).files)
    assert load_pack(tmp_path) == pack
    text = "".join(path.read_text() for path in tmp_path.iterdir())
    assert text.count("power_scale") == 1 and "if: behind" in text

    patch = {"tables": {"health": {"1": 65, "9": 90}}, "combat": {"healing": "amount / 2"}}
    assert sorted(pulled(tmp_path, patch)) == ["combat.yaml", "tables.yaml"]


FAMILY = """\
sheets: []
skills:
  strike:  # A template.
    abstract: true
    cooldown_ms: 500
    aim: &near {kind: entity, range: 3}
    steps:
      - {do: wait, ms: 100}
      - {do: damage, amount: 10}
  slash:
    extends: strike
    abstract: false
    cooldown_ms: 0
    aim: {range: 4}
    steps: {1: {amount: 20}}
  10001:
    extends: strike
    steps:
      - {do: damage, amount: 5}
  stab: {extends: 10001, data: {big: 1}}
  poke: {aim: *near}
"""


@pytest.mark.parametrize(
    ("edits", "old", "new"),
    [
        ({"strike.cooldown_ms": 750}, "500", "750"),
        ({"strike.steps.1.amount": 11}, "amount: 10", "amount: 11"),
        ({"strike.aim.range": 5, "poke.aim.range": 5}, "range: 3", "range: 5"),
        ({"slash.cooldown_ms": GONE}, "    cooldown_ms: 0\n", ""),
        ({"slash.aim": GONE}, "    aim: {range: 4}\n", ""),
        ({"slash.cooldown_ms": None}, "_ms: 0", "_ms: null"),
        ({"slash.steps.1.amount": 25}, "20", "25"),
        ({"stab.charges": 1}, "1}}\n  poke", "1}, charges: 1}\n  poke"),
        ({"stab.data.big": True}, "big: 1", "big: true"),
        ({"10001.steps.0.amount": 6}, "amount: 5", "amount: 6"),
        ({"10001.steps.1+": WAIT}, "5}\n", "5}\n      - {do: wait, ms: 400}\n"),
        (
            {"cut": {"steps": [HURT], "extends": "strike"}},
            "*near}\n",
            "*near}\n\n  cut:\n    extends: strike\n    steps:\n      - {do: damage, amount: 20}\n",
        ),
    ],
)
def test_an_entry_keeps_its_inheritance(folder, edits, old, new):
    (folder / "skills.yaml").write_text(FAMILY)
    plan = pull(folder, {f"skills.{path}": value for path, value in edits.items()})
    assert plan.files == {folder / "skills.yaml": FAMILY.replace(old, new).encode()}


def test_an_empty_folder_gets_templates_and_only_own_fields(folder, tmp_path_factory):
    (folder / "skills.yaml").write_text(FAMILY)
    new = tmp_path_factory.mktemp("new")
    pull(new, load_pack(folder))
    text = (new / "skills.yaml").read_text()
    assert text.count("cooldown_ms: 500") == 1 and "can_crit" not in text


def test_hundreds_of_edits_take_only_a_few_passes(folder, monkeypatch):
    entries = (f"  s{n}:\n    cooldown_ms: {n}  # Tuned.\n\n" for n in range(900))
    (folder / "skills.yaml").write_text("skills:\n" + "".join(entries))
    edits = {f"skills.s{n}.cooldown_ms": 5000 for n in range(300)}
    edits |= {f"skills.s{n}": GONE for n in range(300, 600)}
    edits |= {f"skills.s{n}.cost_mana": 3 for n in range(600, 1000)}
    monkeypatch.setattr("affray_cli.content.rewrite.MAX_PASSES", 5)
    pull(folder, edits)
    assert (folder / "skills.yaml").read_text().count("# Tuned.") == 600


def test_an_id_that_is_written_as_a_number_stays_so(folder):
    text = "archetypes: {b: {skills: [10001], tags: [7]}}\nskills: {10001: {}}\n"
    (folder / "skills.yaml").write_text(text)
    pull(folder, {"archetypes.b.tags": ["7", "big"]})
    assert (folder / "skills.yaml").read_text() == text.replace("7", "7, big")
