"""Movement from held directions."""

from affray_combat.kernels.columns import Bodies, Walking
from affray_combat.kernels.compile import kernel


@kernel
def walk(
    bodies: Bodies,
    walking: Walking,
    count: int,
    now_ms: int,
    seconds: float,
    width: float,
    depth: float,
) -> None:
    """Move the living for `seconds`, inside the zone. Writes positions and lapsed directions."""
    for slot in range(count):
        if walking.x[slot] == 0 and walking.z[slot] == 0:
            continue
        if now_ms >= walking.held_until_ms[slot]:
            walking.x[slot] = walking.z[slot] = 0.0
        elif bodies.alive[slot]:
            stride = walking.speed[slot] * seconds
            bodies.x[slot] = min(max(bodies.x[slot] + walking.x[slot] * stride, 0.0), width)
            bodies.z[slot] = min(max(bodies.z[slot] + walking.z[slot] * stride, 0.0), depth)
