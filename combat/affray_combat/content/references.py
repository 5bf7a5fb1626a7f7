"""The checks that span more than one field: dangling names and impossible numbers."""

from collections.abc import Collection, Iterator

from affray_combat.content.archetypes import Archetype
from affray_combat.content.attributes import BUILT_IN, AttributeDef
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Path, Problem, suggest
from affray_combat.content.skills import SkillDef
from affray_combat.content.steps import OnTargets, Pick
from affray_combat.content.zones import ZoneDef

Problems = Iterator[Problem]


def check_references(pack: Pack) -> list[Problem]:
    """Every problem of a pack whose fields are each valid by themselves."""
    problems = [
        *_known(("defaults", "zone"), "zone", pack.defaults.zone, pack.zones),
        *_known(("defaults", "archetype"), "archetype", pack.defaults.archetype, pack.archetypes),
    ]
    for name, attribute in pack.attributes.items():
        problems += _check_attribute(("attributes", name), name, attribute)
    for name, skill in pack.skills.items():
        problems += _check_skill(("skills", name), skill)
    for name, archetype in pack.archetypes.items():
        problems += _check_archetype(("archetypes", name), archetype, pack)
    for name, zone in pack.zones.items():
        problems += _check_zone(("zones", name), zone)
    return problems


def attribute_problem(pack: Pack, name: str, value: float) -> str | None:
    """Why `value` can't be the base of the attribute `name`, if it can't."""
    spec = pack.all_attributes.get(name)
    if spec is None:
        return f"unknown attribute {name!r}{suggest(name, pack.all_attributes)}"
    if not spec.min <= value <= spec.max:
        return f"must be from {spec.min:g} to {spec.max:g}, not {value:g}"
    return None


def _known(path: Path, kind: str, name: str, known: Collection[str]) -> Problems:
    if name not in known:
        yield Problem(path, f"unknown {kind} {name!r}{suggest(name, known)}")


def _check_attribute(path: Path, name: str, attribute: AttributeDef) -> Problems:
    if name in BUILT_IN or name in ("health", "mana"):
        yield Problem(path, f"{name!r} is built in, and can't be declared again")
    if not attribute.min <= attribute.default <= attribute.max:
        yield Problem((*path, "default"), "must be between `min` and `max`")


def _check_skill(path: Path, skill: SkillDef) -> Problems:
    aimed = skill.aim.kind in ("entity", "self")
    picked = aimed
    for index, step in enumerate(skill.steps):
        here = (*path, "steps", index)
        if isinstance(step, Pick):
            picked = True
            if step.at == "target" and not aimed:
                yield Problem((*here, "at"), "needs a skill whose `aim.kind` is `entity`")
            if step.at == "point" and skill.aim.kind != "point":
                yield Problem((*here, "at"), "needs a skill whose `aim.kind` is `point`")
        elif not isinstance(step, OnTargets):
            continue
        elif (step.to == "target" and not aimed) or (step.to == "picked" and not picked):
            advice = "put a `pick` step before it, aim the skill at an entity, or say `to: self`"
            yield Problem(here, f"has no targets: {advice}")


def _check_archetype(path: Path, archetype: Archetype, pack: Pack) -> Problems:
    for name, value in archetype.attributes.items():
        if problem := attribute_problem(pack, name, value):
            yield Problem((*path, "attributes", name), problem)
    for index, skill in enumerate(archetype.skills):
        yield from _known((*path, "skills", index), "skill", skill, pack.skills)
        if skill in archetype.skills[:index]:
            yield Problem((*path, "skills", index), f"{skill!r} is listed twice")


def _check_zone(path: Path, zone: ZoneDef) -> Problems:
    for index, point in enumerate(zone.spawn_points):
        if point.x > zone.width or point.z > zone.depth:
            yield Problem((*path, "spawn_points", index), "is outside the zone")
