"""Each service in a process of its own, so that a test can kill, freeze or drain one."""

import asyncio
import shutil
import uuid
from contextlib import ExitStack
from pathlib import Path

import httpx

from affray import sign_token
from bench.processes import free_port
from tests.support.raw_player import eventually
from tests.support.stack import Command, Stack

SECRETS = {
    "AFFRAY_TOKEN_SECRET": "a token secret for this test alone",
    "AFFRAY_LINK_SECRET": "a link secret for this test alone",
    "AFFRAY_ADMIN_TOKEN": "an-admin-token-for-this-test",
}


class Fleet(ExitStack):
    """An admin API, two gateways and two zone servers, with the recruit and `more_content`."""

    call = Stack.call

    def __init__(self, folder, redis_url, more_content):
        super().__init__()
        self._folder, self.redis_url = folder, redis_url
        self.gateways, self.zone_servers = [], []
        (folder / "pack").mkdir()
        for name in ("pack.yaml", "recruit.yaml", "zones.yaml"):
            shutil.copy(Path(__file__).parents[2] / "config" / name, folder / "pack")
        (folder / "pack" / "more.yaml").write_text(more_content, encoding="utf-8")

    def start(self):
        admin = self._start("admin", "--content", self._folder / "pack")
        admin.wait_ready(admin.ops_port)
        headers = {"Authorization": f"Bearer {SECRETS['AFFRAY_ADMIN_TOKEN']}"}
        base_url = f"http://127.0.0.1:{admin.port}"
        self.admin = self.enter_context(
            httpx.Client(base_url=base_url, headers=headers, trust_env=False, timeout=20)
        )

    async def heal(self):
        """Start the gateways and zone servers that are missing, and wait until every zone runs."""
        for role, services in (("gateway", self.gateways), ("zone", self.zone_servers)):
            services[:] = [each for each in services if each.process.poll() is None]
            while len(services) < 2:
                services.append(service := self._start(role))
                await asyncio.to_thread(service.wait_ready, service.ops_port)
        self.urls = [f"ws://127.0.0.1:{gateway.port}/v1/play" for gateway in self.gateways]
        await eventually(lambda: all(zone["running"] for zone in self.zones()), "every zone")

    def zones(self):
        return self.call("GET", "/v1/zones")["zones"]

    def server_of(self, zone_id):
        (address,) = [zone["address"] for zone in self.zones() if zone["id"] == zone_id]
        return next(each for each in self.zone_servers if address.endswith(f":{each.port}"))

    def token(self, sub=None, **claims):
        return sign_token(SECRETS["AFFRAY_TOKEN_SECRET"], sub or uuid.uuid4().hex, **claims)

    def _start(self, role, *flags):
        port, ops_port = free_port(), free_port()
        flags = ("--port", port, "--ops-port", ops_port, "--redis", self.redis_url, *flags)
        service = self.enter_context(Command(role, *flags, cwd=self._folder, **SECRETS))
        service.port, service.ops_port = port, ops_port
        return service
