"""Steps that need a target, a point or a caster which their setting never has."""

from collections import defaultdict
from dataclasses import replace

from affray_combat.content.archetypes import ComboStep
from affray_combat.content.behaviour import Phase, Reaction
from affray_combat.content.checks import formulas, plugins
from affray_combat.content.checks.walk import Parts, StepList
from affray_combat.content.effects import EffectDef, Trigger
from affray_combat.content.interactions import Interaction
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Path, Problem, Problems
from affray_combat.content.projectiles import ProjectileDef
from affray_combat.content.skills import Channel, Hold, SkillDef
from affray_combat.content.steps import NO_POINT, Setting
from affray_combat.content.talents import TalentDef

_NO_CASTER = "needs a caster, and an area that is only a zone's trigger has none"


def check(parts: Parts) -> Problems:
    for step_list in parts.step_lists:
        setting = _setting(parts.pack, step_list)
        for index, step in enumerate(step_list.steps):
            yield from step.setting_problems((*step_list.path, index), setting, parts.pack)
            if step.if_ and not (step.tests_each or setting.target or setting.picked):
                path, advice = (*step_list.path, index, "if"), "test a step that follows a `pick`"
                yield from formulas.about_a_target(path, step.if_, advice, point=setting.point)
            if step.picks:
                setting = replace(setting, picked=True)
    for name, skill in parts.pack.skills.items():
        if skill.aim.kind in ("direction", "point"):
            path, advice = ("skills", name, "condition"), "aim the skill at an `entity`"
            at_point = skill.aim.kind == "point"
            yield from formulas.about_a_target(path, skill.condition, advice, point=at_point)


def _setting(pack: Pack, step_list: StepList) -> Setting:
    """A list of steps that this doesn't know may have anything."""
    path, owner, _ = step_list
    name = owner.skill if isinstance(owner, TalentDef) else str(path[1])
    if isinstance(owner, SkillDef | Channel | Hold | TalentDef) and name in pack.skills:
        skill = pack.skills[name]
        aimed = skill.aim.kind in ("entity", "self")
        # A channel or a talent goes on with what the steps before it picked.
        inherited = isinstance(owner, Channel | TalentDef) and any(s.picks for s in skill.steps)
        return Setting(
            target=aimed,
            point=skill.aim.kind == "point",
            picked=aimed or inherited or bool(skill.plugin),
            can_wait=owner is skill,
            no_target="needs a skill whose `aim.kind` is `entity`",
            no_picked="put a `pick` step before it, aim the skill at an entity, or say `to: self`",
        )
    if isinstance(owner, ComboStep):
        hits = owner.shape is not None or owner.range is not None
        return Setting(hits, False, hits, no_target="needs a swing with a `shape` or a `range`")
    if isinstance(owner, EffectDef | Trigger | Phase | Reaction | Interaction):
        return Setting(point=False)
    if isinstance(owner, ProjectileDef) and path[-1] == "on_impact":
        advice = "put a `pick` step before it, add a `splash`, or move it to `on_hit`"
        return Setting(picked=owner.splash is not None, no_picked=advice)
    return Setting()


def check_inherited(parts: Parts) -> Problems:
    """A projectile or area has the caster and the point of whatever made it."""
    if plugins.are_used(parts):
        return
    makers: dict[Path, set[Path]] = defaultdict(set)
    for path, kind, name in parts.names:
        if kind in ("projectile", "area"):
            # Unlike a zone's triggers, the steps of its capture points have a caster and a point.
            by_encounter = (path[0], *path[2:3]) == ("zones", "encounter")
            makers[f"{kind}s", name].add(("encounters", path[1]) if by_encounter else path[:2])
    for step_list in parts.step_lists:
        entry = step_list.path[:2]
        if entry not in makers:
            continue
        only_fixed = all(maker[0] == "zones" for maker in makers[entry])
        for index, step in enumerate(step_list.steps):
            path = (*step_list.path, index)
            roles = step.roles
            if "point" in roles and not _may_have_point(parts.pack, entry, makers):
                yield Problem((*path, roles["point"]), NO_POINT)
            if only_fixed and ("self" in roles or step.needs_caster):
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
