"""One link to each zone server, opened in the background when a player first needs it."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from time import monotonic

from affray_gateway.limits import RELINK_INTERVAL_S
from affray_gateway.uplink import OnDisplaced, Uplink
from affray_services.link.client import LinkError

_WARNING_INTERVAL_S = 5.0

_log = logging.getLogger(__name__)


class Complaints:
    """An outage fails every attempt, and one line says as much as a thousand."""

    def __init__(self, what: str) -> None:
        self._what = what
        self._quiet_until = 0.0

    def add(self, error: Exception) -> None:
        if monotonic() >= self._quiet_until:
            self._quiet_until = monotonic() + _WARNING_INTERVAL_S
            _log.warning("%s: %s", self._what, error)


class Links:
    """Nobody waits for a link here, so a dead or frozen address holds nothing up."""

    def __init__(
        self,
        secret: str,
        counters: Counter[str],
        on_opened: Callable[[], None],
        on_displaced: OnDisplaced,
    ) -> None:
        self._secret = secret
        self._counters = counters
        self._on_opened = on_opened
        self._on_displaced = on_displaced
        self._uplinks: dict[str, Uplink] = {}
        self._opening: dict[str, asyncio.Task[None]] = {}
        self._failed: set[str] = set()
        self._complaints = Complaints("players can't reach their zone")

    def all(self) -> list[Uplink]:
        return [uplink for uplink in self._uplinks.values() if not uplink.closed]

    def get(self, address: str) -> Uplink | None:
        """The open link to `address`. Without one, it starts to open one."""
        uplink = self._uplinks.get(address)
        if uplink is not None and not uplink.closed:
            return uplink
        if address not in self._opening:
            self._opening[address] = asyncio.create_task(self._open(address))
        return None

    def has_just_failed(self, address: str) -> bool:
        return address in self._failed

    async def close(self) -> None:
        tasks = list(self._opening.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.gather(*(uplink.close() for uplink in self._uplinks.values()))

    async def _open(self, address: str) -> None:
        uplink = Uplink(address, self._counters, self._on_displaced)
        try:
            await uplink.open(self._secret)
        except (LinkError, ValueError) as error:
            self._counters["links_failed"] += 1
            self._failed.add(address)
            self._complaints.add(error)
        else:
            self._uplinks = {known.address: known for known in (*self.all(), uplink)}
            self._on_opened()
        # Also after a success, for a server may take each link only to drop it.
        await asyncio.sleep(RELINK_INTERVAL_S)
        self._failed.discard(address)
        del self._opening[address]
