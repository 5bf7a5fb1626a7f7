"""Where a projectile goes in one tick if no body is in the way."""

import math

from affray_combat.kernels.columns import SLOT_MASK, Bodies
from affray_combat.kernels.compile import kernel
from affray_combat.kernels.shots import EXPIRED, FLYING, GROUND, OUTSIDE, WALL, Legs, Shots
from affray_combat.kernels.vectors import get, mix, put, unit
from affray_combat.kernels.walls import NO_HIT, Ground, first_wall


@kernel
def _home(shots: Shots, shot: int, bodies: Bodies, seconds: float) -> None:
    """Turn toward the middle of a living target, by no more than the turn rate allows."""
    slot = shots.target[shot] & SLOT_MASK
    if bodies.id[slot] != shots.target[shot] or not bodies.alive[slot]:
        return
    middle = (bodies.x[slot], bodies.y[slot] + bodies.height[slot] / 2, bodies.z[slot])
    wanted, distance = unit(mix(middle, 1.0, get(shots.position, shot), -1.0))
    heading, speed = unit(get(shots.velocity, shot))
    cosine = wanted[0] * heading[0] + wanted[1] * heading[1] + wanted[2] * heading[2]
    most = min(math.radians(shots.turn_rate[shot]) * seconds, math.pi)
    if cosine < math.cos(most):
        sideways, sine = unit(mix(wanted, 1.0, heading, -cosine))
        if sine < 1e-9:  # Straight behind: any side will do.
            level, length = unit((heading[2], 0.0, -heading[0]))
            sideways = level if length > 0 else (1.0, 0.0, 0.0)
        wanted = mix(heading, math.cos(most), sideways, math.sin(most))
    if distance > 0:
        put(shots.velocity, shot, mix(wanted, speed, wanted, 0.0))


@kernel
def _leaves_at(position: float, step: float, size: float) -> float:
    if position + step < 0 or position + step > size:
        return max(((size if step > 0 else 0.0) - position) / step, 0.0) if step else 0.0
    return NO_HIT


@kernel
def plan(shots: Shots, shot: int, legs: Legs, bodies: Bodies, ground: Ground, end_ms: int) -> None:
    """Find this tick's leg, up to the ground, a wall, the zone's edge or the end of its life."""
    seconds = (min(end_ms, shots.ends_ms[shot]) - shots.at_ms[shot]) / 1000
    outcome = EXPIRED if shots.ends_ms[shot] <= end_ms else FLYING
    if shots.turn_rate[shot] > 0 and shots.target[shot]:
        _home(shots, shot, bodies, seconds)
    x, y, z = get(shots.position, shot)
    east, up, north = get(shots.velocity, shot)
    gravity, normal = shots.gravity[shot], (0.0, 0.0, 0.0)
    rise = up * seconds + gravity * seconds * seconds / 2
    if y + rise < 0:  # Solved on the parabola, so that it lands where the formula says.
        seconds = -(up + math.sqrt(up * up - 2 * gravity * y)) / gravity if gravity else -y / up
        outcome, normal, rise = GROUND, (0.0, 1.0, 0.0), -y
    step = (east * seconds, rise, north * seconds)
    cut = 1.0
    edge = min(_leaves_at(x, step[0], ground.width), _leaves_at(z, step[2], ground.depth))
    if edge < cut:
        cut, outcome, normal = edge, OUTSIDE, (0.0, 0.0, 0.0)
    wall, normal_x, normal_y, normal_z = first_wall(ground, x, y, z, step[0], step[1], step[2])
    if wall <= cut:
        cut, outcome, normal = wall, WALL, (normal_x, normal_y, normal_z)
    put(legs.step, shot, step)
    put(legs.normal, shot, normal)
    legs.span_ms[shot], legs.cut[shot], legs.outcome[shot] = seconds * 1000, cut, outcome
