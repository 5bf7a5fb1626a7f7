"""The content that the zones of one server run, and the packs that their stored state names."""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import Callable, Iterable

from affray_combat import snapshot
from affray_combat.content import interning
from affray_combat.content.interning import digest_of, text_of
from affray_combat.content.pack import Pack
from affray_combat.core.inputs import UseContent
from affray_combat.core.state import State
from affray_combat.snapshot import validation
from affray_services.aoi.pack_config import config_of
from affray_services.store import Conflict, Store, StoreError, typed
from affray_services.version_notes import note_of
from affray_services.zone import clock, records

RENEW_EVERY_MS = 5000
RECENT_PACKS = 4
WAIT_FOR_PACK_MS = 30_000
"""How long another server has to put back a pack that Redis has lost."""
LOSS_OVER_AFTER_MS = 60_000
"""With no pack missed for this long, the next one is waited for anew."""

_RESTORED = "Put back by a zone server, after Redis lost data"

_log = logging.getLogger(__name__)


class LiveContent:
    """The newest pack that this server has read. There is no `pack` while `version` is 0.

    Every method that waits raises `StoreError`.
    """

    pack: Pack

    def __init__(self, store: Store, lease_ms: int, counters: Counter[str]) -> None:
        self.version = 0
        self.on_change: Callable[[], None] = lambda: None
        self.by_name = True
        """Whether snapshots may name their packs. Not while a server runs that can't read that."""
        self._store = store
        self._lease_ms = lease_ms
        self._counters = counters
        self._stamp: bytes | None = b""
        self._claims: set[tuple[int, str]] = set()
        """The newest number and the pack of restored worlds that are not behind this server."""
        self._recent: deque[Pack] = deque(maxlen=RECENT_PACKS)
        self._held: dict[object, list[Pack]] = {}
        self._loss_ms: tuple[int, int] | None = None
        """When a pack was first and last missed. One wait covers all that are lost together."""
        self._renew_at_ms = 0
        self._loading, self._fetching, self._adding = (asyncio.Lock() for _ in range(3))

    def as_input(self) -> UseContent:
        return UseContent.of(self.version, self.pack)

    async def refresh(self) -> None:
        """Follow the store or, if it has gone back in time, publish this pack again above it."""
        if await self._store.content.stamp() != self._stamp or self._claims:
            async with self._loading:
                await self._follow()
        if self.version and clock.monotonic_ms() >= self._renew_at_ms:
            self._renew_at_ms = clock.monotonic_ms() + RENEW_EVERY_MS
            await self.keep(self.in_use())

    def hold(self, holder: object, packs: list[Pack]) -> None:
        """Keep in Redis whatever is in this list, until `release`."""
        self._held[holder] = packs

    def release(self, holder: object) -> None:
        self._held.pop(holder, None)

    def in_use(self) -> list[Pack]:
        live = [self.pack] if self.version else []
        return live + [pack for packs in self._held.values() for pack in packs]

    async def keep(self, packs: Iterable[Pack]) -> None:
        """Return once Redis has these packs, so that a snapshot or a journal may name them."""
        wanted = {digest_of(pack): pack for pack in packs}
        if not await self._store.packs.renew(list(wanted)):
            return
        async with self._adding:  # After a loss, every zone asks at once.
            for digest in await self._store.packs.renew(list(wanted)):
                pack, like = wanted[digest], None
                if self.version and pack is not self.pack:
                    like = digest_of(self.pack), await asyncio.to_thread(text_of, self.pack)
                await self._store.packs.add(digest, await asyncio.to_thread(text_of, pack), like)

    async def packs_for(self, world: bytes | None, entries: list[bytes]) -> dict[str, Pack]:
        """What `snapshot.restore` and `read_inputs` need for a stored world and journal entries."""
        named = list(snapshot.named_packs(world).values()) if world else []
        named += [change.digest for change in records.content_changes(entries)]
        return {digest: await self._find(digest) for digest in named}

    def catch_up(self, world: State) -> UseContent | None:
        """The input that brings a restored world to the live version, if it needs one."""
        if not self.version:
            return None
        newest = max(world.packs)
        if newest < self.version:
            return self.as_input()
        if newest > self.version or world.pack is not self.pack:
            self._claims.add((newest, digest_of(world.pack)))
        return None

    async def _follow(self) -> None:
        claims = set(self._claims)
        stamp = await self._store.content.stamp()
        if stamp == self._stamp and not claims:
            return
        last = self.pack if self.version else None
        version, pack = await typed.live_pack(self._store, last) or (0, None)
        stored = pack
        if pack is None and not self.version:
            self._stamp = stamp
            return
        lost = pack is None or version < self.version
        lost = lost or (version == self.version and pack is not self.pack)
        if pack is None or lost:
            # First, since with content a server that has just started would take zones.
            await self._store.placement.note_loss(self._lease_ms)
            pack = self.pack
        await self.keep([*self.in_use(), pack])
        await asyncio.to_thread(config_of, pack)
        # A world ignores a number that it holds, so one that Redis has forgotten must be skipped.
        used = [number for number, _ in claims - {(version, digest_of(pack))} if number >= version]
        if lost or used:
            try:
                floor = max([self.version, *used])
                note = await asyncio.to_thread(note_of, stored, pack, _RESTORED)
                version = await typed.publish_pack(self._store, pack, version, floor, note)
            except Conflict:
                return  # Another server was quicker.
            _log.warning("Redis had lost the content, which is now back as version %d", version)
        self._stamp = stamp
        self._claims -= claims
        if version != self.version:
            self.version, self.pack = version, pack
            self._recent.append(pack)
            _log.info("content version %d is live", version)
            self.on_change()

    def _at_hand(self, digest: str) -> Pack | None:
        packs = (*self._recent, *self.in_use())
        return next((pack for pack in packs if digest_of(pack) == digest), None)

    async def _find(self, digest: str) -> Pack:
        if self.version and digest == digest_of(self.pack):
            return self.pack
        async with self._fetching:  # After a crash, many zones name the same one.
            if pack := self._at_hand(digest):
                return pack
            if (text := await self._store.packs.get(digest)) is None:
                return self._stand_in(digest)
            try:
                pack = await asyncio.to_thread(_read, text)
            except ValueError as error:
                raise StoreError(f"this build cannot read the stored pack {digest}") from error
            self._recent.append(pack)
            return pack

    def _stand_in(self, digest: str) -> Pack:
        """The zone would move to the live pack at once in any case, and can't wait for ever."""
        since_ms = now_ms = clock.monotonic_ms()
        if self._loss_ms and now_ms - self._loss_ms[1] < LOSS_OVER_AFTER_MS:
            since_ms = self._loss_ms[0]
        self._loss_ms = since_ms, now_ms
        if not self.version or now_ms - since_ms < WAIT_FOR_PACK_MS:
            raise StoreError(f"Redis has lost the pack {digest}, which a stored zone names")
        _log.error("nobody has put back the pack %s, so the live one takes its place", digest)
        self._counters["packs_lost"] += 1
        return self.pack


def _read(text: bytes) -> Pack:
    pack = interning.read(text)
    validation.check_maps(pack)
    config_of(pack)
    return pack
