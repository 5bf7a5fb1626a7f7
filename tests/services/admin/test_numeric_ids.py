"""An id of digits is the same id however it is written, and a large map is no long text."""

import pytest

from affray.tokens import read_claims
from affray_combat.content.inheritance import source_of
from affray_combat.content.loader import load_pack
from affray_combat.content.schema import file_schema
from tests.support.admin import admin_api, faults

PACK = """\
format: 2
defaults: {zone: 1, archetype: 2}
teams: {5: {hostile_to: [6]}, 6: {}}
schools: {3: {}}
tiles: {4: {effects: [30]}}
effects: {30: {name: 1999, tags: [8], grants: [9]}}
skills:
  7: {}
  10001:
    animation: 12
    cooldown_group: 13
    school: 3
    blocked_by: [9]
    steps: [{do: apply, effect: 30, to: self}, {do: emit, name: 14}]
talents: {20: {skill: 10001}}
archetypes:
  2: {skills: [10001, 7], team: 5, tags: [8]}
zones:
  1:
    width: 2
    depth: 1
    player_team: 6
    map: {legend: {0: 4}, rows: "0."}
    spawners: {40: {members: {2: 1}, at: {x: 1, z: 0.5}}}
    encounter: {stages: [{id: 50, spawners: [40], until: {ms: 1000}}]}
"""


def load(folder, text):
    (folder / "pack.yaml").write_text(text)
    return load_pack(folder)


@pytest.fixture
async def admin(tmp_path, redis_url):
    (tmp_path / "pack.yaml").write_text(PACK)
    async with admin_api(redis_url, content_dir=tmp_path) as admin:
        yield admin


def test_a_number_is_its_digits_in_yaml_and_to_an_editor(tmp_path):
    pack = load(tmp_path, PACK)
    assert pack.archetypes["2"].skills == ("10001", "7")
    assert (pack.skills["10001"].animation, pack.effects["30"].name) == ("12", "1999")
    listed = file_schema()["$defs"]["Archetype"]["properties"]["skills"]
    assert listed["items"]["type"] == ["string", "integer"]


@pytest.mark.parametrize("id", ["007", "0x7", "7e0", "1_000"])
def test_an_id_that_only_looks_like_a_number_keeps_its_spelling(tmp_path, id):
    text = PACK.replace("10001", id).replace("7: {}", f"7: {{extends: {id}, cost_mana: {id}}}")
    pack = load(tmp_path, text)
    assert (pack.archetypes["2"].skills, pack.talents["20"].skill) == ((id, "7"), id)
    assert (pack.skills["7"].animation, pack.skills["7"].cost_mana) in {("12", 7), ("12", 1000)}


def test_an_heir_has_one_source_however_its_ids_are_written(tmp_path):
    text = PACK.replace("archetypes:\n", "archetypes:\n  3: {extends: 2, skills: [7], team: 6}\n")
    own = source_of(load(tmp_path, text))["archetypes"]["3"]
    assert own == {"extends": "2", "skills": ["7"], "team": "6"}


async def test_the_admin_api_takes_numbers_for_ids(admin):
    entry = await admin.put("/v1/archetypes/60", json={"id": 60, "skills": [10001]})
    assert (entry.status_code, entry.json()["skills"]) == (201, ["10001"])
    wrong = await admin.patch("/v1/archetypes/60", json={"skills": [10002]})
    assert "did you mean '10001'" in faults(wrong)["archetypes.60.skills.0"]
    assert (await admin.patch("/v1/archetypes/60", json={"skills": [True]})).status_code == 422
    profile = {"archetype": 60, "zone": 1, "skills": [7], "grant_skills": [10001]}
    saved = (await admin.patch("/v1/characters/ada", json=profile)).json()
    assert (saved["archetype"], saved["zone"], saved["skills"]) == ("60", "1", ["7", "10001"])
    claims = read_claims({"sub": "ada", "archetype": 60, "zone": 1})
    assert (claims.archetype, claims.zone) == ("60", "1")


async def test_a_map_of_a_million_tiles_is_taken_and_the_limit_is_named(admin):
    def zone(columns, rows):
        drawn = {"rows": "\n".join(["." * columns] * rows)}
        return {"zones": {"wide": {"width": columns, "depth": rows, "map": drawn}}}

    assert (await admin.patch("/v1/content?dry_run=true", json=zone(1000, 1000))).is_success
    refused = faults(await admin.patch("/v1/content", json=zone(5000, 2)))
    assert refused == {"zones.wide.map.rows": "is 5000 by 2 tiles; the most is 4096 a side"}
