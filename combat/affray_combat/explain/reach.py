"""Why a shape did or didn't reach each body near it.

Each verdict is the real `targets.find`'s, asked again with one condition relaxed.
"""

import math
from functools import partial

from affray_combat.content.shapes import Box, Circle, Sector, Shape, reach_of
from affray_combat.content.steps import Who
from affray_combat.core.contexts import Place
from affray_combat.core.records import Context
from affray_combat.core.state import State
from affray_combat.explain.entries import Near, WhyNot
from affray_combat.explain.words import name_of
from affray_combat.space import overlap
from affray_combat.space.geometry import bearing, place
from affray_combat.space.sides import SAFE_TOO, SEEN, UNTARGETABLE_TOO, Side
from affray_combat.teams import heights, hostility, privacy, targeting

NEAR_M = 5.0
"""How far beyond a shape's reach a body still counts as near."""


def survey(
    world: State,
    context: Context,
    shape: Shape,
    at: Place,
    who: Who,
    through_walls: bool,
    also: int,
) -> list[Near]:
    """Those reached, in the rules' order, and then the nearest misses. Turn the trace off first."""
    find = partial(targeting.find, world, context, also=UNTARGETABLE_TOO)
    reached = find(shape, at, who, through_walls, also=also)
    _, x, z, yaw, *_ = place(shape, *at[:3])
    reach = reach_of(shape)
    around = world.space.find((overlap.CIRCLE, x, z, 0.0, reach + NEAR_M, 0.0, True))
    wide = Circle.model_construct(kind="circle", radius=reach + NEAR_M, height=math.inf)
    around += find(wide, at, "any", True)
    if world.exists(context.target):
        around.append(context.target)

    near = {}
    for entity in (*reached, *(each for each in around if each != context.source)):
        seen = heights.seen_at(world, context, entity)[::2]
        off = abs((bearing((x, z), seen, yaw) - yaw + 180) % 360 - 180)
        distance = math.dist((x, z), seen)
        near[entity] = Near(entity, name_of(world, entity), *seen, distance, [], off)
    missed = sorted(
        near.keys() - set(reached),
        key=lambda each: (
            each != context.target,
            not world.is_alive(each),
            _remoteness(shape, near[each]),
            each,
        ),
    )

    covered, in_sight = (
        set(find(shape, at, "any", True)),
        set(find(shape, at, "any", through_walls)),
    )
    ample = max((each.distance for each in near.values()), default=0) + reach + 1
    tall = shape.model_copy(update={"height": math.inf})
    taller, longer, wider, both = (
        set(find(each, at, "any", True)) for each in (tall, *_relaxed(tall, ample))
    )
    side = hostility.side_of(world, context, who, also)
    for entity in missed:
        why_not = near[entity].why_not
        if not world.is_alive(entity):
            why_not.append("dead")
            continue
        why_not += why_passed_over(world, side, entity)
        if entity in taller - covered:
            why_not.append("height")
        elif entity not in covered:
            why_not += _geometry(entity in longer, entity in wider, entity in both)
        elif entity not in in_sight:
            why_not.append("wall")
    return [near[entity] for entity in (*reached, *missed)]


def why_passed_over(world: State, side: Side, entity: int) -> list[WhyNot]:
    """What the side filter has against a living entity."""
    keep, source, team = side
    if not privacy.can_meet(world, source, entity):
        return ["private"]
    ever_wider: tuple[tuple[int, list[WhyNot]], ...] = (
        (keep, []),
        (keep & ~SEEN, ["hidden"]),
        (keep & ~SEEN | SAFE_TOO, ["safe"]),
        (keep & ~SEEN | SAFE_TOO | UNTARGETABLE_TOO, ["untargetable"]),
    )
    for wider, why_not in ever_wider:
        if hostility.accepts(world, (wider, source, team), entity):
            return why_not
    return ["team"]


def _remoteness(shape: Shape, near: Near) -> float:
    """Only for ordering. A body beside the far end of a long box is a near miss."""
    if not isinstance(shape, Box):
        return near.distance
    angle = math.radians(near.angle or 0)
    ahead, aside = near.distance * math.cos(angle), near.distance * math.sin(angle)
    return max(aside - shape.width / 2, ahead - shape.length, -ahead)


def _relaxed(shape: Shape, ample: float) -> list[Shape]:
    """The shape with no limit on its length, on its width, and on either."""
    longer = {"length" if isinstance(shape, Box) else "radius": ample}
    wider = {"width": 2 * ample} if isinstance(shape, Box) else {}
    if isinstance(shape, Sector):
        wider = {"angle": 360.0}
    return [shape.model_copy(update=change) for change in (longer, wider, longer | wider)]


def _geometry(if_longer: bool, if_wider: bool, if_both: bool) -> list[WhyNot]:
    if if_longer:
        return ["distance"]
    return ["angle"] if if_wider or not if_both else ["distance", "angle"]
