"""Whether an entity knows a skill, can pay for it, and has aimed it properly."""

import math
from collections.abc import Sequence

from affray_combat import teams
from affray_combat.content.skills import SkillDef
from affray_combat.inputs import UseSkill
from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.state import State

MANA_TOLERANCE = 1e-9
"""Regeneration adds fractions, whose sum can fall a hair short of a round cost."""


def _listed(world: State, entity: int) -> Sequence[str]:
    player = world.actor(entity).player
    if player and player.profile.skills is not None:
        return player.profile.skills
    return world.archetype(entity).skills


def known(world: State, entity: int) -> list[str]:
    """The ids of the skills that `entity` can cast under the current content."""
    return [skill for skill in _listed(world, entity) if skill in world.pack.skills]


def knows(world: State, entity: int, skill_id: str) -> bool:
    return skill_id in world.pack.skills and skill_id in _listed(world, entity)


def aimed_target(request: UseSkill, skill: SkillDef) -> int:
    """The entity that a request is aimed at, or 0."""
    aim = skill.aim
    if aim.kind == "entity":
        return request.target or (request.entity if aim.who == "allies" else 0)
    return request.entity if aim.kind == "self" else 0


def refusal(world: State, request: UseSkill) -> str | None:
    """Why a known skill that is ready can't start, if it can't."""
    entity, skill = request.entity, world.pack.skills[request.skill_id]
    casts = world.actor(entity).casts.values()
    if any(cast.instance is None and cast.skill_id == request.skill_id for cast in casts):
        return "busy"
    if world.vitals.mana.item(entity & SLOT_MASK) + MANA_TOLERANCE < skill.cost_mana:
        return "no_mana"
    aim = skill.aim
    if aim.kind == "entity":
        target = aimed_target(request, skill)
        if not teams.accepts(world, teams.side(world, entity, aim.who), target):
            return "bad_target"
        point = world.position(target)
    elif aim.kind == "point":
        if request.point is None:
            return "bad_target"
        point = request.point
    else:
        return None
    return "out_of_range" if math.dist(world.position(entity), point) > aim.range else None
