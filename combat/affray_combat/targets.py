"""Finding who a hit reaches. What it then does to them is decided elsewhere."""

from affray_combat import teams, terrain
from affray_combat.content.shapes import Circle, Shape
from affray_combat.content.steps import Chain, Who
from affray_combat.contexts import Place
from affray_combat.records import Context
from affray_combat.space import place
from affray_combat.state import TICK_MS, State


def find(
    world: State, context: Context, shape: Shape, at: Place, who: Who, through_walls: bool = False
) -> list[int]:
    """The living in a shape and in sight of its place, nearest first."""
    region, side = place(shape, *at), teams.side_of(world, context, who)
    if context.rewind_ms:
        seen_ms = max(world.now_ms - context.rewind_ms, 0)
        found = world.space.find_past(world.trails, seen_ms, TICK_MS, region, side)
    else:
        found = world.space.find(region, side)
    if through_walls or not world.ground.has_walls:
        return found
    return [each for each in found if terrain.in_sight(world.ground, at[:2], world.position(each))]


def chain(world: State, context: Context, step: Chain) -> None:
    """Extend `picked` by jumps, and scale each newcomer down from the one before."""
    picked = context.picked = list(context.picked)
    scales = context.scales = list(context.scales) or [1.0] * len(picked)
    around = Circle(kind="circle", radius=step.radius)
    for _ in range(step.jumps):
        if not picked or not world.exists(picked[-1]):
            return
        near = find(world, context, around, (*world.position(picked[-1]), 0.0), step.who)
        target = next((entity for entity in near if entity not in picked), None)
        if target is None:
            return
        picked.append(target)
        scales.append(scales[-1] * (1 - step.decay))
