"""Held moves: which are new, when they take effect, and how long they last."""

import math
from typing import Any, Final

from affray_combat.inputs import Move
from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.space import wrap_yaw
from affray_combat.state import State

HOLD_MS: Final = 1000
MAX_TICKS_AHEAD: Final = 10


class Controls:
    """Takes one tick's requests. Moves are nine in ten of all inputs, so this path is kept flat,
    and reaches the columns through memory views, which cost less than numpy for one element.
    """

    def __init__(self, world: State) -> None:
        bodies, walking = world.bodies, world.walking
        self._world = world
        self._held_until_ms = world.now_ms + HOLD_MS
        self._heard: tuple[Any, ...] = (
            bodies.id.data,
            walking.held_until_ms.data,
            walking.last_seq.data,
        )
        self._held: tuple[Any, ...] = tuple(
            column.data
            for column in (walking.x, walking.z, walking.move_seq, bodies.alive, bodies.yaw)
        )

    def hear(self, entity: int, seq: int) -> bool:
        """Any message keeps the held direction for another `HOLD_MS`. True if `seq` is new."""
        ids, held_until_ms, last_seq = self._heard
        slot = entity & SLOT_MASK
        if not entity or slot >= len(ids) or ids[slot] != entity:
            return False
        held_until_ms[slot] = self._held_until_ms
        if seq <= last_seq[slot]:
            return False
        last_seq[slot] = seq
        return True

    def move(self, move: Move) -> None:
        """Take a move, if it is new: now, or at the tick that it is meant for."""
        if not self.hear(move.entity, move.seq):
            return
        world = self._world
        if move.tick is None or move.tick <= world.tick:
            self.hold(move)
        else:
            tick = min(move.tick, world.tick + MAX_TICKS_AHEAD)
            world.early_moves.setdefault(tick, {})[move.entity] = move

    def hold(self, move: Move) -> None:
        held_x, held_z, move_seq, alive, yaw = self._held
        slot, x, z = move.entity & SLOT_MASK, move.x, move.z
        if x * x + z * z > 1:
            length = math.hypot(x / 2, z / 2)  # Halved, so that two huge numbers don't overflow.
            x, z = x / 2 / length, z / 2 / length
        held_x[slot] = x
        held_z[slot] = z
        move_seq[slot] = move.seq
        if alive[slot]:
            yaw[slot] = wrap_yaw(move.yaw)


def stop(world: State, entity: int) -> None:
    """Drop the held direction, and the moves that wait for their tick."""
    slot = entity & SLOT_MASK
    world.walking.x[slot] = world.walking.z[slot] = 0
    for moves in world.early_moves.values():
        moves.pop(entity, None)


def hold_due_moves(world: State) -> None:
    """Take the moves that were meant for this tick."""
    if due := world.early_moves.pop(world.tick, None):
        controls = Controls(world)
        for move in due.values():
            overtaken = world.walking.move_seq.item(move.entity & SLOT_MASK) > move.seq
            if world.exists(move.entity) and not overtaken:
                controls.hold(move)
