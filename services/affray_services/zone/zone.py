"""One running zone: its world, who is in it, and what a tick does around the world's step."""

import asyncio
import logging
import secrets

from affray.protocol import CloseCode
from affray_combat import notices, players
from affray_combat.world import TICK_MS, Rules, World
from affray_services.aoi.replicator import Replicator
from affray_services.link.messages import Attach, Frames
from affray_services.store import Lease
from affray_services.zone import clock
from affray_services.zone.host import Host
from affray_services.zone.resident import Resident
from affray_services.zone.seats import Inbox, Peer, Seat

MAX_CHARACTERS_IN_TRANSIT = 10_000
FINAL_SAVE_TIMEOUT_S = 10.0

_log = logging.getLogger(__name__)


class Zone:
    def __init__(self, host: Host, lease: Lease) -> None:
        settings, content = host.settings, host.content
        rules = Rules(early_ms=settings.early_ms, linger_ms=settings.linger_ms)
        self.id = lease.zone
        self.host = host
        self.lease = lease
        self.world = World(self.id, content.pack, content.version, secrets.randbits(63), rules)
        self.replicator = Replicator(self.world, settings.frame_budget_bytes)
        self.inbox = Inbox(host.counters)
        self.residents: dict[str, Resident] = {}
        self.joining: list[Resident] = []
        self.replies: dict[int, asyncio.Future[notices.Reply | None]] = {}
        self.deeds: list[notices.Deed] = []
        """Those of the last tick, until the server moves them to its outbox."""
        self.stopped = False
        self.wall_offset_ms = clock.wall_ms() - self.world.time_ms
        """The wall clock minus the zone's. Stored deadlines are on the wall clock."""
        self._ticked: asyncio.Event | None = None

    def attach(self, peer: Peer, attach: Attach) -> None:
        seat = Seat(peer, attach.connection, attach.session, self.inbox)
        if self.stopped:
            seat.close(CloseCode.RESTARTING, "the zone is restarting")
        elif len(self.residents) - len(self.world.players) >= MAX_CHARACTERS_IN_TRANSIT:
            self.host.counters["attaches_dropped"] += 1
            seat.close(CloseCode.UNAVAILABLE, "too many players are joining at once")
        else:
            if attach.sub not in self.residents:
                self.residents[attach.sub] = Resident(self, attach.sub)
            self.residents[attach.sub].offer(seat)

    async def next_tick(self) -> None:
        """Return once what is queued now has been applied, or the zone has stopped."""
        if not self.stopped:
            self._ticked = self._ticked or asyncio.Event()
            await self._ticked.wait()

    def tick(self, due_ms: int, due_wall_ms: int) -> None:
        if self.stopped:
            return
        try:
            self._step(due_ms, due_wall_ms)
        except Exception as error:
            self.fail(error)
        self._wake_waiters()

    def _step(self, due_ms: int, due_wall_ms: int) -> None:
        world = self.world
        self.wall_offset_ms = due_wall_ms - (world.time_ms + TICK_MS)
        # Joins go last, so that a welcome's `last_seq` covers what the replaced socket sent.
        inputs = self.inbox.take(due_ms)
        inputs.extend(join for resident in self.joining if (join := resident.join_input()))
        self.joining.clear()

        output = world.step(inputs)
        for item in output:
            if type(item) in _NOTICES:
                self._notice(item)
            elif type(item) is notices.Deed:
                self.deeds.append(item)
        for number, batch in self.replicator.build(output).items():
            if peer := self.host.peers.get(number):
                parts = (batch.connections, batch.ends, batch.data)
                peer.link.send(Frames(self.id, self.lease.epoch, world.time_ms, *parts))
                self.host.counters["frame_bytes"] += len(batch.data)

    def _notice(self, notice: object) -> None:
        match notice:
            case notices.Joined():
                self.residents[notice.sub].joined(notice.entity)
            case notices.JoinRefused():
                self.residents[notice.sub].join_refused(notice.reason)
            case notices.Departed():
                self.host.counters["departures"] += 1
                self.residents[notice.sub].departed(notice.state)
            case notices.Reply():
                if (reply := self.replies.pop(notice.request, None)) and not reply.done():
                    reply.set_result(notice)
            case notices.PluginFailed():
                self.host.plugin_failures.report(self.id, notice)

    def fail(self, error: Exception) -> None:
        """Stop after a bug. The world may be half stepped, so the last saves stand."""
        _log.error("zone %r failed and will restart", self.id, exc_info=error)
        self.host.counters["zone_failures"] += 1
        self.stop(trust_world=False)

    def stop(self, *, trust_world: bool = True) -> None:
        """Step no more, and start to save everybody. Await `drain` next."""
        if self.stopped:
            return
        self.stopped = True
        for resident in self.residents.values():
            if resident.entity is not None:
                state = players.save(self.world, resident.entity) if trust_world else None
                resident.departed(state)
        for reply in self.replies.values():
            if not reply.done():
                reply.set_result(None)
        self._wake_waiters()

    async def drain(self) -> None:
        """Wait for the last saves, and give up on those that Redis doesn't take in time."""
        tasks = [resident.task for resident in self.residents.values()]
        if not tasks:
            return
        _, late = await asyncio.wait(tasks, timeout=FINAL_SAVE_TIMEOUT_S)
        if late:
            _log.error("zone %r could not save %d characters", self.id, len(late))
            self.host.counters["saves_lost"] += len(late)
            for task in late:
                task.cancel()
            await asyncio.wait(late)

    def _wake_waiters(self) -> None:
        if self._ticked is not None:
            self._ticked.set()
            self._ticked = None


_NOTICES = frozenset(
    {notices.Joined, notices.JoinRefused, notices.Departed, notices.Reply, notices.PluginFailed}
)
