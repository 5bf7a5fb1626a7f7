"""Bodies against the tiles that they stand on."""

import math
from typing import NamedTuple

from affray_combat.kernels.chance import Generator, uniform
from affray_combat.kernels.columns import Bodies, Flags, Floats, Ints
from affray_combat.kernels.compile import kernel
from affray_combat.kernels.overlap import BOX, Region, distance_if_covered
from affray_combat.kernels.paths import tile_at
from affray_combat.kernels.walls import Ground, touches_wall


class Grips(NamedTuple):
    """By kind of entity and then of tile: its speed there, and whether it gets effects."""

    speed: Floats
    affected: Flags


@kernel
def step_onto(
    bodies: Bodies, kinds: Ints, tiles: Ints, count: int, ground: Ground, grips: Grips, found: Ints
) -> int:
    """List those whose ground has changed. `tiles` is 1 plus a kind that has effects, or 0."""
    changed = 0
    for slot in range(count):
        tile = ground.tiles[tile_at(ground, bodies.x[slot], bodies.z[slot])]
        felt = tile + 1 if bodies.alive[slot] and grips.affected[kinds[slot], tile] else 0
        if felt != tiles[slot]:
            tiles[slot] = felt
            found[changed] = bodies.id[slot]
            changed += 1
    return changed


@kernel
def walled_in(bodies: Bodies, count: int, ground: Ground, found: Ints) -> int:
    """List the bodies that touch a wall."""
    stuck = 0
    for slot in range(count):
        if bodies.id[slot] and touches_wall(
            ground, bodies.x[slot], bodies.z[slot], bodies.radius[slot]
        ):
            found[stuck] = bodies.id[slot]
            stuck += 1
    return stuck


@kernel
def tiles_under(ground: Ground, region: Region, found: Ints) -> int:
    """List the tiles whose centre a shape covers or, with `edge`, whose inner circle it touches."""
    kind, x, z, yaw, length, spread, edge = region
    sine, cosine, size = math.sin(math.radians(yaw)), math.cos(math.radians(yaw)), ground.tile_size
    reach = length + spread / 2 + size if kind == BOX else length + size
    low, high = tile_at(ground, x - reach, z - reach), tile_at(ground, x + reach, z + reach)
    count = 0
    for row in range(low // ground.columns, high // ground.columns + 1):
        for column in range(low % ground.columns, high % ground.columns + 1):
            east, north = (column + 0.5) * size - x, (row + 0.5) * size - z
            ahead, aside = east * sine + north * cosine, abs(east * cosine - north * sine)
            if (
                distance_if_covered(kind, length, spread, ahead, aside, size / 2 if edge else 0.0)
                >= 0
            ):
                found[count] = row * ground.columns + column
                count += 1
    return count


@kernel
def some_tiles(
    ground: Ground, kinds: Flags, chance: float, generator: Generator, found: Ints
) -> int:
    """List each tile of the chosen `kinds` with this chance."""
    count = 0
    for tile in range(len(ground.tiles)):
        if kinds[ground.tiles[tile]] and uniform(generator) < chance:
            found[count] = tile
            count += 1
    return count
