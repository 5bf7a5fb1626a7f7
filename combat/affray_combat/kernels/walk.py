"""Movement from held directions."""

from affray_combat.kernels.columns import Bodies, Ints, Walking
from affray_combat.kernels.compile import kernel
from affray_combat.kernels.footing import Grips
from affray_combat.kernels.paths import tile_at
from affray_combat.kernels.walls import Ground, slide


@kernel
def walk(
    bodies: Bodies,
    walking: Walking,
    ground: Ground,
    kinds: Ints,
    grips: Grips,
    count: int,
    now_ms: int,
    seconds: float,
) -> None:
    """Move the living for `seconds`. Writes positions and lapsed directions."""
    for slot in range(count):
        if walking.x[slot] == 0 and walking.z[slot] == 0:
            continue
        if now_ms >= walking.held_until_ms[slot]:
            walking.x[slot] = walking.z[slot] = 0.0
        elif bodies.alive[slot] and not walking.rooted[slot]:
            tile = ground.tiles[tile_at(ground, bodies.x[slot], bodies.z[slot])]
            stride = walking.speed[slot] * grips.speed[kinds[slot], tile] * seconds
            step_x, step_z = walking.x[slot] * stride, walking.z[slot] * stride
            bodies.x[slot], bodies.z[slot] = slide(
                ground, bodies.x[slot], bodies.z[slot], step_x, step_z, bodies.radius[slot]
            )
