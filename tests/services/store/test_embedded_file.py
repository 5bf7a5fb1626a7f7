from contextlib import contextmanager

import msgspec
import pytest
from redis import Redis, ResponseError

from affray_services.errors import StartupError
from affray_services.store.embedded import EmbeddedRedis

BINARY = bytes(range(256)) + b"\r\n"


@contextmanager
def running(path):
    with EmbeddedRedis(path) as server, Redis.from_url(server.url, protocol=2) as client:
        yield client


def test_streams_and_sorted_sets_survive_with_any_bytes(tmp_path):
    with running(tmp_path / "data") as redis:
        redis.xadd(BINARY, {BINARY: BINARY * 500}, id="7-1")
        redis.xadd("emptied", {"a": "b"}, id="9-0")
        redis.xtrim("emptied", maxlen=0, approximate=False)
        redis.xgroup_create("unused", "loot", mkstream=True)
        redis.zadd("scores", {BINARY: 0.1, "top": float("inf")})
        redis.pexpire("scores", 500_000)
    with running(tmp_path / "data") as redis:
        assert redis.xrange(BINARY) == [(b"7-1", {BINARY: BINARY * 500})]
        assert redis.xlen("emptied") == 0
        with pytest.raises(ResponseError, match="equal or smaller"):
            redis.xadd("emptied", {"a": "b"}, id="9-0")
        assert [group["name"] for group in redis.xinfo_groups("unused")] == [b"loot"]
        scores = redis.zrange("scores", 0, -1, withscores=True)
        assert scores == [(BINARY, 0.1), (b"top", float("inf"))]
        assert 0 < redis.pttl("scores") <= 500_001


def test_a_consumer_group_goes_on_where_it_was(tmp_path):
    with running(tmp_path / "data") as redis:
        first, second, third = (redis.xadd("s", {"n": number}) for number in range(3))
        redis.xgroup_create("s", "loot", "0")
        redis.xreadgroup("loot", "one", {"s": ">"}, count=2)
        redis.xack("s", "loot", first)
    with running(tmp_path / "data") as redis:
        for start, expected in (("0", second), (">", third)):
            [(_, entries)] = redis.xreadgroup("loot", "one", {"s": start})
            assert [entry for entry, _ in entries] == [expected]


def test_the_first_format_loads_and_a_later_one_is_refused(tmp_path):
    path = tmp_path / "data"
    hashes = {b"key": {"fields": {b"a": b"b"}, "expires_at_ms": None}}
    path.write_bytes(msgspec.msgpack.encode({"format": 1, "hashes": hashes}))
    with running(path) as redis:
        assert redis.hgetall("key") == {b"a": b"b"}
    path.write_bytes(msgspec.msgpack.encode({"format": 3}))
    with pytest.raises(StartupError, match="format 3"), running(path):
        pass
