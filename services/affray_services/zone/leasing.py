"""Decides which zones this server runs: takes free leases, renews them, and gives them up."""

import asyncio
import logging
import secrets
from contextlib import suppress
from typing import NoReturn

from affray_combat.content.problems import suggest
from affray_combat.inputs import SetContent
from affray_services.store import StoreError
from affray_services.zone import clock
from affray_services.zone.host import Host
from affray_services.zone.zone import Zone

PASSES_PER_LEASE = 5

_log = logging.getLogger(__name__)


class Leasing:
    def __init__(self, host: Host) -> None:
        self.zones: dict[str, Zone] = {}
        self.address = ""
        self.settled = False
        """Whether there are zones to run, and each has a live owner, here or elsewhere."""
        self._host = host
        self._leases = host.store.leases
        self._owner = secrets.token_hex(8)
        self._retiring: dict[str, asyncio.Task[None]] = {}
        self._content_changed = asyncio.Event()
        self._closing = False
        self._first_pass_ms: int | None = None
        host.content.on_change = self._apply_content

    def wanted(self) -> list[str]:
        content, named = self._host.content, self._host.settings.zones
        if self._closing or not content.version:
            return []
        return [zone for zone in content.pack.zones if not named or zone in named]

    def unknown_zones(self) -> str:
        """Names those of the `zones` setting that the pack lacks. Empty if there are none."""
        known = self._host.content.pack.zones
        return "; ".join(
            f"the content has no zone {zone!r}{suggest(zone, known)}"
            for zone in self._host.settings.zones
            if zone not in known
        )

    async def run(self) -> NoReturn:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._host.settings.lease_ms / 1000 / PASSES_PER_LEASE):
                    await self._content_changed.wait()
            self._content_changed.clear()
            try:
                await self.reconcile()
            except StoreError as error:
                # Zones play on without Redis. If another server took one, the next renewal says so.
                self._host.report(error)

    async def reconcile(self) -> None:
        lease_ms = self._host.settings.lease_ms
        started_ms = clock.monotonic_ms()
        for zone in list(self.zones.values()):
            if zone.stopped or zone.id not in self.wanted():
                self._retire(zone)
            if not await self._leases.renew(zone.lease, lease_ms) and not zone.stopped:
                _log.warning("zone %r was taken by another server", zone.id)
                self._host.counters["leases_lost"] += 1
                self._retire(zone)
        for name in self.wanted():
            if name in self.zones:
                continue
            lease = await self._leases.acquire(name, self._owner, self.address, lease_ms)
            if lease is not None and name in self.wanted():
                self.zones[name] = Zone(self._host, lease)
                _log.info("running zone %r at epoch %d", name, lease.epoch)
            elif lease is not None:
                await self._leases.release(lease)
        wanted = self.wanted()
        if wanted and self._first_pass_ms is None:
            self._first_pass_ms = clock.monotonic_ms()
        # Another server's lease shows that it is alive only by outlasting a whole term.
        outlasted = self._first_pass_ms is not None and started_ms > self._first_pass_ms + lease_ms
        self.settled = bool(wanted) and (outlasted or self.zones.keys() >= set(wanted))

    async def close(self) -> None:
        """Save everybody and free the leases. Keep `run` going meanwhile, to renew them."""
        self._closing = True
        for zone in self.zones.values():
            self._retire(zone)
        await asyncio.gather(*self._retiring.values())

    def _apply_content(self, rewound: bool) -> None:
        content = self._host.content
        change = SetContent(content.version, content.pack.to_json())
        for zone in self.zones.values():
            if rewound:
                # A world and its clients know a pack by its number, which can't have two meanings.
                _log.warning("Redis has lost content that zone %r runs, so it restarts", zone.id)
                self._retire(zone)
            else:
                zone.inbox.put(change)
        self._content_changed.set()
        if self.wanted() and (unknown := self.unknown_zones()):
            _log.warning("%s", unknown)

    def _retire(self, zone: Zone) -> None:
        async def finish() -> None:
            await zone.drain()
            try:
                await self._leases.release(zone.lease)
            except StoreError as error:
                self._host.report(error)
            del self.zones[zone.id], self._retiring[zone.id]
            _log.info("stopped zone %r", zone.id)

        if self.zones.get(zone.id) is zone and zone.id not in self._retiring:
            zone.stop()
            self._retiring[zone.id] = asyncio.create_task(finish())
