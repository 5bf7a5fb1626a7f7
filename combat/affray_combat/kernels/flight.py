"""Projectiles in flight. Each step is a swept test, so nothing tunnels. The closest hit wins."""

import math
from typing import Annotated, Final, NamedTuple

from affray_combat.kernels.columns import SLOT_MASK, Bodies, Flags, Floats, Ints, Longs
from affray_combat.kernels.compile import kernel
from affray_combat.kernels.grid import Grid
from affray_combat.kernels.sweep import Vector, first_body, within
from affray_combat.kernels.walls import NO_HIT, Ground, first_wall

# What a projectile met. All but PIERCED end it.
OUTCOMES: Final = (
    "flying",
    "entity",
    "entity",
    "wall",
    "ground",
    "projectile",
    "expired",
    "outside",
)
FLYING: Final = 0
PIERCED: Final = 1
BODY: Final = 2
WALL: Final = 3
GROUND: Final = 4
SHOT_DOWN: Final = 5
EXPIRED: Final = 6
OUTSIDE: Final = 7

STRUCK_WIDTH: Final = 8


class Shots(NamedTuple):
    """The first `count` rows are in flight, oldest first. A position is as of `at_ms`."""

    id: Longs
    owner: Ints
    team: Longs
    who: Ints
    target: Ints
    at_ms: Longs
    ends_ms: Longs
    position: Annotated[Floats, 3]
    velocity: Annotated[Floats, 3]
    gravity: Floats
    turn_rate: Floats
    radius: Floats
    pierce: Ints
    struck: Annotated[Ints, STRUCK_WIDTH]
    intercepts: Flags
    interceptable: Flags


class Legs(NamedTuple):
    """Each projectile's path in this tick, which `outcome` ends at the share `cut`."""

    step: Annotated[Floats, 3]
    span_ms: Floats
    cut: Floats
    outcome: Ints
    normal: Annotated[Floats, 3]


class Impacts(NamedTuple):
    id: Longs
    outcome: Ints
    victim: Ints
    time_ms: Longs
    position: Annotated[Floats, 3]
    normal: Annotated[Floats, 3]


@kernel
def _get(rows: Floats, row: int) -> Vector:
    return rows[row, 0], rows[row, 1], rows[row, 2]


@kernel
def _put(rows: Floats, row: int, vector: Vector) -> None:
    rows[row, 0], rows[row, 1], rows[row, 2] = vector


@kernel
def _mix(first: Vector, first_share: float, second: Vector, second_share: float) -> Vector:
    return (
        first[0] * first_share + second[0] * second_share,
        first[1] * first_share + second[1] * second_share,
        first[2] * first_share + second[2] * second_share,
    )


@kernel
def _unit(vector: Vector) -> tuple[Vector, float]:
    length = math.sqrt(vector[0] ** 2 + vector[1] ** 2 + vector[2] ** 2)
    return _mix(vector, 1 / length if length > 0 else 0.0, vector, 0.0), length


@kernel
def _home(shots: Shots, shot: int, bodies: Bodies, seconds: float) -> None:
    """Turn toward the middle of a living target, by no more than the turn rate allows."""
    slot = shots.target[shot] & SLOT_MASK
    if bodies.id[slot] != shots.target[shot] or not bodies.alive[slot]:
        return
    middle = (bodies.x[slot], bodies.y[slot] + bodies.height[slot] / 2, bodies.z[slot])
    wanted, distance = _unit(_mix(middle, 1.0, _get(shots.position, shot), -1.0))
    heading, speed = _unit(_get(shots.velocity, shot))
    cosine = wanted[0] * heading[0] + wanted[1] * heading[1] + wanted[2] * heading[2]
    most = min(math.radians(shots.turn_rate[shot]) * seconds, math.pi)
    if cosine < math.cos(most):
        sideways, sine = _unit(_mix(wanted, 1.0, heading, -cosine))
        if sine < 1e-9:  # Straight behind: any side will do.
            sideways = _unit((heading[2], 0.0, -heading[0]))[0]
        wanted = _mix(heading, math.cos(most), sideways, math.sin(most))
    if distance > 0:
        _put(shots.velocity, shot, _mix(wanted, speed, wanted, 0.0))


@kernel
def _leaves_at(position: float, step: float, size: float) -> float:
    if position + step < 0 or position + step > size:
        return max(((size if step > 0 else 0.0) - position) / step, 0.0) if step else 0.0
    return NO_HIT


@kernel
def _plan(shots: Shots, shot: int, legs: Legs, bodies: Bodies, ground: Ground, end_ms: int) -> None:
    """Find this tick's leg, up to the ground, a wall, the zone's edge or the end of its life."""
    seconds = (min(end_ms, shots.ends_ms[shot]) - shots.at_ms[shot]) / 1000
    outcome = EXPIRED if shots.ends_ms[shot] <= end_ms else FLYING
    if shots.turn_rate[shot] > 0 and shots.target[shot]:
        _home(shots, shot, bodies, seconds)
    x, y, z = _get(shots.position, shot)
    east, up, north = _get(shots.velocity, shot)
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
    _put(legs.step, shot, step)
    _put(legs.normal, shot, normal)
    legs.span_ms[shot], legs.cut[shot], legs.outcome[shot] = seconds * 1000, cut, outcome


@kernel
def _next_body(
    shots: Shots, shot: int, legs: Legs, grid: Grid, bodies: Bodies, largest_radius: float
) -> tuple[float, int, float]:
    start, step = _get(shots.position, shot), _get(legs.step, shot)
    side = (shots.who[shot], shots.owner[shot], shots.team[shot])
    radius, struck = shots.radius[shot], shots.struck[shot]
    return first_body(grid, bodies, largest_radius, start, step, radius, side, struck)


@kernel
def _share_at(shots: Shots, shot: int, legs: Legs, time_ms: float) -> float:
    share: float = (time_ms - shots.at_ms[shot]) / legs.span_ms[shot]
    return share


@kernel
def _meeting_ms(shots: Shots, one: int, other: int, legs: Legs, stops: Floats) -> float:
    """When two projectiles first touch while both still fly, or infinity."""
    begin = max(shots.at_ms[one], shots.at_ms[other]) * 1.0
    end = min(
        shots.at_ms[one] + legs.span_ms[one] * stops[one],
        shots.at_ms[other] + legs.span_ms[other] * stops[other],
    )
    if end <= begin:
        return math.inf
    steps = _get(legs.step, one), _get(legs.step, other)
    shares = _share_at(shots, one, legs, begin), _share_at(shots, other, legs, begin)
    gap = _mix(_get(shots.position, one), 1.0, _get(shots.position, other), -1.0)
    gap = _mix(gap, 1.0, _mix(steps[0], shares[0], steps[1], -shares[1]), 1.0)
    span = end - begin
    closing = _mix(steps[0], span / legs.span_ms[one], steps[1], -span / legs.span_ms[other])
    enter, leave = within(gap, closing, shots.radius[one] + shots.radius[other])
    return begin + max(enter, 0.0) * span if enter <= 1 and leave >= 0 else math.inf


@kernel
def _intercept(shots: Shots, count: int, legs: Legs, stops: Floats) -> None:
    """Cut short each interceptor's leg, and that of the first enemy projectile that it touches."""
    for one in range(count):
        if not shots.intercepts[one] or legs.outcome[one] == SHOT_DOWN:
            continue
        first_ms, victim = math.inf, one
        for other in range(count):
            friend = shots.owner[other] == shots.owner[one] or (
                shots.team[one] != 0 and shots.team[one] == shots.team[other]
            )
            if shots.interceptable[other] and not friend and legs.outcome[other] != SHOT_DOWN:
                time_ms = _meeting_ms(shots, one, other, legs, stops)
                if time_ms < first_ms:
                    first_ms, victim = time_ms, other
        if victim != one:
            for shot in (one, victim):
                legs.cut[shot], legs.outcome[shot] = (
                    _share_at(shots, shot, legs, first_ms),
                    SHOT_DOWN,
                )
                _put(
                    legs.normal,
                    shot,
                    _unit(_mix((0.0, 0.0, 0.0), 0.0, _get(legs.step, shot), -1.0))[0],
                )


@kernel
def _report(
    impacts: Impacts, row: int, shots: Shots, shot: int, legs: Legs, share: float, outcome: int
) -> None:
    impacts.id[row], impacts.outcome[row], impacts.victim[row] = shots.id[shot], outcome, 0
    impacts.time_ms[row] = shots.at_ms[shot] + round(legs.span_ms[shot] * share)
    _put(impacts.position, row, _mix(_get(shots.position, shot), 1.0, _get(legs.step, shot), share))
    _put(impacts.normal, row, _get(legs.normal, shot))


@kernel
def fly(
    shots: Shots,
    count: int,
    end_ms: int,
    grid: Grid,
    bodies: Bodies,
    largest_radius: float,
    ground: Ground,
    legs: Legs,
    stops: Floats,
    impacts: Impacts,
) -> int:
    """Move each projectile to `end_ms`, and return how many `impacts` it wrote.

    `legs.outcome` is left FLYING for those that go on.
    """
    interceptors = False
    for shot in range(count):
        _plan(shots, shot, legs, bodies, ground, end_ms)
        interceptors |= shots.intercepts[shot]
    if interceptors:
        for shot in range(count):
            body = _next_body(shots, shot, legs, grid, bodies, largest_radius)[0]
            stops[shot] = legs.cut[shot] if shots.pierce[shot] else min(legs.cut[shot], body)
        _intercept(shots, count, legs, stops)

    rows = 0
    for shot in range(count):
        while legs.outcome[shot] != BODY:
            share, slot, normal_y = _next_body(shots, shot, legs, grid, bodies, largest_radius)
            if share > legs.cut[shot]:
                break
            if shots.pierce[shot]:
                shots.pierce[shot] -= 1
                shots.struck[shot, shots.pierce[shot]] = bodies.id[slot]
                _report(impacts, rows, shots, shot, legs, share, PIERCED)
            else:
                legs.outcome[shot] = BODY
                _report(impacts, rows, shots, shot, legs, share, BODY)
            x, _, z = _get(impacts.position, rows)
            outward = _unit((x - bodies.x[slot], 0.0, z - bodies.z[slot]))[0]
            _put(impacts.normal, rows, (0.0, normal_y, 0.0) if normal_y else outward)
            impacts.victim[rows] = bodies.id[slot]
            rows += 1
        if legs.outcome[shot] == FLYING:
            _put(
                shots.position,
                shot,
                _mix(_get(shots.position, shot), 1.0, _get(legs.step, shot), 1.0),
            )
            shots.velocity[shot, 1] += shots.gravity[shot] * legs.span_ms[shot] / 1000
            shots.at_ms[shot] = end_ms
        elif legs.outcome[shot] != BODY:
            _report(impacts, rows, shots, shot, legs, legs.cut[shot], legs.outcome[shot])
            rows += 1
    return rows
