"""One character's stay in a zone: load, join, take over, save, leave.

Each character has one task, which makes its Redis calls one after another. So a socket
that arrives during the save of a departure loads only after that save, and a tick never waits:
it calls the plain methods here, which note what happened and wake the task.
"""

import asyncio
from typing import TYPE_CHECKING

from affray.protocol import CloseCode
from affray_combat import inputs, players
from affray_combat.character import CharacterState, Profile
from affray_services.store import Character, Hold, StoreError, typed
from affray_services.zone.seats import Seat

if TYPE_CHECKING:
    from affray_services.zone.zone import Zone

MAX_WAITING_SOCKETS = 8
RETRY_S = 0.5

_Farewell = tuple[CloseCode, str]
_REPLACED = (CloseCode.REPLACED, "replaced by a newer connection")
_DELETED = (CloseCode.KICKED, "the character was deleted")
_ELSEWHERE = (CloseCode.RESTARTING, "the character is in another zone")
_RESTARTING = (CloseCode.RESTARTING, "the zone is restarting")
_NO_STORE = (CloseCode.UNAVAILABLE, "the character can't be loaded now")
_JOIN_REFUSALS = {
    "zone_full": "the zone is full",
    "unknown_archetype": "the character's archetype no longer exists",
}


class Resident:
    def __init__(self, zone: "Zone", sub: str) -> None:
        self.sub = sub
        self.entity: int | None = None
        self.seat: Seat | None = None
        self.session = 0
        self.profile: Profile | None = None
        self._zone = zone
        self._host = zone.host
        self._characters = zone.host.store.characters
        self._hold: Hold | None = None
        self._revision = 0
        # How the character stands while it is out of the world, on the wall clock.
        self._state: CharacterState | None = None
        self._offers: list[Seat] = []
        self._joining: Seat | None = None
        self._rereads: list[asyncio.Future[None]] = []
        # Set once the stored record shows that this stay must end.
        self._farewell: _Farewell | None = None
        self._outdated = False
        self._wake = asyncio.Event()
        self.task = asyncio.create_task(self._run())

    # What the link and the admin API ask.

    def offer(self, seat: Seat) -> None:
        seat.on_detach = self._detached
        self._offers.append(seat)
        if len(self._offers) > MAX_WAITING_SOCKETS:
            # The first is being admitted now.
            lowest = min(self._offers[1:], key=lambda offer: offer.session)
            self._offers.remove(lowest)
            self._host.counters["attaches_dropped"] += 1
            lowest.close(*_REPLACED)
        self._wake.set()

    async def reread(self) -> None:
        """Return once the world reflects the stored record. Raises `StoreError`."""
        done = asyncio.get_running_loop().create_future()
        self._rereads.append(done)
        self._wake.set()
        await done

    def _detached(self, seat: Seat) -> None:
        if seat is self.seat:
            self.seat = None
            if self.entity is not None:
                self._zone.replicator.unwatch(self.entity)
                self._zone.inbox.put(inputs.Disconnect(self.sub))

    # What a tick asks and tells.

    def join_input(self) -> inputs.Join | None:
        if self._joining is None or not self._joining.open or self.profile is None:
            return None
        # A takeover carries the state too, since the linger may end within this very step.
        if self.entity is not None:
            return inputs.Join(self.profile, players.save(self._zone.world, self.entity))
        state = self._state and self._state.shifted(-self._zone.wall_offset_ms)
        return inputs.Join(self.profile, state)

    def joined(self, entity: int) -> None:
        seat = self._joining
        assert seat is not None
        if self.seat is not None:
            self.seat.close(*_REPLACED)
        self._host.counters["takeovers" if entity == self.entity else "joins"] += 1
        self.entity, self.seat, self.session = entity, seat, seat.session
        self._zone.replicator.watch(entity, seat.peer.number, seat.connection)
        seat.control(entity)

    def join_refused(self, reason: str) -> None:
        assert self._joining is not None
        self._host.counters[f"joins_refused_{reason}"] += 1
        self._joining.close(CloseCode.UNAVAILABLE, _JOIN_REFUSALS[reason])

    def departed(self, state: CharacterState | None) -> None:
        """The entity is gone. Without a `state`, the last save stands."""
        self._state = state and state.shifted(self._zone.wall_offset_ms)
        self.entity = None
        if self.seat is not None:
            self.seat.entity = None
        self._wake.set()

    # What the periodic save asks and tells.

    def to_save(self) -> tuple[Hold, bytes] | None:
        if self._hold is None or self.entity is None:
            return None
        state = players.save(self._zone.world, self.entity)
        return self._hold, typed.encode(state.shifted(self._zone.wall_offset_ms))

    def saved(self, revision: int | None) -> None:
        if revision != self._revision:
            self._outdated = True
            self._wake.set()

    # The task.

    async def _run(self) -> None:
        try:
            while self._hold or self._offers or self._rereads:
                self._wake.clear()
                if self._hold and self.entity is None:
                    await self._release()
                elif self._offers:
                    await self._admit(self._offers[0])
                    del self._offers[0]
                elif self._rereads:
                    await self._answer_rereads()
                elif self._outdated:
                    await self._catch_up()
                else:
                    await self._wake.wait()
        except Exception as error:
            self._zone.fail(error)
        finally:
            self._turn_away(_RESTARTING)
            self._dismiss()
            del self._zone.residents[self.sub]

    async def _admit(self, seat: Seat) -> None:
        try:
            async with self._host.store_turns:
                refusal = await self._load(seat) if seat.open else None
            if self._farewell is not None:
                await self._leave()
                async with self._host.store_turns:
                    refusal = await self._load(seat)
            if self.profile and self.profile.archetype not in self._host.content.pack.archetypes:
                await self._host.content.refresh()
        except StoreError as error:
            self._host.report(error)
            refusal = _NO_STORE
        if refusal is not None:
            self._host.counters["attaches_refused"] += 1
            seat.close(*refusal)
        elif seat.open:
            self._joining = seat
            self._zone.joining.append(self)
            await self._zone.next_tick()
            self._joining = None
            if self.seat is not seat:
                seat.close(*_RESTARTING)

    async def _load(self, seat: Seat) -> _Farewell | None:
        """Hold the character and read its profile, or say why `seat` can't have it."""
        if self._zone.stopped:
            return _RESTARTING
        record = await self._characters.get(self.sub)
        if self._hold:
            self._follow(record)
        if record is None:
            return _DELETED
        if record.session > seat.session:
            return _REPLACED
        if record.zone != self._zone.id:
            return _ELSEWHERE
        if self._hold:
            return None
        if await self._characters.live_holder(record) not in (None, self._zone.lease):
            return _ELSEWHERE
        held = await self._characters.hold(record, self._zone.lease)
        if held is None:
            return _ELSEWHERE
        self._hold, record = held
        self._revision = record.revision
        self.profile = typed.profile_of(record)
        self._state = typed.state_of(record)
        return None if record.zone == self._zone.id else _ELSEWHERE

    def _follow(self, record: Character | None) -> None:
        """Apply the record of a held character. Sets the farewell if it has to leave."""
        assert self._hold is not None
        if record is None:
            self._farewell = _DELETED
        elif record.hold != self._hold.id:
            self._farewell = _REPLACED if record.hold else _DELETED
        elif record.zone != self._zone.id:
            self._farewell = _ELSEWHERE
        elif record.revision != self._revision:
            self.profile, self._revision = typed.profile_of(record), record.revision
            self._zone.inbox.put(inputs.SetProfile(self.profile))

    async def _reread(self) -> None:
        if not self._hold:
            return
        async with self._host.store_turns:
            # The profile may name a skill or an archetype published a moment ago.
            await self._host.content.refresh()
            self._follow(await self._characters.get(self.sub))
        if self._farewell is None:
            await self._zone.next_tick()
        else:
            await self._leave()

    async def _answer_rereads(self) -> None:
        asked = list(self._rereads)
        failure = None
        try:
            await self._reread()
        except StoreError as error:
            failure = error
        for done in asked:
            self._rereads.remove(done)
            _finish(done, failure)

    async def _catch_up(self) -> None:
        self._outdated = False
        try:
            await self._reread()
        except StoreError as error:
            self._host.report(error)

    async def _leave(self) -> None:
        if self.entity is not None:
            self._zone.inbox.put(inputs.Leave(self.sub))
            await self._zone.next_tick()
        await self._release()

    async def _release(self) -> None:
        """Save and let go, however long Redis takes: this state exists nowhere else.

        The socket closes after the save, so that a client that resumes at once finds it.
        """
        assert self._hold is not None
        data = typed.encode(self._state) if self._state else None
        while True:
            try:
                async with self._host.store_turns:
                    revision = await self._characters.save(self._hold, data, release=True)
                break
            except StoreError as error:
                self._host.counters["saves_failed"] += 1
                self._host.report(error)
                self._dismiss()
                self._turn_away(_NO_STORE)
                await asyncio.sleep(RETRY_S)
        self._host.counters["saves" if revision else "saves_fenced"] += 1
        self._dismiss()
        self._hold = self._state = self._farewell = None

    def _dismiss(self) -> None:
        if self.seat is not None:
            self.seat.close(*(self._farewell or _RESTARTING))
            self.seat = None

    def _turn_away(self, farewell: _Farewell) -> None:
        for seat in self._offers:
            seat.close(*farewell)
        for done in self._rereads:
            _finish(done, StoreError("the character can't be saved now"))


def _finish(future: asyncio.Future[None], failure: Exception | None) -> None:
    if future.done():
        return
    if failure is None:
        future.set_result(None)
    else:
        future.set_exception(failure)
