"""Pull's editing of files: what changes, and that nothing else does."""

import random
import shutil
from pathlib import Path

import pytest

from affray_cli.content.folder import plan_files, read_files, write_files
from affray_cli.errors import CommandError
from affray_combat.content.loader import default_pack_dir, load_pack
from affray_combat.content.parse import PackError, parse_pack
from affray_services.admin.bodies import merge_patch
from tests.support.ruleset import pack_of

BASE = "defaults: {zone: z, archetype: a}\nzones: {z: {width: 4, depth: 4}}\narchetypes: {a: {}}\n"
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
    old = read_files(folder)
    new = plan_files(folder, old, pack).files
    write_files(old, new)
    assert load_pack(folder).model_dump() == pack.model_dump()
    return {path.name: data for path, data in new.items()}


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


def mutate(data, chance):
    """Change, drop, repeat or swap one thing somewhere."""
    edited = [name for name in data if data[name] and name not in ("format", "levels")]
    parent, key = data, chance.choice(edited)
    while isinstance(parent[key], dict | list) and parent[key] and chance.random() < 0.85:
        parent = parent[key]
        key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
    value = parent[key]
    if isinstance(value, bool):
        parent[key] = not value
    elif isinstance(value, int | float):
        parent[key] = value + 1
    elif isinstance(value, str):
        parent[key] = chance.choice(["", "a: b #c", "two\nlines\n", " no", "1e3", "\u2028'\""])
    elif chance.random() < 0.4:
        del parent[key]
    elif isinstance(parent, list):
        parent.insert(chance.randrange(len(parent) + 1), value)
    else:
        parent[f"{key}_2"] = value


@pytest.mark.slow
def test_random_edits_of_the_default_pack_are_written_exactly(tmp_path, seed=1):
    folder, chance = shutil.copytree(default_pack_dir(), tmp_path / "pack"), random.Random(seed)
    pack = first = load_pack(folder)
    for _ in range(120):
        data = pack.model_dump(mode="json")
        mutate(data, chance)
        try:
            pack = parse_pack(data)
        except PackError:
            continue
    assert pack.model_dump() != first.model_dump()
    old = read_files(folder)
    new = plan_files(folder, old, pack).files
    write_files(old, new)
    assert load_pack(folder).model_dump() == pack.model_dump()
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
