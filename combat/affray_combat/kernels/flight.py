"""Projectiles in flight. Each step is a swept test, so nothing tunnels. The closest hit wins."""

from typing import Final

from affray_combat.kernels.columns import Bodies
from affray_combat.kernels.compile import kernel
from affray_combat.kernels.grid import Grid
from affray_combat.kernels.intercept import intercept
from affray_combat.kernels.legs import plan
from affray_combat.kernels.paths import expect_tile
from affray_combat.kernels.shots import BODY, FLYING, PIERCED, Impacts, Legs, Shots
from affray_combat.kernels.sweep import first_body
from affray_combat.kernels.vectors import get, mix, put, unit
from affray_combat.kernels.walls import Ground

_AHEAD: Final = 8


@kernel
def _next_body(
    shots: Shots,
    shot: int,
    legs: Legs,
    grid: Grid,
    bodies: Bodies,
    largest_radius: float,
    ground: Ground,
) -> tuple[float, int, float]:
    start, step = get(shots.position, shot), get(legs.step, shot)
    side = (shots.who[shot], shots.owner[shot], shots.team[shot])
    radius, struck = shots.radius[shot], shots.struck[shot]
    return first_body(grid, bodies, largest_radius, ground, start, step, radius, side, struck)


@kernel
def _report(
    impacts: Impacts, row: int, shots: Shots, shot: int, legs: Legs, share: float, outcome: int
) -> None:
    impacts.id[row], impacts.outcome[row], impacts.victim[row] = shots.id[shot], outcome, 0
    impacts.time_ms[row] = shots.at_ms[shot] + round(legs.span_ms[shot] * share)
    put(impacts.position, row, mix(get(shots.position, shot), 1.0, get(legs.step, shot), share))
    put(impacts.normal, row, get(legs.normal, shot))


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
    impacts: Impacts,
) -> int:
    """Move each projectile to `end_ms`, and return how many `impacts` it wrote.

    `legs.outcome` is left FLYING for those that go on.
    """
    interceptors = False
    for shot in range(count):
        soon = min(shot + _AHEAD, count - 1)
        expect_tile(ground, shots.position[soon, 0], shots.position[soon, 2])
        plan(shots, shot, legs, bodies, ground, end_ms)
        interceptors |= shots.intercepts[shot]
    if interceptors:
        for shot in range(count):
            body = _next_body(shots, shot, legs, grid, bodies, largest_radius, ground)[0]
            legs.stop[shot] = legs.cut[shot] if shots.pierce[shot] else min(legs.cut[shot], body)
        intercept(shots, count, legs)

    rows = 0
    for shot in range(count):
        while legs.outcome[shot] != BODY:
            share, slot, normal_y = _next_body(
                shots, shot, legs, grid, bodies, largest_radius, ground
            )
            if share > legs.cut[shot]:
                break
            if shots.pierce[shot]:
                shots.pierce[shot] -= 1
                shots.struck[shot, shots.pierce[shot]] = bodies.id[slot]
                _report(impacts, rows, shots, shot, legs, share, PIERCED)
            else:
                legs.outcome[shot] = BODY
                _report(impacts, rows, shots, shot, legs, share, BODY)
            x, _, z = get(impacts.position, rows)
            outward = unit((x - bodies.x[slot], 0.0, z - bodies.z[slot]))[0]
            put(impacts.normal, rows, (0.0, normal_y, 0.0) if normal_y else outward)
            impacts.victim[rows] = bodies.id[slot]
            rows += 1
        if legs.outcome[shot] == FLYING:
            end = mix(get(shots.position, shot), 1.0, get(legs.step, shot), 1.0)
            put(shots.position, shot, end)
            shots.velocity[shot, 1] += shots.gravity[shot] * legs.span_ms[shot] / 1000
            shots.at_ms[shot] = end_ms
        elif legs.outcome[shot] != BODY:
            _report(impacts, rows, shots, shot, legs, legs.cut[shot], legs.outcome[shot])
            rows += 1
    return rows
