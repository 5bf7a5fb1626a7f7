"""Moving every body by one tick."""

from affray_combat.kernels.walk import walk
from affray_combat.state import TICK_MS, State


def advance(world: State) -> None:
    zone, count = world.zone, world.slot_count
    walk(world.bodies, world.walking, count, world.now_ms, TICK_MS / 1000, zone.width, zone.depth)
    world.space.moved(count)
