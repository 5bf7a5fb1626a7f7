"""What a monster perceives: whether a player is near at all, whom it notices, and who crowds it."""

import math
from typing import Final

from affray_combat.kernels.columns import SLOT_MASK, Bodies, Bytes, Ints
from affray_combat.kernels.compile import kernel
from affray_combat.kernels.grid import Grid, cell_along, cells_over, spots_in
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
        for row in range(
            cell_along(z - radius, watch.cell, watch.rows),
            cell_along(z + radius, watch.cell, watch.rows) + 1,
        ):
            aside = max(abs((row + 0.5) * watch.cell - z) - watch.cell / 2, 0.0)
            reach = math.sqrt(max(radius * radius - aside * aside, 0.0))
            last = cell_along(x + reach, watch.cell, watch.columns)
            for column in range(cell_along(x - reach, watch.cell, watch.columns), last + 1):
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
    block = cells_over(grid, x - radius, z - radius, x + radius, z + radius)
    found, least, team = 0, radius * radius, bodies.team[slot]
    for row in range(block[0], block[1]):
        for index in spots_in(grid, block, row):
            if grid.spots[index]["team"] == team:
                continue
            other = grid.spots[index]["slot"]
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
    block = cells_over(grid, x - reach, z - reach, x + reach, z + reach)
    push_x, push_z, touched, crowd = 0.0, 0.0, False, 0
    for row in range(block[0], block[1]):
        for index in spots_in(grid, block, row):
            spot = grid.spots[index]
            other, east, north = spot["slot"], x - spot["x"], z - spot["z"]
            if (east * east + north * north >= reach * reach) | (other == slot):
                continue
            room = own + bodies.radius[other] + ELBOW_ROOM
            if east * east + north * north >= room * room or not bodies.alive[other]:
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
