"""What each kind of step does. `wait` is not here: only a cast's timeline can wait."""

from collections.abc import Callable, Sequence
from typing import Any

from affray_combat import damage, teams
from affray_combat.content.steps import DealDamage, Pick, RestoreHealth, Step
from affray_combat.records import Context
from affray_combat.space import place
from affray_combat.state import State


def run(world: State, context: Context, step: Step) -> None:
    _RUNNERS[type(step)](world, context, step)


def _targets(context: Context, to: str) -> Sequence[int]:
    if to == "picked":
        return context.picked
    return (context.target if to == "target" else context.source,)


def _pick(world: State, context: Context, step: Pick) -> None:
    source = context.source
    centre: tuple[float, float] | None = world.position(source)
    if step.at == "point":
        centre = context.point
    elif step.at == "target":
        centre = world.position(context.target) if world.exists(context.target) else None
    if centre is None:
        context.picked = []
        return
    region = place(step.shape, *centre, world.facing(source))
    found = world.space.find(region, teams.side(world, source, step.who))
    context.picked = found[: step.max_targets]


def _damage(world: State, context: Context, step: DealDamage) -> None:
    for target in _targets(context, step.to):
        damage.deal(world, context, target, step.amount, step.power_scale, step.can_crit)


def _heal(world: State, context: Context, step: RestoreHealth) -> None:
    for target in _targets(context, step.to):
        damage.heal(world, context, target, step.amount, step.power_scale)


_RUNNERS: dict[type, Callable[[State, Context, Any], None]] = {
    Pick: _pick,
    DealDamage: _damage,
    RestoreHealth: _heal,
}
