"""A large world's snapshot takes longer than a tick can wait, so it is done between ticks."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import closing

from affray_combat import snapshot
from affray_combat.world import TICK_MS, World
from affray_services.zone import clock
from affray_services.zone.host import Host

TURN_S = 0.002
PIECE_BYTES = 1 << 19
CLEARANCE_MS = 5
"""No turn starts when a tick is due sooner than this."""
UNHURRIED_TICKS = 5
"""After this many, turns and pieces grow: with no time between ticks, a snapshot must still end."""


class Turns:
    def __init__(self, host: Host, world: World) -> None:
        self._host = host
        self._world = world
        self._first_turn_ms = 0

    async def wait_for_room(self) -> None:
        """Return when a dump's first turn, which copies the columns, would not delay a tick."""
        tick, needed_ms = self._world.tick, max(self._first_turn_ms, CLEARANCE_MS)
        await self._give_way()
        while 0 <= (left_ms := self._left_ms()) < needed_ms and self._haste(tick) == 1:
            await asyncio.sleep((left_ms + 1) / 1000)

    async def dump(self) -> list[bytes]:
        """The parts of the world as it is now. Ticks go on meanwhile."""
        tick, started_ms = self._world.tick, clock.monotonic_ms()
        with closing(snapshot.dump_in_parts(self._world)) as parts:
            with self._host.timed("snapshot"):
                gathered = [next(parts)]
            self._first_turn_ms = clock.monotonic_ms() - started_ms
            while True:
                await self._give_way()
                with self._host.timed("snapshot"):
                    until_s = time.perf_counter() + TURN_S * self._haste(tick)
                    for part in parts:
                        gathered.append(part)
                        if time.perf_counter() >= until_s:
                            break
                    else:
                        return gathered

    async def pieces(self, parts: list[bytes]) -> AsyncIterator[bytes]:
        """The parts joined into pieces, each given when there is time to send it."""
        tick, first, size = self._world.tick, 0, 0
        for end, part in enumerate(parts, 1):
            size += len(part)
            if size >= PIECE_BYTES * self._haste(tick) or end == len(parts):
                await self._give_way()
                yield b"".join(parts[first:end])
                first, size = end, 0

    def _haste(self, since_tick: int) -> int:
        return max(1, self._world.tick - since_tick - UNHURRIED_TICKS)

    def _left_ms(self) -> int:
        return self._host.due_ms + TICK_MS - clock.monotonic_ms()

    async def _give_way(self) -> None:
        """Let entries be sent, which frames wait for, and let a tick run if one is nearly due."""
        left_ms = self._left_ms()
        await asyncio.sleep((left_ms + 1) / 1000 if 0 <= left_ms < CLEARANCE_MS else 0)
