"""The pages about content, and the schema, agree with the models."""

import json
import re
from pathlib import Path

import pytest

from affray_cli import packs
from affray_combat.content import manual
from affray_combat.content.loader import load_pack
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError
from affray_combat.content.schema import file_schema
from affray_combat.core.events import Damage
from tests.support.fight import Fight, default_pack
from tests.support.stack import run_affray

DOCS = Path(__file__).parents[3] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.fixture
def mygame(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    packs.init(Path("mygame"))
    return Path("mygame")


def test_the_reference_is_current():
    advice = "run: python -m affray_combat.content.manual docs/reference/content.md"
    assert page("reference/content.md") == manual.render(), advice


def test_the_reference_links_to_its_own_headings():
    text = manual.render()
    headings = [title.lower().replace(" ", "-") for title in re.findall(r"^## (.*)", text, re.M)]
    assert len(set(headings)) == len(headings)
    assert set(re.findall(r"\]\(#(.*?)\)", text)) <= set(headings)


def test_the_tutorial_does_what_it_says(mygame):
    parts = blocks("tutorials/first-skill.md", "yaml")
    (mygame / "assassin.yaml").write_text(parts[0])
    with pytest.raises(PackError) as caught:
        load_pack(mygame)
    assert [str(caught.value).replace("\\", "/") + "\n"] == blocks(
        "tutorials/first-skill.md", "text"
    )

    (mygame / "assassin.yaml").write_text("\n".join(parts))
    fight = Fight(base=load_pack(mygame))
    assassin, victim = fight.join(archetype="assassin"), fight.join(100, 110)
    fight.cast(assassin, "venom_dart")
    fight.advance(1000)
    assert fight[victim].attributes["move_speed"] == pytest.approx(4)
    fight.advance(5000)
    assert [hit.amount for hit in fight.events(Damage, target=victim)] == [15, 3, 3, 3, 3]
    assert fight[victim].effects == []


def test_the_guides_examples_are_valid(mygame):
    (mygame / "more.yaml").write_text("---\n".join(blocks("how-to/write-a-pack.md", "yaml")))
    assert load_pack(mygame).zones["yard"].map


def test_the_templates_guide_s_examples_do_what_it_says(mygame):
    (mygame / "more.yaml").write_text("---\n".join(blocks("how-to/templates.md", "yaml")))
    pack = load_pack(mygame)
    attributes = {"max_health": 400, "move_speed": 5, "armour": 20}
    assert pack.archetypes["great_boar"].attributes == attributes
    pick, damage, heal = pack.skills["draining_nova"].steps
    assert (pick.shape.radius, damage.amount, heal.amount) == (6, 35, 10)


def test_the_schema_asks_for_no_field_of_an_entry_that_inherits():
    schema = file_schema()
    entry = schema["properties"]["projectiles"]["additionalProperties"]
    assert entry["then"] == {"$ref": "#/$defs/PartialProjectileDef"}
    partial = {name: each for name, each in schema["$defs"].items() if name.startswith("Partial")}
    assert '"required"' not in json.dumps(partial)
    skill = partial["PartialSkillDef"]
    assert skill["additionalProperties"] is False
    whole = schema["$defs"]["SkillDef"]["properties"]
    assert skill["properties"].keys() == {*whole, "extends", "abstract"}
    assert skill["properties"]["steps"]["anyOf"][0]["type"] == ["array", "object"]


def test_init_points_every_file_to_the_schema_that_the_command_prints(mygame):
    printed = json.loads(run_affray("schema", cwd=mygame).stdout)
    assert load_pack(mygame) == default_pack()
    for path in mygame.rglob("*.yaml"):
        modeline = path.read_text(encoding="utf-8").splitlines()[0]
        place = modeline.removeprefix("# yaml-language-server: $schema=")
        assert json.loads((path.parent / place).read_text()) == printed == file_schema()


def test_the_schema_takes_any_sections_and_ids_in_any_script():
    schema = file_schema()
    assert "required" not in schema
    assert schema["properties"].keys() == {*Pack.model_fields, "sheets"} - {"levels", "inheritance"}
    assert set(re.findall(r'"#/\$defs/(\w+)"', json.dumps(schema))) == set(schema["$defs"])
    skills = schema["properties"]["skills"]
    assert skills["additionalProperties"]["else"] == {"$ref": "#/$defs/SkillDef"}
    pattern = re.compile(skills["propertyNames"]["pattern"], re.ASCII)
    assert pattern.match("огонь")
    for character in map(chr, range(128)):
        assert bool(pattern.match(character)) == (character.isalnum() or character in "_-")
