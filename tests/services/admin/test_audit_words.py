"""The audit log says who did what to whom, and keeps private data out."""

import json
import re

import pytest
from redis import Redis

from affray_services.admin.audit_words import summary
from affray_services.store import AuditEntry


def said(method, path, body=None, status=200):
    text = "" if body is None else json.dumps(body)
    return summary(AuditEntry(0, "ada", "operator", method, f"/v1/{path}", text, status), str)


async def newest(admin):
    return (await admin.get("/v1/audit")).json()["entries"][0]


async def test_every_audited_route_has_its_own_words(admin):
    paths = (await admin.get("/openapi.json")).json()["paths"]
    audited = [
        (method.upper(), re.sub(r"{\w+}", "x", path).removeprefix("/v1/"))
        for path, operations in paths.items()
        for method, operation in operations.items()
        if operation.get("x-role", "read-only") != "read-only"
    ]
    assert len(audited) > 60
    assert [route for route in audited if "/v1/" in said(*route)] == []


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        (("POST", "characters/eu/7?/kick"), "kicked eu/7?"),
        (("POST", "characters/bo/casts", {"skill_id": "{heal}"}), "cast {heal} for bo"),
        (("POST", "characters/bo/casts", None, 403), "tried to cast a skill for bo"),
        (("DELETE", "skills/bash?comment=a", None, None), "asked to delete the skill bash"),
        (("POST", "content/rollback", {"version": 3}), "rolled the content back to version 3"),
        (("PATCH", "zones/keep/doors/gate", {"open": False}), "shut the door gate in keep"),
        (("PATCH", "zones/keep/doors/gate", [1], 422), "tried to change the door gate in keep"),
        (("POST", "parties/a/b/messages", {"name": "hi"}), "sent the message hi to the party a/b"),
        (("DELETE", "zones/keep/entities/9"), "removed entity 9 from keep"),
        (("PATCH", "skills/jab", {"steps": [{"do": "wait"}]}), "changed the skill jab: steps"),
        (("POST", "novel"), "called POST /v1/novel"),
    ],
)
def test_a_request_is_put_in_words(asked, words):
    assert said(*asked) == f"ada {words}"


async def test_an_entity_is_named_even_once_it_is_gone(admin_with_zones, patient_zones):
    admin, entities = admin_with_zones, "/v1/zones/training/entities"
    body = {"archetype": "dummy", "x": 5, "z": 5, "name": "Bob"}
    id = (await admin.post(entities, json=body)).json()["id"]
    await admin.post(f"{entities}/{id}/effects", json={"effect_id": "haste"})
    await admin.delete(f"{entities}/{id}/effects/haste")
    await admin.patch(f"{entities}/{id}", json={"health": 5, "private_data": {"loot": "sword"}})
    await admin.delete(f"{entities}/{id}")
    log, bob = await admin.get("/v1/audit"), f"Bob (dummy {id})"
    assert [each["summary"] for each in reversed(log.json()["entries"])] == [
        f"admin spawned {bob} in training",
        f"admin applied the effect haste to {bob} in training",
        f"admin removed the effect haste from {bob} in training",
        f"admin changed {bob} in training: health to 5, private_data",
        f"admin removed {bob} from training",
    ]
    assert "sword" not in log.text


async def test_a_publish_names_its_entries_and_has_its_whole_comment(admin):
    comment = "更快 & 更强 " * 50
    patch = {"skills": {"bash": {"cost_mana": 6}}}
    await admin.patch("/v1/content", json=patch, params={"comment": comment})
    entry = await newest(admin)
    assert entry["summary"] == "admin published edits to the pack, changing skills.bash"
    assert entry["comment"] == comment


async def test_private_data_is_never_stored_however_it_is_sent(admin, redis_url):
    whole = json.dumps({"archetype": "recruit", "private_data": {"pin": "sesame"}})
    long = json.dumps({"private_data": {"pin": "sesame" * 2000}})
    escaped, odd = whole.replace("_data", "\\u005fdata"), '{"name": "\\ud800"}'
    for body in (whole, whole[:-3], long, escaped, whole.encode("utf-16"), odd):
        await admin.patch("/v1/characters/bo", content=body)
        assert "the character bo" in (await newest(admin))["summary"]
    with Redis.from_url(redis_url) as redis:
        stored = b"".join(redis.hvals("affray:{audit}:entries")).replace(b"\\u0000", b"")
    assert b"recruit" in stored and b"sesame" not in stored


async def test_an_entry_of_the_last_release_gets_words_and_loses_its_private_data(admin):
    audit, body = admin.server.backend.store.audit, '{"private_data": {"pin": "sesame"}}'
    await audit.append(AuditEntry(1, "ci", "operator", "PATCH", "/v1/characters/bo", body, 200))
    entry = await newest(admin)
    assert entry["summary"] == "ci changed the character bo: private_data"
    assert "sesame" not in entry["body"]
    path = "/v1/content?comment=Half+off%3A+admin%2Dtoken"
    await audit.append(AuditEntry(2, "ci", "operator", "PUT", path, "", 200))
    assert (await newest(admin))["comment"] == "Half off: [hidden]"
