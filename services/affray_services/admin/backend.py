"""What the routes work with, and the one way in which they change a shared record."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated, TypeVar
from weakref import WeakValueDictionary

from fastapi import Depends, Request

from affray_combat.content.level_file import Level
from affray_combat.content.levels import LevelInfo
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Problem, suggest
from affray_services.admin.errors import ApiError
from affray_services.admin.settings import AdminServerSettings
from affray_services.metrics import Metrics
from affray_services.store import Catalog, Conflict, Store
from affray_services.store.placement import base_zone
from affray_services.store.typed import live_pack, open_level
from affray_services.zone.calls import ZoneCalls

MAX_WRITE_ATTEMPTS = 30
MAX_MERGES = 2

_NO_CONTENT = (
    "Redis holds no content: a running zone server puts it back; "
    "otherwise PUT /v1/content, or restart the admin API to seed it"
)

T = TypeVar("T")


@dataclass
class Backend:
    settings: AdminServerSettings
    store: Store
    calls: ZoneCalls
    metrics: Metrics
    own_levels: tuple[LevelInfo, ...] = ()
    """Those of the folder that it started with. They stay open, in case Redis loses them."""
    opening_level: asyncio.Lock = field(default_factory=asyncio.Lock)
    """An open level takes several times its file's size, so one is opened at a time."""
    drawing_level: asyncio.Lock = field(default_factory=asyncio.Lock)
    merging: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(MAX_MERGES))
    """Any role may have a draft merged, and that must not take every thread."""
    _turns: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)
    _live: tuple[bytes | None, int, Pack] | None = None
    _loading: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def live(self) -> tuple[int, Pack]:
        """The live content version and its pack, which is read once for each version."""
        stamp = await self.store.content.stamp()
        async with self._loading:
            if stamp is None or self._live is None or self._live[0] != stamp:
                last = self._live[2] if self._live else None
                if (live := await live_pack(self.store, last)) is None:
                    raise ApiError(503, _NO_CONTENT)
                self._live = (stamp, *live)
            return self._live[1:]

    async def level(self, entry: LevelInfo) -> Level:
        """It stays open for as long as the result is kept."""
        async with self.opening_level:
            if (level := await open_level(self.store, entry.digest)) is None:
                lack = f"Redis lacks the level {entry.digest[:12]}"
                raise ApiError(409, f"{lack}; `affray content push` uploads it")
        return level

    async def catalog(self) -> Catalog:
        """The live pack's names, for less than the cost of the pack."""
        if (catalog := await self.store.content.catalog()) is None:
            raise ApiError(503, _NO_CONTENT)
        return catalog

    async def open_zones(self) -> list[str]:
        """The zones and instances that a character can be in."""
        return await self.store.placement.running_zones(await self.catalog())

    async def check_zone(self, zone: str | None) -> list[Problem]:
        """What is wrong with `zone` as a body's place for a character, if it is given.

        An instance then expects that character, and doesn't close itself just before it comes.
        """
        if zone is None:
            return []
        catalog = await self.catalog()
        await self.store.placement.expect(zone)
        if await self.store.placement.exists(zone, catalog):
            return []
        return [Problem(("zone",), why_not_open(zone, catalog))]

    async def rewrite(self, record: str, attempt: Callable[[], Awaitable[T]]) -> T:
        """Run `attempt`, which reads, changes and writes, until nobody else wrote in between.

        This process's writers of one record take turns, so only other processes cause a retry.
        """
        async with self._turns.setdefault(record, asyncio.Lock()):
            for number in range(MAX_WRITE_ATTEMPTS):
                try:
                    return await attempt()
                except Conflict:
                    self.metrics.counters["write_retries"] += 1
                    await asyncio.sleep(random.uniform(0, 0.01 * number))
        self.metrics.counters["writes_given_up"] += 1
        raise ApiError(503, f"too many others are writing {record}; nothing was changed")


def why_not_open(zone: str, catalog: Catalog) -> str:
    if zone in catalog.private_only:
        return f"zone {zone!r} runs only as private copies; POST /v1/zones/{zone}/copies opens one"
    if base_zone(zone) in catalog.zones:
        return f"no copy {zone!r} is open"
    return f"unknown zone {zone!r}{suggest(zone, catalog.zones)}"


async def _backend(request: Request) -> Backend:
    backend: Backend = request.app.state.backend
    return backend


WithBackend = Annotated[Backend, Depends(_backend)]
