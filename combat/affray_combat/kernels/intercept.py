"""Projectiles that shoot down others."""

import math

from affray_combat.kernels.compile import kernel
from affray_combat.kernels.shots import SHOT_DOWN, Legs, Shots
from affray_combat.kernels.sweep import within
from affray_combat.kernels.vectors import get, mix, put, unit


@kernel
def _share_at(shots: Shots, shot: int, legs: Legs, time_ms: float) -> float:
    share: float = (time_ms - shots.at_ms[shot]) / legs.span_ms[shot]
    return share


@kernel
def _meeting_ms(shots: Shots, one: int, other: int, legs: Legs) -> float:
    """When two projectiles first touch while both still fly, or infinity."""
    begin = max(shots.at_ms[one], shots.at_ms[other]) * 1.0
    end = min(
        shots.at_ms[one] + legs.span_ms[one] * legs.stop[one],
        shots.at_ms[other] + legs.span_ms[other] * legs.stop[other],
    )
    if end <= begin:
        return math.inf
    steps = get(legs.step, one), get(legs.step, other)
    shares = _share_at(shots, one, legs, begin), _share_at(shots, other, legs, begin)
    gap = mix(get(shots.position, one), 1.0, get(shots.position, other), -1.0)
    gap = mix(gap, 1.0, mix(steps[0], shares[0], steps[1], -shares[1]), 1.0)
    span = end - begin
    closing = mix(steps[0], span / legs.span_ms[one], steps[1], -span / legs.span_ms[other])
    enter, leave = within(gap, closing, shots.radius[one] + shots.radius[other])
    return begin + max(enter, 0.0) * span if enter <= 1 and leave >= 0 else math.inf


@kernel
def _find_foe(shots: Shots, count: int, legs: Legs, one: int) -> None:
    legs.meets_ms[one] = math.inf
    for other in range(count):
        friend = shots.owner[other] == shots.owner[one] or (
            shots.team[one] != 0 and shots.team[one] == shots.team[other]
        )
        if shots.interceptable[other] and not friend and legs.outcome[other] != SHOT_DOWN:
            time_ms = _meeting_ms(shots, one, other, legs)
            if time_ms < legs.meets_ms[one]:
                legs.meets_ms[one], legs.foe[one] = time_ms, other


@kernel
def intercept(shots: Shots, count: int, legs: Legs) -> None:
    """Cut short the legs of each interceptor and the enemy projectile it touches, soonest first."""
    for one in range(count):
        legs.meets_ms[one] = math.inf
        if shots.intercepts[one]:
            _find_foe(shots, count, legs, one)
    while True:
        one, time_ms = 0, math.inf
        for shot in range(count):
            if legs.meets_ms[shot] < time_ms:
                one, time_ms = shot, legs.meets_ms[shot]
        if time_ms == math.inf:
            return
        if legs.outcome[legs.foe[one]] == SHOT_DOWN:
            _find_foe(shots, count, legs, one)
            continue
        for shot in (one, legs.foe[one]):
            legs.cut[shot] = _share_at(shots, shot, legs, time_ms)
            legs.outcome[shot], legs.meets_ms[shot] = SHOT_DOWN, math.inf
            ahead = unit(get(legs.step, shot))[0]
            put(legs.normal, shot, mix(ahead, -1.0, ahead, 0.0))
