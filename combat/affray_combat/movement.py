"""Held moves: when they take effect, how long they last, and the step that they make."""

import math
from typing import Final

from affray_combat.inputs import Move
from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.kernels.walk import walk
from affray_combat.space import wrap_yaw
from affray_combat.state import TICK_MS, State

HOLD_MS: Final = 1000
MAX_TICKS_AHEAD: Final = 10


def heard_from(world: State, entity: int) -> None:
    """Any message keeps the held direction for another `HOLD_MS`."""
    world.walking.held_until_ms[entity & SLOT_MASK] = world.now_ms + HOLD_MS


def request(world: State, move: Move) -> None:
    """Take a new move: now, or at the tick that it is meant for."""
    if move.tick is None or move.tick <= world.tick:
        _hold(world, move)
    else:
        tick = min(move.tick, world.tick + MAX_TICKS_AHEAD)
        world.early_moves.setdefault(tick, {})[move.entity] = move


def stop(world: State, entity: int) -> None:
    """Drop the held direction, and the moves that wait for their tick."""
    slot = entity & SLOT_MASK
    world.walking.x[slot] = world.walking.z[slot] = 0
    for moves in world.early_moves.values():
        moves.pop(entity, None)


def advance(world: State) -> None:
    """Move everything by one tick."""
    for move in world.early_moves.pop(world.tick, {}).values():
        overtaken = world.walking.move_seq.item(move.entity & SLOT_MASK) > move.seq
        if world.exists(move.entity) and not overtaken:
            _hold(world, move)
    zone, count = world.zone, world.slot_count
    walk(world.bodies, world.walking, count, world.now_ms, TICK_MS / 1000, zone.width, zone.depth)
    world.space.moved(count)


def _hold(world: State, move: Move) -> None:
    slot, walking = move.entity & SLOT_MASK, world.walking
    x, z = move.x, move.z
    if x * x + z * z > 1:
        length = math.hypot(x / 2, z / 2)  # Halved, so that two huge numbers don't overflow.
        x, z = x / 2 / length, z / 2 / length
    walking.x[slot] = x
    walking.z[slot] = z
    walking.move_seq[slot] = move.seq
    if world.bodies.alive[slot]:
        world.bodies.yaw[slot] = wrap_yaw(move.yaw)
