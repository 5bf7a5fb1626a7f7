"""Named tokens, roles and the audit log. The routes come from the OpenAPI document."""

import re

import pytest

from affray_services.admin import app as admin_app
from affray_services.admin.settings import AdminServerSettings
from affray_services.errors import StartupError
from affray_services.settings import load_settings
from affray_services.store import StoreError
from affray_services.store import audit as audit_store
from tests.support.admin import ADMIN_TOKEN, admin_api, faults

TOKENS = "rita:read-only:rita-secret,\r\n dan : designer : dan:secret \nolga:operator:olga-secret,"
RITA, DAN, OLGA = (
    {"Authorization": f"Bearer {token}"} for token in ("rita-secret", "dan:secret", "olga-secret")
)
TUNED = {"content", "skills", "archetypes", "effects", "projectiles", "areas", "tiles"}
TUNED |= {"weathers", "gauges", "talents", "teams", "messages", "simulations"}


@pytest.fixture
async def admin(redis_url):
    async with admin_api(redis_url, admin_tokens=TOKENS, issue_tokens=True) as client:
        yield client


def promised_role(method, path):
    """The manual's table, written apart from the server's."""
    if method == "get":
        parts = ("file", "requests", "explanation")
        files = {f"/v1/recordings/{{id}}/{part}": "designer" for part in parts}
        files["/v1/zones/{zone}/given-up/{epoch}"] = "operator"
        return files.get(path, "read-only")
    if path in ("/v1/content/merge", "/v1/content/text"):
        return "read-only"
    if (method, path) == ("put", "/v1/levels/{digest}"):
        return "designer"
    return "designer" if path.split("/")[2] in TUNED or "/recordings" in path else "operator"


async def test_every_route_refuses_no_token_and_too_low_a_role_and_no_other(admin):
    paths = (await admin.get("/openapi.json")).json()["paths"]
    routes = [(method, path) for path in paths if path.startswith("/v1") for method in paths[path]]
    assert len(routes) >= 70
    del admin.headers["Authorization"]
    ladder = ["read-only", "designer", "operator"]
    for method, path in routes:
        role, url = promised_role(method, path), re.sub(r"{\w+}", "x", path)
        assert paths[path][method]["x-role"] == role, (method, path)
        assert (await admin.request(method, url, content="{")).status_code == 401, (method, path)
        for rank, headers in enumerate((RITA, DAN, OLGA)):
            answer = await admin.request(method, url, content="{", headers=headers)
            if rank < ladder.index(role):
                assert answer.status_code == 403, (method, path, rank)
                assert f"needs the role {role}" in answer.json()["detail"]
            else:
                assert answer.status_code not in (401, 403, 405, 500), (method, path, rank)


async def test_a_new_route_is_for_operators_until_it_is_listed(redis_url, monkeypatch):
    handle_errors = admin_app.handle_errors

    def with_new_routes(app):
        for path in ("/v1/novel", "/v1/content/novel", "/v1/zones/{zone}/novel"):
            app.add_api_route(path, lambda: None, methods=["GET", "POST"], name=path)
        handle_errors(app)

    monkeypatch.setattr(admin_app, "handle_errors", with_new_routes)
    async with admin_api(redis_url, admin_tokens=TOKENS) as admin:
        for path in ("/v1/novel", "/v1/content/novel", "/v1/zones/a/novel"):
            for method in ("GET", "POST"):
                assert (await admin.request(method, path, headers=DAN)).status_code == 403
                assert (await admin.request(method, path, headers=OLGA)).status_code == 200
        assert (await admin.get("/v1/skils", headers=RITA)).status_code == 404


async def test_whoami_gives_the_name_and_role(admin):
    assert (await admin.get("/v1/whoami")).json() == {"name": "admin", "role": "operator"}
    dan = await admin.get("/v1/whoami", headers=DAN)
    assert dan.json() == {"name": "dan", "role": "designer"}


@pytest.mark.parametrize(
    ("named", "cause"),
    [
        ("sesame-sesame", "item 1 is not of the form name:role:token"),
        ("a:designer:first-token,b:sesame-sesame:designer", "item 2 needs one of the roles"),
        ("a b:designer:sesame-sesame", "needs a name"),
        ("a:designer:sesame", "at least 8"),
        ("a:designer:sesame-sesame,b:operator:sesame-sesame", "the same token as 'a'"),
        (f"a:read-only:{ADMIN_TOKEN}", "the same token as 'admin'"),
    ],
)
def test_a_bad_list_of_tokens_stops_the_start_without_showing_one(named, cause):
    secrets = {"admin_token": ADMIN_TOKEN, "link_secret": "link", "token_secret": "token"}
    with pytest.raises(StartupError, match=f"AFFRAY_ADMIN_TOKENS: .*{cause}") as error:
        load_settings(AdminServerSettings, admin_tokens=named, **secrets)
    assert "sesame" not in str(error.value)


async def test_the_audit_log_has_writes_and_refusals_and_no_secret(admin):
    bash = "/v1/skills/bash"
    await admin.get(bash, headers=RITA)
    await admin.patch(bash, json={}, params={"dry_run": True}, headers=DAN)
    await admin.patch(bash, content='{"cost_mana": 6}', params={"comment": "up"}, headers=DAN)
    await admin.delete(bash, headers=RITA)
    await admin.patch("/v1/characters/olga-secret", content="dan:secret" + "x" * 5000)
    await admin.get("/v1/recordings/a/file", headers=OLGA)
    answer = await admin.get("/v1/audit", headers=RITA)
    download, leak, refusal, write = answer.json()["entries"]
    assert write | {"time_ms": 0} == {
        "id": 1,
        "time_ms": 0,
        "token": "dan",
        "role": "designer",
        "method": "PATCH",
        "path": f"{bash}?comment=up",
        "body": '{"cost_mana": 6}',
        "status": 200,
        "version": 2,
        "summary": "dan changed the skill bash: cost_mana to 6",
        "comment": "up",
    }
    assert (refusal["token"], refusal["status"], refusal["version"]) == ("rita", 403, None)
    assert (leak["path"], len(leak["body"])) == ("/v1/characters/[hidden]", 1000)
    assert (download["token"], download["status"]) == ("olga", 404)
    assert "secret" not in answer.text


async def test_the_audit_log_is_bounded_and_paged(any_redis_url, monkeypatch):
    monkeypatch.setattr(audit_store, "MAX_AUDIT_ENTRIES", 3)
    async with admin_api(any_redis_url) as admin:
        assert (await admin.get("/v1/audit")).json() == {"entries": [], "next_before": None}
        for number in range(5):
            await admin.delete(f"/v1/characters/c{number}")
        first = (await admin.get("/v1/audit?limit=2")).json()
        last = (await admin.get(f"/v1/audit?limit=2&before={first['next_before']}")).json()
        assert [each["path"][-2:] for each in first["entries"] + last["entries"]] == [
            *("c4", "c3", "c2")
        ]
        assert last["next_before"] is None
        assert admin.server.metrics.counters["audit_entries_dropped"] == 2


async def test_nothing_is_done_that_cannot_be_audited(admin, monkeypatch):
    async def fail(*_):
        raise StoreError("Redis is out of memory")

    monkeypatch.setattr(audit_store.Audit, "append", fail)
    assert (await admin.patch("/v1/skills/bash", json={"cost_mana": 6})).status_code == 503
    assert (await admin.get("/v1/skills/bash")).headers["etag"] == '"1"'


async def test_a_route_with_no_dry_run_refuses_to_be_asked_for_one(admin):
    await admin.patch("/v1/characters/ada", json={"archetype": "recruit"})
    assert list(faults(await admin.delete("/v1/characters/ada?dry_run=true"))) == ["dry_run"]
    assert (await admin.get("/v1/characters/ada")).status_code == 200
