"""Redis's hashes for history, the audit log and kicks. Version 1 is from before notes were kept."""

import json
from pathlib import Path

import pytest
from redis import Redis

from affray_services.store import ClaimRefused, Store
from tests.support.admin import admin_api


async def test_history_audit_and_kicks_of_format_1_open(redis_url):
    with Redis.from_url(redis_url) as redis:
        sample = Path(__file__).with_name("publishing-1.json")
        for key, fields in json.loads(sample.read_bytes()).items():
            redis.hset(key, mapping=fields)
        redis.zadd("affray:{audit}:order", {"c3": 1})
    async with admin_api(redis_url) as admin:
        versions = (await admin.get("/v1/content/versions")).json()["versions"]
        assert [(each["author"], each["comment"]) for each in versions] == [
            ("Ada", "Wider"),
            (None, ""),
        ]
        [entry] = (await admin.get("/v1/audit")).json()["entries"]
        assert (entry["token"], entry["version"]) == ("ci", 2)
        [change] = (await admin.post("/v1/content/rollback", json={"version": 1})).json()["changes"]
        assert (change["field"], change["after"]) == ("zones.town.width", 10)
    async with Store(redis_url) as store:
        with pytest.raises(ClaimRefused, match="kick"):
            await store.characters.claim("ada", iat=1700000002)
        assert await store.characters.claim("ada", iat=1700000003)
