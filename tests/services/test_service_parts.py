"""Settings, logs, the ops port and the runtime."""

import json
import os
import signal
import subprocess
import sys

import httpx
import pytest

from affray_services.errors import StartupError
from affray_services.metrics import Metrics
from affray_services.ops import serve_ops
from affray_services.settings import AdminSettings, GatewaySettings, ZoneSettings, load_settings


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    for name in [name for name in os.environ if name.startswith("AFFRAY_")]:
        monkeypatch.delenv(name)


def test_every_missing_or_blank_secret_is_named_in_one_line(monkeypatch):
    monkeypatch.setenv("AFFRAY_LINK_SECRET", "")
    monkeypatch.setenv("AFFRAY_TOKEN_SECRET", " , ")
    with pytest.raises(StartupError) as error:
        load_settings(AdminSettings)
    assert str(error.value) == (
        "AFFRAY_LINK_SECRET is not set; AFFRAY_TOKEN_SECRET: must not be blank; "
        "AFFRAY_ADMIN_TOKEN is not set"
    )


def test_flags_override_variables(monkeypatch):
    monkeypatch.setenv("AFFRAY_ZONES", "town, cave")
    monkeypatch.setenv("AFFRAY_PORT", "1")
    settings = load_settings(ZoneSettings, link_secret="s", port=0, zones=None)
    assert (settings.zones, settings.port) == (["town", "cave"], 0)


def test_secrets_rotate_and_are_not_printed():
    settings = GatewaySettings(link_secret="hush", token_secret="hush1, hush2", redis_url="hush")
    assert settings.token_secrets == ["hush1", "hush2"]
    assert "hush" not in repr(settings)


async def test_the_ops_port_answers():
    metrics, ready = Metrics("test"), []
    metrics.counters["drops"] += 2
    metrics.labelled("players", "Players", ["zone"], lambda: {('a"b',): 3})
    async with (
        serve_ops("127.0.0.1", 0, lambda: bool(ready), metrics) as port,
        httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False) as http,
    ):
        assert (await http.get("/healthz")).status_code == 200
        assert (await http.get("/readyz")).status_code == 503
        ready.append(True)
        assert (await http.get("/readyz?verbose")).status_code == 200
        assert (await http.get("/other")).status_code == 404
        assert (await http.post("/healthz")).status_code == 405
        with pytest.raises(httpx.TransportError):
            await http.get("/healthz", headers={"X-Large": "x" * 20_000})
        text = (await http.get("/metrics")).text
        assert "affray_test_drops_total 2.0" in text
        assert "affray_test_ops_requests_dropped_total 1.0" in text
        assert 'affray_test_players{zone="a\\"b"} 3.0' in text
        with pytest.raises(StartupError, match="already in use"):
            async with serve_ops("127.0.0.1", port, bool, metrics):
                pass


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_a_name_cannot_forge_a_log_line(log_format):
    code = f"""
import logging
from affray_services.logs import configure_logging
configure_logging("info", "{log_format}")
logging.getLogger("affray_services.zone").info("joined %s", "a\\nERROR forged")
logging.getLogger("library").info("noise")
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    (line,) = done.stderr.splitlines()
    assert "joined a\\nERROR forged" in line
    assert log_format == "text" or json.loads(line)["level"] == "info"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM] if os.name == "posix" else [])
def test_a_signal_stops_a_service_cleanly(number):
    code = """
import asyncio, contextlib
from affray_services.runtime import run_service
@contextlib.asynccontextmanager
async def service():
    yield
    await asyncio.sleep(0.01)
    print("saved")
run_service(service(), lambda: print("started", flush=True))
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "started\n"
            child.send_signal(number)
            assert child.wait(30) == 0
            assert child.stdout.read() == "saved\n"
        finally:
            child.kill()
