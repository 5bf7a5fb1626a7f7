"""Steps that need a target, a point or a caster which their setting never has."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from affray_combat.content import steps
from affray_combat.content.archetypes import ComboStep
from affray_combat.content.behaviour import Phase
from affray_combat.content.checks import names, plugins
from affray_combat.content.checks.walk import Parts, StepList
from affray_combat.content.effects import EffectDef, Trigger
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Path, Problem, Problems
from affray_combat.content.projectiles import ProjectileDef
from affray_combat.content.skills import Channel, SkillDef

_PICKERS = (steps.Pick, steps.Custom)
_OF_A_CASTER = ("dash", "leap", "blink", "open", "summon", "taunt")
_NO_POINT = "needs a skill whose `aim.kind` is `point`"
_NO_CASTER = "needs a caster, and an area that is only a zone's trigger has none"


@dataclass(frozen=True)
class _Setting:
    """What a list of steps can have. One that `_setting` doesn't know may have anything."""

    target: bool = True
    point: bool = True
    picked: bool = True
    can_wait: bool = False
    no_target: str = ""
    no_picked: str = "put a `pick` step before it, or say `to: self`"


def check(parts: Parts) -> Problems:
    for step_list in parts.step_lists:
        setting = _setting(parts.pack, step_list)
        for index, step in enumerate(step_list.steps):
            yield from _check_step((*step_list.path, index), step, setting, parts.pack)
            if isinstance(step, _PICKERS):
                setting = replace(setting, picked=True)


def _setting(pack: Pack, step_list: StepList) -> _Setting:
    path, owner, _ = step_list
    if isinstance(owner, SkillDef | Channel):
        skill = pack.skills[str(path[1])]
        aimed = skill.aim.kind in ("entity", "self")
        # A channel goes on with what the steps before it picked.
        inherited = owner is not skill and any(isinstance(s, _PICKERS) for s in skill.steps)
        return _Setting(
            target=aimed,
            point=skill.aim.kind == "point",
            picked=aimed or inherited or bool(skill.plugin),
            can_wait=owner is skill,
            no_target="needs a skill whose `aim.kind` is `entity`",
            no_picked="put a `pick` step before it, aim the skill at an entity, or say `to: self`",
        )
    if isinstance(owner, ComboStep):
        hits = owner.shape is not None
        return _Setting(hits, False, hits, no_target="needs a swing with a `shape`")
    if isinstance(owner, EffectDef | Trigger | Phase):
        return _Setting(point=False)
    if isinstance(owner, ProjectileDef) and path[-1] == "on_impact":
        advice = "put a `pick` step before it, add a `splash`, or move it to `on_hit`"
        return _Setting(picked=owner.splash is not None, no_picked=advice)
    return _Setting()


def _check_step(path: Path, step: Any, setting: _Setting, pack: Pack) -> Problems:
    if isinstance(step, steps.Wait) and not setting.can_wait:
        yield Problem(path, "only a skill's own `steps` can `wait`; use an effect's `expiry`")
    for field in ("at", "toward"):
        place = getattr(step, field, None)
        if place == "target" and not setting.target:
            yield Problem((*path, field), setting.no_target)
        if place == "point" and not setting.point:
            yield Problem((*path, field), _NO_POINT)
    to = "picked" if isinstance(step, steps.Chain) else getattr(step, "to", None)
    if to == "picked" and not setting.picked:
        yield Problem(path, f"has no targets: {setting.no_picked}")
    if to == "target" and not setting.target:
        yield Problem(path, f"has no targets: `to: target` {setting.no_target}")
    if isinstance(step, steps.Launch) and not setting.target and step.toward != "target":
        projectile = pack.projectiles.get(step.projectile)
        if projectile and projectile.turn_rate:
            yield Problem(path, f"{step.projectile!r} is homing, so it {setting.no_target}")


def check_inherited(parts: Parts) -> Problems:
    """A projectile or area has the caster and the point of whatever made it."""
    if plugins.are_used(parts):
        return
    makers: dict[Path, set[Path]] = defaultdict(set)
    for path, kind, name in names.uses(parts):
        if kind in ("projectile", "area"):
            makers[f"{kind}s", name].add(path[:2])
    for step_list in parts.step_lists:
        entry = step_list.path[:2]
        if entry not in makers:
            continue
        only_fixed = all(maker[0] == "zones" for maker in makers[entry])
        for index, step in enumerate(step_list.steps):
            path = (*step_list.path, index)
            roles = {getattr(step, field, None): field for field in ("to", "at", "toward")}
            if "point" in roles and not _may_have_point(parts.pack, entry, makers):
                yield Problem((*path, roles["point"]), _NO_POINT)
            if only_fixed and ("self" in roles or step.do in _OF_A_CASTER):
                yield Problem(path, _NO_CASTER)


def _may_have_point(pack: Pack, entry: Path, makers: dict[Path, set[Path]]) -> bool:
    seen, waiting = {entry}, [entry]
    while waiting:
        maker = waiting.pop()
        if maker[0] == "skills":
            if pack.skills[str(maker[1])].aim.kind == "point":
                return True
        elif maker in makers:
            waiting += makers[maker] - seen
            seen |= makers[maker]
        elif maker[0] not in ("archetypes", "effects", "zones"):
            return True  # Nothing makes it yet, so it may be meant for such a skill.
    return False
