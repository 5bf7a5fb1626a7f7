"""Placing and changing entities. Each `check` raises, and comes before the tick that acts."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from affray_combat import commands
from affray_combat.content.pack import Pack
from affray_combat.content.references import attribute_problem
from affray_combat.core import inputs
from affray_combat.core.character import Profile
from affray_combat.core.notices import Refusal, Reply
from affray_combat.core.state import State
from affray_combat.effects import shields, thresholds
from affray_combat.players import joining
from affray_combat.stats import gauges, vitals
from affray_combat.testing.errors import FightError, require_entry, require_known

__tracebackhide__ = True


def check_place(world: State, place: Sequence[float]) -> dict[str, Any]:
    """Its `x`, `y` and `z`, as a command takes them."""
    if not (
        isinstance(place, tuple | list)
        and len(place) in (2, 3)
        and all(isinstance(each, int | float) and math.isfinite(each) for each in place)
    ):
        raise FightError(f"a place is (x, z) or (x, y, z), not {place!r}")
    y = float(place[1]) if len(place) == 3 and world.level else None
    return {"x": float(place[0]), "y": y, "z": float(place[-1])}


def check_attributes(
    pack: Pack, attributes: Mapping[str, float] | None, level: int | None = None
) -> dict[str, Any]:
    given = dict(attributes or {})
    if level is not None:
        if "level" not in pack.all_attributes:
            raise FightError("the pack has no `level` among its `attributes`")
        given["level"] = level
    for name, value in given.items():
        require_known("attribute", name, pack.all_attributes)
        if problem := attribute_problem(pack, name, value):
            raise FightError(f"the attribute {name}: {problem}")
    return {name: float(value) for name, value in given.items()}


def check_growth(
    pack: Pack, skills: Iterable[str], ranks: Mapping[str, int], talents: Mapping[str, int]
) -> None:
    """A zone ignores what the pack lacks, where a test must hear of it."""
    for skill in (*skills, *ranks):
        require_entry(pack, "skill", skill)
    for skill, rank in ranks.items():
        if rank < 1:
            raise FightError(f"the rank of {skill} must be at least 1, not {rank}")
    for talent, rank in talents.items():
        require_entry(pack, "talent", talent)
        if not 1 <= rank <= (most := pack.talents[talent].max_rank):
            raise FightError(f"the rank of {talent} must be from 1 to {most}, not {rank}")


def check_gauge(world: State, entity: int, name: str, value: float = 0) -> None:
    require_entry(world.pack, "gauge", name)
    if name not in gauges.declared(world, entity):
        raise FightError(f"the archetype {world.kind(entity).archetype} has no gauge {name!r}")
    if not 0 <= value <= (most := world.pack.gauges[name].max):
        raise FightError(f"{name} must be from 0 to {most:g}, not {value:g}")


def join(
    world: State, profile: Profile, place: dict[str, Any], attributes: dict[str, Any]
) -> int | Refusal:
    if "x" in place and (refusal := commands.bad_place(world, place["x"], place["z"], place["y"])):
        return refusal
    joining.join(world, inputs.Join(profile))
    if (entity := world.players.get(profile.sub)) is None:
        return Refusal("conflict", "the zone is full")
    return _start(world, inputs.Edit(0, entity, attributes=attributes, **place))


def spawn(world: State, command: inputs.Spawn, attributes: dict[str, Any]) -> int | Refusal:
    made = commands.create(world, command)
    if isinstance(made, Refusal):
        return made
    return _start(world, inputs.Edit(0, made, attributes=attributes))


def edit(world: State, command: inputs.Edit, levels: Mapping[str, float]) -> Refusal | None:
    commands.edit(world, command)
    reply = world.output.pop()
    assert isinstance(reply, Reply)
    for name, value in () if reply.refusal else levels.items():
        change = value - gauges.level(world, command.entity, name)
        thresholds.change_gauge(world, command.entity, name, change)
    return reply.refusal


def _start(world: State, command: inputs.Edit) -> int | Refusal:
    """A newcomer is as whole as one that was born with these attributes."""
    refusal = edit(world, command, {})
    if command.attributes:
        vitals.give(world, command.entity)
        shields.renew(world, command.entity)
    return refusal or command.entity
