"""Moving every body by one tick."""

from affray_combat import motion
from affray_combat.kernels.compile import direct
from affray_combat.kernels.trails import record
from affray_combat.kernels.walk import walk
from affray_combat.skills import casts
from affray_combat.state import TICK_MS, State

_walk, _record = direct(walk), direct(record)


def advance(world: State) -> None:
    count = world.slot_count
    underfoot = (world.ground, world.slots.kind, world.tables.grips)
    period = (world.now_ms, TICK_MS / 1000)
    _walk(world.bodies, world.walking, *underfoot, count, *period, world.tables.found)
    motion.advance(world)
    _record(world.trails, world.bodies, count, world.tick)
    world.space.moved(count)
    casts.stop_walkers(world)
