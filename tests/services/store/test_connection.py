import asyncio
import subprocess
import sys

import pytest
from redis import Redis

from affray_services.errors import StartupError
from affray_services.store import Store, StoreError
from affray_services.store.embedded import EmbeddedRedis


async def test_a_crowd_queues_for_the_pool(any_redis_url, catalog):
    async with Store(any_redis_url) as store:
        await store.content.publish(b"{}", catalog, 0)
        claims = await asyncio.gather(*(store.characters.claim(f"p{n}") for n in range(300)))
    assert {claim.session for claim in claims} == {1}


async def test_an_unreachable_redis_is_one_line_without_the_password():
    with EmbeddedRedis() as gone:
        pass
    with pytest.raises(StartupError, match=f"cannot reach Redis at 127.0.0.1:{gone.port}") as error:
        async with Store(f"redis://:hunter2@127.0.0.1:{gone.port}"):
            pass
    assert "hunter2" not in str(error.value)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize("url", ["localhost", "redis://host:port", "redis://["])
def test_a_malformed_url_is_one_line(url):
    with pytest.raises(StartupError, match="must look like"):
        Store(url)


async def test_a_record_from_a_newer_build_is_refused_and_left_alone(any_redis_url, catalog):
    async with Store(any_redis_url) as store:
        await store.content.publish(b"{}", catalog, 0)
        with Redis.from_url(any_redis_url) as client:
            client.hset("affray:character:{ada}", "format", 2)
            with pytest.raises(StoreError, match="format 2"):
                await store.characters.claim("ada")
            assert client.hgetall("affray:character:{ada}") == {b"format": b"2"}


async def test_the_embedded_server_keeps_its_data_over_a_restart(tmp_path, catalog):
    path = tmp_path / "data" / "redis.msgpack"
    with EmbeddedRedis(path) as first:
        store = await Store(first.url).__aenter__()
        await store.content.publish(b"\xff\r\n", catalog, 0)
        await store.characters.claim("ada")
        await store.leases.acquire("town", "a", "host:1", 60_000)
    with EmbeddedRedis(path, first.port) as second, Redis.from_url(second.url) as client:
        assert (await store.content.get()).pack == b"\xff\r\n"
        assert (await store.characters.claim("ada")).session == 2
        assert 0 < client.pttl("affray:zone:{town}:lease") <= 60_000
    with pytest.raises(StoreError):
        await store.ping()
    await store.__aexit__()


def test_a_damaged_file_is_reported_and_not_overwritten(tmp_path):
    path = tmp_path / "redis.msgpack"
    path.write_bytes(b"junk")
    with pytest.raises(StartupError, match="cannot load"), EmbeddedRedis(path):
        pass
    assert path.read_bytes() == b"junk"


def test_what_a_gateway_imports_loads_no_combat_code():
    modules = ("store", "link.client", "link.messages", "settings", "metrics", "ops", "runtime")
    code = "".join(f"import affray_services.{name}\n" for name in modules)
    code += "import sys; assert not {'affray_combat', 'numba', 'fakeredis'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, timeout=60)


async def test_a_call_can_be_cancelled_at_any_moment(any_redis_url):
    async with Store(any_redis_url) as store:
        for turns in range(20):
            await store.ping()
            task = asyncio.create_task(store.ping())
            for _ in range(turns):
                await asyncio.sleep(0)
            was_running = task.cancel()
            await asyncio.wait([task], timeout=30)
            assert task.cancelled() == was_running, f"lost after {turns} turns of the loop"
        assert await store.content.version() == 0
