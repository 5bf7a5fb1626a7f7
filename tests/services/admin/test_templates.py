"""Entries that inherit, through the admin API."""

import asyncio

import pytest
from redis.asyncio import Redis

from tests.support.admin import faults, running_zones, until_zones_run
from tests.support.beasts import PICK, beasts

BEAST, WOLF = "/v1/archetypes/beast", "/v1/archetypes/wolf"
HEAL = {"do": "heal", "to": "self", "amount": 1}
HEIRS = ["archetypes.wolf", "archetypes.boar", "archetypes.alpha"]


@pytest.fixture
async def api(admin):
    assert (await admin.put("/v1/content", json=beasts())).status_code == 200
    return admin


async def get(api, path):
    response = await api.get(path)
    assert response.status_code == 200, response.text
    return response.json()


async def source(api):
    return await get(api, "/v1/content?form=source")


async def health(api):
    kinds = (await get(api, "/v1/content"))["archetypes"]
    return [kinds[id]["attributes"]["max_health"] for id in ("wolf", "boar", "alpha")]


async def test_reads_give_whole_entries_unless_the_source_is_asked_for(api):
    whole, written = await get(api, "/v1/content"), await source(api)
    assert list(whole["archetypes"]) == ["hero", "wolf", "boar", "alpha"]
    assert await get(api, WOLF) == {"id": "wolf", **whole["archetypes"]["wolf"]}
    assert whole["archetypes"]["wolf"]["team"] == "monsters"
    own = beasts()["archetypes"]
    assert await get(api, f"{WOLF}?form=source") == {"id": "wolf", **own["wolf"]}
    assert await get(api, BEAST) == {"id": "beast", **own["beast"]}
    assert written["archetypes"] == own | {"hero": whole["archetypes"]["hero"]}
    assert written.keys() == whole.keys() - {"inheritance"}
    assert (await get(api, "/v1/content/versions/2?form=source"))["pack"] == written
    assert (await get(api, "/v1/content/versions/2"))["pack"] == whole
    for query, pack in (("", whole), ("?form=source", written)):
        listed = (await get(api, f"/v1/archetypes{query}"))["archetypes"]
        assert {each.pop("id"): each for each in listed} == pack["archetypes"]
    assert (await api.get("/v1/content?form=raw")).status_code == 422
    assert "did you mean 'beast'" in (await api.get("/v1/archetypes/baest")).json()["detail"]


async def test_a_template_s_change_reaches_those_that_inherit_it_and_can_be_rolled_back(api):
    before = await source(api)
    patch = {"archetypes": {"beast": {"attributes": {"max_health": 150}, "team": "wild"}}}
    changes = (await api.patch("/v1/content", json=patch)).json()["changes"]
    assert {each["field"]: each["reaches"] for each in changes} == {
        "archetypes.beast.team": HEIRS,
        "archetypes.beast.attributes.max_health": ["archetypes.wolf", "archetypes.boar"],
    }
    assert await health(api) == [150, 150, 300]
    assert (await get(api, "/v1/content/diff"))["changes"] == changes
    [latest] = (await get(api, "/v1/content/versions?limit=1"))["versions"]
    assert (latest["changed"], latest["changed_count"]) == (["archetypes.beast", *HEIRS], 4)
    await api.post("/v1/content/rollback", json={"version": 2})
    assert await source(api) == before
    assert await health(api) == [100, 100, 300]


async def test_a_change_that_nobody_inherits_has_no_reaches(api):
    outcome = await api.patch("/v1/archetypes/boar?dry_run=true", json={"team": "pigs"})
    assert outcome.json()["changes"] == [
        {"field": "archetypes.boar.team", "kind": "added", "before": None, "after": "pigs"}
    ]


async def test_a_template_is_made_patched_and_deleted_by_its_route(api):
    made = await api.put("/v1/projectiles/bolt", json={"abstract": True, "description": "Fast"})
    expected = {"id": "bolt", "abstract": True, "description": "Fast"}
    assert (made.status_code, made.json(), made.headers["etag"]) == (201, expected, '"3"')
    assert (await api.put("/v1/projectiles/bolt", json=expected)).status_code == 200
    assert faults(await api.patch("/v1/projectiles/bolt", json={"speed": "fast"})) == {
        "projectiles.bolt.speed": "must be a number, not 'fast'"
    }
    assert (await api.delete("/v1/projectiles/bolt")).status_code == 204


async def test_deleting_a_parent_names_those_that_extend_it(api):
    assert faults(await api.delete(BEAST), 409) == {
        "archetypes.wolf.extends": "uses archetype 'beast'",
        "archetypes.boar.extends": "uses archetype 'beast'",
    }
    whole = await get(api, "/v1/content")
    del whole["archetypes"]["wolf"]
    assert faults(await api.put("/v1/content", json=whole), 409) == {
        "archetypes.alpha.extends": "uses archetype 'wolf'"
    }
    [(field, message)] = faults(await api.delete("/v1/skills/bite"), 409).items()
    assert (field, message) == ("archetypes.beast.skills.0", "uses skill 'bite'")


async def test_what_get_gives_can_be_put_back_in_either_form(api):
    for path in ("/v1/content", WOLF, BEAST, "/v1/skills/maul"):
        for query in ("", "?form=source"):
            outcome = await api.put(f"{path}?dry_run=true", json=await get(api, path + query))
            assert outcome.json()["changes"] == []


async def test_a_program_that_knows_no_templates_changes_only_what_it_changed(api):
    pack = await get(api, "/v1/content")
    pack["archetypes"]["wolf"]["attributes"]["max_health"] = 120
    pack["archetypes"]["wolf"]["team"] = "pack"
    pack["skills"]["maul"]["steps"][0]["shape"]["radius"] = 9
    assert (await api.put("/v1/content", json=pack)).status_code == 200
    boar = await get(api, "/v1/archetypes/boar")
    del boar["attributes"]["move_speed"]
    assert (await api.put("/v1/archetypes/boar", json=boar)).json() == boar
    written, own = await source(api), beasts()["archetypes"]
    assert written["archetypes"]["wolf"] == own["wolf"] | {
        "team": "pack",
        "attributes": {"move_speed": 6, "max_health": 120},
    }
    assert written["archetypes"]["alpha"] == own["alpha"]
    assert written["archetypes"]["boar"]["attributes"] == {"armour": 20, "move_speed": None}
    steps = {"0": {"shape": {"radius": 9}}, "1": {"amount": 40}}
    assert written["skills"]["maul"] == {"extends": "strike", "steps": steps}
    assert (await get(api, "/v1/archetypes/alpha"))["team"] == "pack"


async def test_a_client_that_drops_unknown_fields_undoes_no_template(api):
    pack, before = await get(api, "/v1/content"), await source(api)
    del pack["inheritance"]
    await api.put("/v1/content", json=pack)
    assert await source(api) == before
    assert (await api.put("/v1/content", json=pack | {"inheritance": None})).json() == pack
    await api.post("/v1/content/rollback", json={"version": 2})
    await api.post("/v1/content/rollback", json={"version": 4})
    assert await source(api) == pack


async def test_an_entry_stops_inheriting_only_when_told_to(api):
    wolf = await get(api, WOLF)
    assert (await api.put(WOLF, json=wolf | {"extends": None})).json() == wolf
    await api.patch(BEAST, json={"attributes": {"max_health": 1}})
    assert await health(api) == [100, 1, 300]
    written = await source(api)
    written["archetypes"]["boar"] = {}
    del written["archetypes"]["beast"]
    pack = (await api.put("/v1/content", json=written)).json()
    assert pack["archetypes"]["boar"]["team"] is None


async def test_null_in_a_patch_goes_back_to_what_is_inherited(api):
    wolf = (await api.patch(WOLF, json={"attributes": {"move_speed": None}})).json()
    assert wolf["attributes"]["move_speed"] == 4


async def test_positions_in_a_patch_keep_an_entry_s_own_list(api):
    heal = {"do": "heal", "amount": 5}
    await api.put("/v1/skills/lick", json={"extends": "bite", "steps": [PICK, heal]})
    lick = (await api.patch("/v1/skills/lick", json={"steps": {"1": {"amount": 6}}})).json()
    assert (lick["steps"][1]["do"], lick["steps"][1]["amount"]) == ("heal", 6)
    patch = {"skills": {"lick": {"steps": {"3": heal}}}}
    assert list(faults(await api.patch("/v1/content", json=patch))) == ["skills.lick.steps.3"]


async def test_positions_follow_a_step_that_is_put_before_theirs_by_any_route(api):
    def edit(steps):
        before = written["skills"]["strike"]
        return {"path": ["skills", "strike"], "before": before, "after": before | {"steps": steps}}

    written, steps = await source(api), [HEAL, PICK, {"do": "damage"}]
    whole = written | {"skills": written["skills"] | {"strike": edit(steps)["after"]}}
    for method, path, body in (
        ("PATCH", "skills/strike", {"steps": steps}),
        ("PUT", "skills/strike", whole["skills"]["strike"]),
        ("PATCH", "content", {"skills": {"strike": {"steps": steps}}}),
        ("PUT", "content", whole),
        ("POST", "content/edits", {"edits": [edit(steps)]}),
    ):
        assert (await api.request(method, f"/v1/{path}", json=body)).status_code == 200
        assert (await source(api))["skills"]["maul"]["steps"] == {"2": {"amount": 40}}
        await api.post("/v1/content/rollback", json={"version": 2})
        assert await source(api) == written
    gone = await api.patch("/v1/skills/strike", json={"steps": [PICK, HEAL]})
    assert list(faults(gone)) == ["skills.maul.steps.1"]


async def test_positions_follow_what_a_program_that_knows_no_templates_inserts(api):
    await api.put("/v1/skills/nip", json={"extends": "bite", "steps": {"1": {"amount": 3}}})
    pack = await get(api, "/v1/content")
    pack["skills"]["bite"]["steps"].insert(0, HEAL)
    pack["skills"]["nip"]["steps"][0]["shape"]["radius"] = 9
    for _ in range(2):
        assert (await api.put("/v1/content", json=pack)).status_code == 200
        steps = (await source(api))["skills"]["nip"]["steps"]
        assert steps == {"1": {"shape": {"radius": 9}}, "2": {"amount": 3}}


async def test_the_documents_for_tools_have_the_keywords(api):
    schemas = (await get(api, "/openapi.json"))["components"]["schemas"]
    for name in ("SkillDef", "ZoneDef", "SkillEntry", "SkillDraft", "SkillDraftPatch"):
        assert {"extends", "abstract"} <= schemas[name]["properties"].keys()
    assert "reaches" in schemas["affray_services__admin__changes__Change"]["properties"]
    whole, partial = [await get(api, f"/v1/content/schema{q}") for q in ("", "?form=source")]
    assert whole["properties"]["skills"]["additionalProperties"] == {"$ref": "#/$defs/SkillDef"}
    assert "extends" in partial["properties"]["skills"]["additionalProperties"]["properties"]


@pytest.mark.slow
async def test_a_running_zone_follows_a_template_and_puts_it_back_when_redis_loses_it(
    api, redis_url, patient_zones
):
    async with running_zones(redis_url):
        await api.patch(BEAST, json={"attributes": {"max_health": 150}})
        await until_zones_run(api, 3)
        spawn = {"archetype": "wolf", "x": 5, "z": 5}
        wolf = await api.post("/v1/zones/field/entities", json=spawn)
        assert wolf.json()["health"] == 150
        refused = await api.post("/v1/zones/field/entities", json=spawn | {"archetype": "beast"})
        assert refused.status_code == 422
        before = await source(api)
        async with Redis.from_url(redis_url) as redis, asyncio.timeout(120):
            await redis.delete(*await redis.keys("affray:{content}:*"))
            while not await redis.exists("affray:{content}:head"):
                await asyncio.sleep(0.05)
        assert await source(api) == before
