"""Past positions, for testing a hit against what its caster saw."""

import math

from affray_combat.kernels.columns import TRAIL_TICKS, Bodies, Floats, Ints, Trails
from affray_combat.kernels.compile import kernel
from affray_combat.kernels.overlap import Region, Side, accepts, distance_if_covered


@kernel
def record(trails: Trails, bodies: Bodies, count: int, tick: int) -> None:
    """Writes this tick's positions over the oldest."""
    for slot in range(count):
        trails.x[slot, tick % TRAIL_TICKS] = bodies.x[slot]
        trails.z[slot, tick % TRAIL_TICKS] = bodies.z[slot]


@kernel
def search_past(
    trails: Trails,
    bodies: Bodies,
    count: int,
    time_ms: int,
    tick_ms: int,
    region: Region,
    side: Side,
    found: Ints,
    distances: Floats,
) -> int:
    """Like `overlap.search`, with each body where it was at `time_ms` unless it dodged since."""
    kind, x, z, yaw, length, spread, edge = region
    sine, cosine = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
    before = time_ms // tick_ms % TRAIL_TICKS
    after, share = (before + 1) % TRAIL_TICKS, time_ms % tick_ms / tick_ms
    hits = 0
    for slot in range(count):
        entity = bodies.id[slot]
        if entity == 0 or not accepts(side, entity, bodies.team[slot], bodies.alive[slot]):
            continue
        east, north = bodies.x[slot] - x, bodies.z[slot] - z
        if trails.dodged_until_ms[slot] <= time_ms and entity != side[1]:
            east = trails.x[slot, before] * (1 - share) + trails.x[slot, after] * share - x
            north = trails.z[slot, before] * (1 - share) + trails.z[slot, after] * share - z
        ahead, aside = east * sine + north * cosine, abs(east * cosine - north * sine)
        radius = bodies.radius[slot] if edge else 0.0
        distance = distance_if_covered(kind, length, spread, ahead, aside, radius)
        if distance >= 0:
            found[hits], distances[hits] = entity, distance
            hits += 1
    return hits
