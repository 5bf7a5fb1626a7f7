"""What the zones of one server share."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable

from affray_combat.content.pack import Pack
from affray_services.plugins import FailureLog
from affray_services.settings import ZoneSettings
from affray_services.store import Store, StoreError, typed
from affray_services.store.connection import MAX_CONNECTIONS
from affray_services.zone import clock
from affray_services.zone.seats import Peer

REPORT_INTERVAL_MS = 10_000

_log = logging.getLogger(__name__)


class LiveContent:
    """The newest pack that this server has read. There is no `pack` while `version` is 0."""

    pack: Pack

    def __init__(self, store: Store) -> None:
        self.version = 0
        self.on_change: Callable[[bool], None] = lambda rewound: None
        """Told whether the version failed to rise, as it does after Redis has lost writes."""
        self._store = store
        self._stamp: bytes | None = b""
        self._loading = asyncio.Lock()

    async def refresh(self) -> None:
        if await self._store.content.stamp() == self._stamp:
            return
        async with self._loading:
            stamp = await self._store.content.stamp()
            if stamp == self._stamp or (live := await typed.live_pack(self._store)) is None:
                return
            self._stamp = stamp
            version, pack = live
            if version == self.version and pack.to_json() == self.pack.to_json():
                return
            rewound = version <= self.version
            self.version, self.pack = live
            _log.info("content version %d is live", version)
            self.on_change(rewound)


class Host:
    def __init__(self, settings: ZoneSettings, store: Store, counters: Counter[str]) -> None:
        self.settings = settings
        self.store = store
        self.counters = counters
        self.content = LiveContent(store)
        self.plugin_failures = FailureLog()
        self.peers: dict[int, Peer] = {}
        # Characters get half of the pool, so that a crowd of joins can't make a lease lapse.
        self.store_turns = asyncio.Semaphore(MAX_CONNECTIONS // 2)
        self._quiet_until_ms = 0

    def report(self, error: StoreError) -> None:
        """Log a store failure, but not once for each player. The counters have them all."""
        now_ms = clock.monotonic_ms()
        if now_ms >= self._quiet_until_ms:
            self._quiet_until_ms = now_ms + REPORT_INTERVAL_MS
            _log.warning("%s", error)
