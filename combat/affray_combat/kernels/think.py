"""Monsters deciding where to walk. They hold a direction as players do, and `walk` moves them."""

import math
from typing import Final

from affray_combat.kernels.chance import Generator, uniform
from affray_combat.kernels.columns import SLOT_MASK, Bodies, Ints, Walking
from affray_combat.kernels.compile import kernel, natural
from affray_combat.kernels.footing import Grips
from affray_combat.kernels.grid import Grid
from affray_combat.kernels.minds import (
    CHASING,
    GAVE_UP,
    HOME,
    IDLE,
    NEVER,
    NOTICED,
    PATIENCE_MS,
    READY,
    RETURNING,
    TOUCHED,
    Breeds,
    Calls,
    Minds,
    Watch,
)
from affray_combat.kernels.paths import (
    Search,
    beside_wall,
    can_walk,
    expect_tile,
    next_turn,
    tile_at,
)
from affray_combat.kernels.senses import expect_jostle, jostle, nearest_foe
from affray_combat.kernels.thinkers import (
    ALERT_TICKS,
    LOOK_TICKS,
    beat_of,
    distance_to,
    expect_thinker,
    idle_ticks,
    list_thinkers,
)
from affray_combat.kernels.walls import Ground, in_sight

NODES_PER_TICK: Final = 40_000
"""Once searches have looked at this many tiles in a tick, the rest wait for the next."""
STROLL_PACE: Final = 0.4
PUSH_WEIGHT: Final = 3.0
_ARRIVED: Final = 0.15
_AHEAD: Final = 4

Goal = tuple[float, float, float, int]
"""x, z, the pace to go there at (0 to stay), and why Python is needed (-1 if it isn't)."""


@kernel
def _chase(
    minds: Minds,
    bodies: Bodies,
    speed: float,
    breeds: Breeds,
    kind: int,
    ground: Ground,
    slot: int,
    now_ms: int,
) -> Goal:
    victim = minds.target[slot] & SLOT_MASK
    x, z = bodies.x[victim], bodies.z[victim]
    # Only distance and a lack of any way end a chase. Nothing that happens in it extends the leash.
    strayed = distance_to(bodies, slot, minds.anchor_x[slot], minds.anchor_z[slot])
    if strayed > breeds.leash_radius[kind] or now_ms >= minds.give_up_at_ms[slot]:
        return x, z, 0.0, GAVE_UP
    distance, reach = distance_to(bodies, slot, x, z), breeds.attack_range[kind]
    near = distance <= max(reach, minds.skill_range[slot])
    seen = near and in_sight(ground, bodies.x[slot], bodies.z[slot], x, z)
    if seen or (speed > 0 and not minds.lost[slot]):
        minds.give_up_at_ms[slot] = now_ms + PATIENCE_MS
    can_attack = distance <= reach and now_ms >= minds.attack_at_ms[slot]
    can_cast = distance <= minds.skill_range[slot] and now_ms >= minds.skill_at_ms[slot]
    unarmed = minds.attack_at_ms[slot] == NEVER and minds.skill_at_ms[slot] == NEVER
    if unarmed and breeds.contact[kind]:  # Its body is its only weapon.
        reach = min(reach, bodies.radius[slot] + bodies.radius[victim])
    pace = 0.0 if seen and distance <= 0.9 * reach else 1.0
    return x, z, pace, READY if seen and (can_attack or can_cast) else -1


@kernel
def _return(minds: Minds, bodies: Bodies, slot: int, now_ms: int) -> Goal:
    x, z = minds.anchor_x[slot] * 1.0, minds.anchor_z[slot] * 1.0
    done = distance_to(bodies, slot, x, z) <= 1 or now_ms >= minds.give_up_at_ms[slot]
    return x, z, 0.0 if done else 1.0, HOME if done else -1


@kernel
def _idle(
    minds: Minds,
    bodies: Bodies,
    breeds: Breeds,
    kind: int,
    ground: Ground,
    slot: int,
    now_ms: int,
    generator: Generator,
) -> Goal:
    """Go home, which may be a leader, and stroll there."""
    slack = breeds.wander_radius[kind] + 2 + 2 * bodies.radius[slot]
    leader = minds.leader[slot] & SLOT_MASK
    if minds.leader[slot] and bodies.id[leader] == minds.leader[slot] and bodies.alive[leader]:
        minds.home_x[slot], minds.home_z[slot] = bodies.x[leader], bodies.z[leader]
        slack = breeds.follow_distance[kind]
    home_x, home_z = minds.home_x[slot] * 1.0, minds.home_z[slot] * 1.0
    if distance_to(bodies, slot, home_x, home_z) > slack:
        if not minds.travelling[slot]:  # The pause before its next stroll must not delay a plan.
            minds.travelling[slot], minds.detour[slot], minds.plan_at_ms[slot] = True, False, 0
        return home_x, home_z, 1.0, -1
    x, z = bodies.x[slot], bodies.z[slot]
    if minds.travelling[slot]:
        minds.travelling[slot] = minds.detour[slot] = False
    if breeds.wander_radius[kind] > 0 and now_ms >= minds.plan_at_ms[slot]:
        minds.plan_at_ms[slot] = now_ms + int(
            breeds.wander_pause_ms[kind] * (0.5 + uniform(generator))
        )
        angle = 2 * math.pi * uniform(generator)
        far = min(breeds.wander_radius[kind], slack) * math.sqrt(uniform(generator))
        to_x = min(max(home_x + far * math.sin(angle), 0.0), ground.width)
        to_z = min(max(home_z + far * math.cos(angle), 0.0), ground.depth)
        minds.turn_x[slot], minds.turn_z[slot] = to_x, to_z
        minds.detour[slot] = can_walk(ground, x, z, to_x, to_z, bodies.radius[slot])
    if (
        minds.detour[slot]
        and distance_to(bodies, slot, minds.turn_x[slot], minds.turn_z[slot]) > 0.6
    ):
        return minds.turn_x[slot] * 1.0, minds.turn_z[slot] * 1.0, STROLL_PACE, -1
    minds.detour[slot] = False
    return x, z, 0.0, -1


@kernel
def _plan(
    minds: Minds,
    bodies: Bodies,
    ground: Ground,
    search: Search,
    slot: int,
    goal: Goal,
    now_ms: int,
    nodes_left: int,
) -> int:
    """Choose between the straight line and a detour, if it is time to. Returns the nodes used."""
    turned = (
        minds.detour[slot]
        and distance_to(bodies, slot, minds.turn_x[slot], minds.turn_z[slot]) <= _ARRIVED
    )
    if now_ms < minds.plan_at_ms[slot] and (minds.lost[slot] or not turned):
        return 0
    x, z, radius = bodies.x[slot], bodies.z[slot], bodies.radius[slot]
    if not ground.has_walls or can_walk(ground, x, z, goal[0], goal[1], radius):
        minds.detour[slot] = minds.lost[slot] = False
        minds.plan_at_ms[slot] = now_ms + 200
        return 0
    if nodes_left <= 0:
        return 0
    turn_x, turn_z, found, nodes = next_turn(ground, search, x, z, goal[0], goal[1], radius)
    minds.turn_x[slot], minds.turn_z[slot] = turn_x, turn_z
    minds.detour[slot], minds.lost[slot] = True, not found
    minds.plan_at_ms[slot] = now_ms + (500 if found and minds.state[slot] == CHASING else 1500)
    return nodes


@kernel
def _hold(
    bodies: Bodies,
    walking: Walking,
    slot: int,
    goal: Goal,
    push_x: float,
    push_z: float,
    seconds: float,
) -> None:
    """Head for the goal without overshooting it, and give way to the push."""
    east, north = goal[0] - bodies.x[slot], goal[1] - bodies.z[slot]
    distance = math.sqrt(east * east + north * north)
    share = min(goal[2], distance / (walking.speed[slot] * seconds + 1e-9)) / (distance + 1e-9)
    x, z = east * share + push_x * PUSH_WEIGHT, north * share + push_z * PUSH_WEIGHT
    length = math.sqrt(x * x + z * z)
    scale = 0.0 if length < 0.05 else 1 / max(length, 1.0)
    walking.x[slot], walking.z[slot] = x * scale, z * scale
    if distance > 1e-6 and not walking.stunned[slot]:
        # Whole degrees, so that a monster that barely turns sends no update.
        bodies.yaw[slot] = round(math.degrees(math.atan2(east, north))) % 360


@kernel
def think(
    minds: Minds,
    bodies: Bodies,
    walking: Walking,
    kinds: Ints,
    breeds: Breeds,
    count: int,
    tick: int,
    now_ms: int,
    seconds: float,
    grid: Grid,
    largest_radius: float,
    ground: Ground,
    grips: Grips,
    watch: Watch,
    search: Search,
    generator: Generator,
    thinkers: Ints,
    calls: Calls,
) -> tuple[int, int]:
    """Set each waking monster's direction. Returns the `calls` written and the nodes to spare.

    `thinkers` is scratch.
    """
    called, nodes_left = 0, NODES_PER_TICK
    due = list_thinkers(minds, bodies, walking, kinds, breeds, count, tick, now_ms, watch, thinkers)
    for index in range(due):
        soon = natural(thinkers[min(index + _AHEAD, due - 1)])
        later = natural(thinkers[min(index + 2 * _AHEAD, due - 1)])
        expect_thinker(minds, bodies, walking, later)
        expect_jostle(grid, soon, later)
        expect_tile(ground, bodies.x[soon], bodies.z[soon])
        slot = natural(thinkers[index])
        state, beat = minds.state[slot], beat_of(slot, tick)
        x, z = bodies.x[slot], bodies.z[slot]
        kind, other = natural(kinds[slot]), 0
        if state == CHASING:
            goal = _chase(minds, bodies, walking.speed[slot], breeds, kind, ground, slot, now_ms)
        elif state == IDLE:
            goal = _idle(minds, bodies, breeds, kind, ground, slot, now_ms, generator)
            if breeds.notice_radius[kind] > 0 and not beat % LOOK_TICKS:
                other = nearest_foe(
                    grid, bodies, ground, slot, breeds.notice_radius[kind], minds.leader[slot]
                )
        else:
            goal = _return(minds, bodies, slot, now_ms)
        reason = NOTICED if other else goal[3]

        still = now_ms < minds.still_until_ms[slot] or walking.stunned[slot]
        push_x, push_z, touched = 0.0, 0.0, False
        if breeds.contact[kind] or not (still or state == RETURNING):
            push_x, push_z, touched = jostle(
                grid, bodies, minds.state, slot, largest_radius, breeds.contact[kind]
            )
        if still:
            walking.x[slot] = walking.z[slot] = 0.0
            reason = -1 if reason == READY else reason
        else:
            if goal[2] == 1:
                nodes_left -= _plan(minds, bodies, ground, search, slot, goal, now_ms, nodes_left)
                if minds.detour[slot]:
                    goal = (minds.turn_x[slot] * 1.0, minds.turn_z[slot] * 1.0, 1.0, goal[3])
                # They squeeze past each other by a wall, or a crowd would wedge itself in a gap.
                crowded = ground.has_walls and (push_x != 0 or push_z != 0)
                if crowded and beside_wall(ground, x, z, bodies.radius[slot]):
                    push_x = push_z = 0.0
            ticks = idle_ticks(minds, breeds, kind, slot) if state == IDLE else 1
            grip = grips.speed[kind, ground.tiles[tile_at(ground, x, z)]]
            span = seconds * grip * ticks
            _hold(bodies, walking, slot, goal, push_x / ticks, push_z / ticks, span)
            walking.held_until_ms[slot] = now_ms + round(max(ticks, ALERT_TICKS) * seconds * 1000)

        hurts = touched and now_ms >= minds.contact_at_ms[slot]
        if reason >= 0 or hurts:
            calls.entity[called], calls.other[called] = bodies.id[slot], other
            calls.reason[called] = reason if reason >= 0 else TOUCHED
            called += 1
    return called, nodes_left
