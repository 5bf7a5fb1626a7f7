"""Several edits as one version, dry runs, history, diffs and rollback."""

import asyncio

import pytest

from affray_services.store import content as content_store
from tests.support.admin import admin_api, faults, until_zones_run

EDITS = {"skills": {"whirlwind": {"cooldown_ms": 2500}, "bash": {"cost_mana": 6}}}
CHANGES = [
    {"field": "skills.whirlwind.cooldown_ms", "kind": "changed", "before": 5000, "after": 2500},
    {"field": "skills.bash.cost_mana", "kind": "changed", "before": 5, "after": 6},
]


async def live_version(admin):
    return int((await admin.get("/v1/content")).headers["etag"].strip('"'))


async def test_several_edits_are_one_version_with_an_author_and_a_diff(admin):
    params = {"comment": "Spin <b>more</b>", "author": "Ада"}
    answer = await admin.patch("/v1/content", json=EDITS, params=params)
    assert answer.json() == {"version": 2, "base_version": 1, "changes": CHANGES}
    assert answer.headers["etag"] == '"2"'
    new, seed = (await admin.get("/v1/content/versions")).json()["versions"]
    assert new | {"published_ms": 0} == params | {
        "version": 2,
        "published_ms": 0,
        "token": "admin",
        "rollback_of": None,
        "changed": ["skills.whirlwind", "skills.bash"],
        "changed_count": 2,
    }
    assert (seed["version"], seed["author"], seed["comment"]) == (1, None, "The starting pack")
    assert seed["changed_count"] >= len(seed["changed"]) > 0
    assert (await admin.get("/v1/content/diff")).json() == {"from": 1, "to": 2, "changes": CHANGES}
    back = (await admin.get("/v1/content/diff?from=2&to=1")).json()["changes"]
    assert [change["after"] for change in back] == [5000, 5]
    old = (await admin.get("/v1/content/versions/1")).json()
    assert old["pack"]["skills"]["whirlwind"]["cooldown_ms"] == 5000


async def test_one_bad_edit_refuses_them_all(admin):
    edits = {"skills": EDITS["skills"] | {"shell": {"cost_mana": -1}}}
    for params in ({}, {"dry_run": True}):
        answer = await admin.patch("/v1/content", json=edits, params=params)
        assert list(faults(answer)) == ["skills.shell.cost_mana"]
    assert await live_version(admin) == 1


async def test_a_dry_run_of_any_write_gives_the_diff_and_publishes_nothing(admin):
    await admin.put("/v1/skills/spare", json={})
    pack = (await admin.get("/v1/content")).json()
    pack["skills"]["bash"]["steps"][0]["ms"] = 1
    for method, path, body, change in [
        ("PUT", "/v1/content", pack, ("skills.bash.steps.0.ms", "changed")),
        ("PATCH", "/v1/content", {"skills": {"spare": None}}, ("skills.spare", "removed")),
        ("POST", "/v1/content/rollback", {"version": 1}, ("skills.spare", "removed")),
        ("PUT", "/v1/effects/new", {}, ("effects.new", "added")),
        ("PATCH", "/v1/skills/bash", {"cost_mana": 1}, ("skills.bash.cost_mana", "changed")),
        ("DELETE", "/v1/skills/spare", None, ("skills.spare", "removed")),
    ]:
        answer = await admin.request(method, path, json=body, params={"dry_run": True})
        outcome = answer.json()
        assert (answer.status_code, outcome["version"], outcome["base_version"]) == (200, None, 2)
        assert [(each["field"], each["kind"]) for each in outcome["changes"]] == [change]
        assert answer.headers["etag"] == '"2"'
    assert await live_version(admin) == 2


@pytest.mark.parametrize(
    "params", [{"dryrun": "true"}, {"dry_run": "perhaps"}, {"comment": "x" * 501}, {"author": ""}]
)
async def test_a_bad_parameter_publishes_nothing(admin, params):
    assert list(faults(await admin.patch("/v1/content", json=EDITS, params=params))) == list(params)
    assert await live_version(admin) == 1


async def test_a_rollback_is_a_new_version_and_heeds_if_match(admin):
    first = (await admin.get("/v1/content")).json()
    await admin.patch("/v1/content", json=EDITS)
    stale = {"If-Match": '"1"'}
    assert (await admin.patch("/v1/content", json=EDITS, headers=stale)).status_code == 412
    path = "/v1/content/rollback"
    assert (await admin.post(path, json={"version": 1}, headers=stale)).status_code == 412
    assert (await admin.post(path, json={"version": 3})).status_code == 404
    assert list(faults(await admin.post(path, json={"version": "1"}))) == ["version"]
    assert (await admin.post(path, json={"version": 1})).json()["version"] == 3
    assert (await admin.get("/v1/content")).json() == first
    assert (await admin.get("/v1/content/versions/3")).json()["rollback_of"] == 1


async def test_removing_what_is_in_use_names_each_user_unless_they_go_too(admin):
    removal = {"skills": {"whirlwind": None}, "effects": {"haste": None}}
    assert faults(await admin.patch("/v1/content", json=removal), 409) == {
        "archetypes.recruit.skills.0": "uses skill 'whirlwind'",
        "archetypes.sparrer.skills.0": "uses skill 'whirlwind'",
    }
    pack = (await admin.get("/v1/content")).json()
    del pack["projectiles"]["shell"]
    uses = faults(await admin.put("/v1/content", json=pack), 409)
    assert uses == {"skills.shell.steps.0.projectile": "uses projectile 'shell'"}
    users = {"archetypes": {name: {"skills": ["bash"]} for name in ("recruit", "sparrer")}}
    assert (await admin.patch("/v1/content", json=removal | users)).json()["version"] == 2


async def test_patches_of_one_entry_on_two_servers_all_survive(redis_url):
    values = {"cost_mana": 9, "cooldown_ms": 77, "animation": "thud", "description": "new"}
    async with admin_api(redis_url) as one, admin_api(redis_url) as other:
        await asyncio.gather(
            *(
                admin.patch("/v1/content", json={"skills": {"bash": {field: value}}})
                for admin, (field, value) in zip([one, other] * 2, values.items(), strict=True)
            )
        )
        assert (await one.get("/v1/skills/bash")).json().items() >= values.items()
        assert await live_version(one) == 5


async def test_the_history_is_bounded_and_paged(any_redis_url, monkeypatch):
    monkeypatch.setattr(content_store, "MAX_VERSIONS", 3)
    async with admin_api(any_redis_url) as admin:
        for cost in range(4):
            await admin.patch("/v1/skills/bash", json={"cost_mana": cost})
        first = (await admin.get("/v1/content/versions?limit=2")).json()
        last = (await admin.get(f"/v1/content/versions?before={first['next_before']}")).json()
        assert [each["version"] for each in first["versions"] + last["versions"]] == [5, 4, 3]
        assert last["next_before"] is None
        for path in ("/v1/content/versions/2", "/v1/content/diff?from=2"):
            assert (await admin.get(path)).status_code == 404


async def test_the_schema_describes_the_pack(admin):
    schema = (await admin.get("/v1/content/schema")).json()
    # The sections that format 2 added are left out while they are empty, for older servers' sake.
    sections = {*(await admin.get("/v1/content")).json(), "combat", "tables", "talents", "teams"}
    assert schema["properties"].keys() == sections - {"levels"}
    assert "cooldown_ms" in schema["$defs"]["SkillDef"]["properties"]


async def test_each_zone_says_which_version_it_runs(admin_with_zones):
    await admin_with_zones.patch("/v1/content", json=EDITS)
    await until_zones_run(admin_with_zones, 2)
