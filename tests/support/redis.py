"""Empty Redis servers on loopback: the real program, and the embedded one."""

import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
from redis import Redis

from affray_services.store.embedded import EmbeddedRedis

PROGRAM = shutil.which("redis-server") or shutil.which("valkey-server")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def real_redis(directory):
    """Run a private redis-server, and yield its URL."""
    if PROGRAM is None:
        pytest.skip("redis-server is not installed")
    port = free_port()
    command = [PROGRAM, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    process = subprocess.Popen(command, cwd=directory, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 20
        while True:
            assert process.poll() is None, "redis-server exited"
            assert time.monotonic() < deadline, "redis-server did not start"
            try:
                socket.create_connection(("127.0.0.1", port)).close()
                break
            except OSError:
                time.sleep(0.01)
        yield f"redis://127.0.0.1:{port}/0"
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def shared_real_redis(tmp_path_factory):
    with real_redis(tmp_path_factory.mktemp("redis")) as url:
        yield url


@pytest.fixture
def real_redis_url(shared_real_redis):
    with Redis.from_url(shared_real_redis) as client:
        client.flushall()
        client.script_flush()
    return shared_real_redis


@pytest.fixture
def embedded_redis_url():
    with EmbeddedRedis() as server:
        yield server.url


@pytest.fixture
def redis_url(request):
    """One empty Redis: the real one where it is installed."""
    return request.getfixturevalue("real_redis_url" if PROGRAM else "embedded_redis_url")


@pytest.fixture(params=["real", "embedded"])
def any_redis_url(request):
    """An empty Redis of each kind in turn."""
    return request.getfixturevalue(f"{request.param}_redis_url")
