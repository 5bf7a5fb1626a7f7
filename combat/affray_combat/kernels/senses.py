"""What a monster perceives: whether a player is near at all, whom it notices, and who crowds it."""

import math
from typing import Final

from affray_combat.kernels.columns import SLOT_MASK, Bodies, Bytes, Ints
from affray_combat.kernels.compile import kernel
from affray_combat.kernels.grid import Grid, cell_along
from affray_combat.kernels.minds import Watch
from affray_combat.kernels.walls import Ground, in_sight

ELBOW_ROOM: Final = 0.2
MAX_NEIGHBOURS: Final = 12
"""A monster makes way for this many at most, so that a pile costs no more than a crowd."""
_GOLDEN_ANGLE: Final = 2.399963


@kernel
def mark_watched(watch: Watch, bodies: Bodies, players: Ints, radius: float, tick: int) -> None:
    """Writes `tick` to the cells within `radius` of a player."""
    for index in range(len(players)):
        slot = players[index] & SLOT_MASK
        x, z = bodies.x[slot], bodies.z[slot]
        first, last = (
            cell_along(x - radius, watch.cell, watch.columns),
            cell_along(x + radius, watch.cell, watch.columns),
        )
        for row in range(
            cell_along(z - radius, watch.cell, watch.rows),
            cell_along(z + radius, watch.cell, watch.rows) + 1,
        ):
            for column in range(first, last + 1):
                watch.ticks[row * watch.columns + column] = tick


@kernel
def is_watched(watch: Watch, x: float, z: float, tick: int) -> bool:
    row, column = cell_along(z, watch.cell, watch.rows), cell_along(x, watch.cell, watch.columns)
    watched: bool = watch.ticks[row * watch.columns + column] == tick
    return watched


@kernel
def _is_foe(bodies: Bodies, slot: int, other: int) -> bool:
    """Players and other teams are. A prop with no team is nobody's foe."""
    team = bodies.team[other]
    foe: bool = (
        team != bodies.team[slot] and bodies.alive[other] and (team != 0 or bodies.player[other])
    )
    return foe


@kernel
def nearest_foe(
    grid: Grid, bodies: Bodies, ground: Ground, slot: int, radius: float, leader: int
) -> int:
    """The id of the nearest foe in sight within `radius`, or 0."""
    x, z = bodies.x[slot], bodies.z[slot]
    first, last = (
        cell_along(x - radius, grid.cell, grid.columns),
        cell_along(x + radius, grid.cell, grid.columns),
    )
    found, least = 0, radius * radius
    for row in range(
        cell_along(z - radius, grid.cell, grid.rows),
        cell_along(z + radius, grid.cell, grid.rows) + 1,
    ):
        for index in range(
            grid.starts[row * grid.columns + first], grid.starts[row * grid.columns + last + 1]
        ):
            other = grid.slots[index]
            if not _is_foe(bodies, slot, other) or bodies.id[other] == leader:
                continue
            squared = (bodies.x[other] - x) ** 2 + (bodies.z[other] - z) ** 2
            if squared <= least and in_sight(ground, x, z, bodies.x[other], bodies.z[other]):
                found, least = bodies.id[other], squared
    return found


@kernel
def jostle(
    grid: Grid, bodies: Bodies, states: Bytes, slot: int, largest_radius: float
) -> tuple[float, float, bool]:
    """The push away from monsters that are too close, and whether a foe touches the body."""
    x, z, own = bodies.x[slot], bodies.z[slot], bodies.radius[slot]
    reach = own + largest_radius + ELBOW_ROOM
    first, last = (
        cell_along(x - reach, grid.cell, grid.columns),
        cell_along(x + reach, grid.cell, grid.columns),
    )
    push_x, push_z, touched, crowd = 0.0, 0.0, False, 0
    for row in range(
        cell_along(z - reach, grid.cell, grid.rows), cell_along(z + reach, grid.cell, grid.rows) + 1
    ):
        for index in range(
            grid.starts[row * grid.columns + first], grid.starts[row * grid.columns + last + 1]
        ):
            other = grid.slots[index]
            east, north = x - bodies.x[other], z - bodies.z[other]
            room = own + bodies.radius[other] + ELBOW_ROOM
            if (
                east * east + north * north >= room * room
                or other == slot
                or not bodies.alive[other]
            ):
                continue
            distance = math.sqrt(east * east + north * north)
            touched |= distance <= room - ELBOW_ROOM and _is_foe(bodies, slot, other)
            if not states[other]:
                continue
            if distance > 1e-6:
                east, north = east / distance, north / distance
            else:  # On the very same spot, each picks a way of its own.
                east, north = math.sin(slot * _GOLDEN_ANGLE), math.cos(slot * _GOLDEN_ANGLE)
            push_x += east * (1 - distance / room)
            push_z += north * (1 - distance / room)
            crowd += 1
            if crowd == MAX_NEIGHBOURS:
                return push_x, push_z, touched
    return push_x, push_z, touched
