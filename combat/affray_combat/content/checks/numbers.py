"""Numbers and combinations that are each allowed, but together can't do what they say."""

from collections.abc import Callable
from functools import cache
from typing import Any, Final

from affray_combat.content.archetypes import Archetype, ComboStep
from affray_combat.content.areas import AreaDef
from affray_combat.content.attributes import AttributeDef
from affray_combat.content.behaviour import Phase
from affray_combat.content.checks import plugins
from affray_combat.content.checks.walk import Parts
from affray_combat.content.effects import EffectDef, School
from affray_combat.content.encounters import Stage
from affray_combat.content.formats import ADDED_ATTRIBUTES
from affray_combat.content.gauges import GaugeDef
from affray_combat.content.maps import TileDef
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Path, Problem, Problems, not_both, suggest
from affray_combat.content.skills import Channel, Hold, SkillDef
from affray_combat.content.steps import Step
from affray_combat.content.weather import WeatherDef

_LASTING: Final = (
    *("grants", "immune_to", "modifiers", "skill_changes", "shield", "aura", "diminishing"),
    *("period_ms", "on_tick", "triggers"),
)


def check(parts: Parts) -> Problems:
    for path, model in parts.models:
        for rule in _rules_of(model.__class__):
            yield from rule(path, model, parts.pack)


@cache
def _rules_of(kind: type) -> list[Callable[[Path, Any, Pack], Problems]]:
    return [_RULES[base] for base in kind.__mro__ if base in _RULES]


def check_follow_ups(parts: Parts) -> Problems:
    if plugins.are_used(parts):
        return
    opened = parts.started("skill")
    for name, skill in parts.pack.skills.items():
        if skill.follow_up and name not in opened:
            message = "no `open` step names this skill, so it can never be cast"
            yield Problem(("skills", name, "follow_up"), message)


def attribute_problem(pack: Pack, name: str, value: float | str) -> str | None:
    """Why `value` can't be the base of the attribute `name`, if it can't."""
    spec = pack.all_attributes.get(name)
    if spec is None and name in ADDED_ATTRIBUTES:
        return f"unknown attribute {name!r}; it needs `format: 2`"
    if spec is None:
        return f"unknown attribute {name!r}{suggest(name, pack.all_attributes)}"
    if not isinstance(value, str) and not spec.min <= value <= spec.max:
        return f"must be from {spec.min:g} to {spec.max:g}, not {value:g}"
    return None


def _attribute(path: Path, attribute: AttributeDef, pack: Pack) -> Problems:
    name = str(path[-1])
    school = name.removesuffix("_resistance")
    if name in pack.built_in_attributes or name in ("health", "mana"):
        yield Problem(path, f"{name!r} is built in, and can't be declared again")
    elif school != name and school in pack.schools:
        yield Problem(path, f"the school {school!r} makes it, so it can't be declared again")
    elif name.endswith("_rate") and (gauge := name.removesuffix("_rate")) in pack.gauges:
        yield Problem(path, f"the gauge {gauge!r} makes it, so it can't be declared again")
    if not attribute.min <= attribute.default <= attribute.max:
        yield Problem((*path, "default"), "must be between `min` and `max`")


def _school(path: Path, school: School, pack: Pack) -> Problems:
    if path[-1] == "physical":
        yield Problem(path, "'physical' is built in, and `armour` is what resists it")


def _archetype(path: Path, archetype: Archetype, pack: Pack) -> Problems:
    for name, value in archetype.attributes.items():
        if problem := attribute_problem(pack, name, value):
            yield Problem((*path, "attributes", name), problem)
    yield from _listed_once((*path, "skills"), archetype.skills)
    yield from _listed_once((*path, "gauges"), archetype.gauges)
    yield from _held((*path, "passives"), archetype.passives, pack, "a passive lasts for ever")


def _swing(path: Path, swing: ComboStep, pack: Pack) -> Problems:
    if swing.damage and swing.shape is None and swing.range is None:
        yield Problem((*path, "damage"), "hits nobody without a `shape` or a `range`")


def _skill(path: Path, skill: SkillDef, pack: Pack) -> Problems:
    yield from not_both((*path, "blocked_by"), skill.requires, skill.blocked_by)


def _channel(path: Path, channel: Channel, pack: Pack) -> Problems:
    if channel.steps:
        yield from _period(path, channel.period_ms, "ms", channel.ms)


def _effect(path: Path, effect: EffectDef, pack: Pack) -> Problems:
    yield from not_both((*path, "blocked_by"), effect.requires, effect.blocked_by)
    if effect.duration_ms == 0:
        for field in _LASTING:
            if getattr(effect, field):
                message = "does nothing in an instant effect; give it a `duration_ms` above 0"
                yield Problem((*path, field), message)
        return
    if effect.on_tick and not effect.period_ms:
        yield Problem((*path, "on_tick"), "never runs without a `period_ms`")
    elif effect.period_ms and not effect.on_tick:
        yield Problem((*path, "period_ms"), "does nothing without `on_tick`")
    elif effect.period_ms:
        yield from _period(path, effect.period_ms, "duration_ms", effect.duration_ms)
    if effect.duration_ms is None:
        if effect.diminishing:
            yield Problem((*path, "diminishing"), "has nothing to shorten without a `duration_ms`")
        for index, trigger in enumerate(effect.triggers):
            if trigger.when == "expiry":
                message = "an effect with no `duration_ms` never expires; use `removal`"
                yield Problem((*path, "triggers", index, "when"), message)
    for index, modifier in enumerate(effect.modifiers):
        is_summed = (modifier.attribute, modifier.op) == ("move_speed", "percent")
        slows = not isinstance(modifier.value, str) and modifier.value < 0
        if is_summed and slows and not modifier.group:
            message = "slows that are summed add up to a standstill; use `compound` or a `group`"
            yield Problem((*path, "modifiers", index, "op"), message)


def _area(path: Path, area: AreaDef, pack: Pack) -> Problems:
    reason = "an area holds it until the carrier leaves; apply it in `on_enter` or `on_stay`"
    yield from _held((*path, "effects"), area.effects, pack, reason)
    if area.on_stay:
        yield from _period(path, area.period_ms, "duration_ms", area.duration_ms)


def _holder(reason: str) -> Callable[[Path, Any, Pack], Problems]:
    return lambda path, model, pack: _held((*path, "effects"), model.effects, pack, reason)


def _gauge(path: Path, gauge: GaugeDef, pack: Pack) -> Problems:
    if gauge.start > gauge.max:
        yield Problem((*path, "start"), f"must be at most `max` ({gauge.max:g})")
    for index, threshold in enumerate(gauge.thresholds):
        at, effect = (*path, "thresholds", index), pack.effects.get(threshold.effect)
        if threshold.above > gauge.max:
            yield Problem((*at, "above"), f"is over `max` ({gauge.max:g}), so it is never reached")
        if threshold.until_below is not None and threshold.until_below > threshold.above:
            yield Problem((*at, "until_below"), f"must be at most `above` ({threshold.above:g})")
        if effect and effect.duration_ms is not None:
            reason = "a threshold holds it until the gauge falls"
            yield Problem(
                (*at, "effect"), f"{threshold.effect!r} has a `duration_ms`, but {reason}"
            )


def _period(path: Path, period_ms: int, field: str, length_ms: int | None) -> Problems:
    if length_ms is not None and period_ms > length_ms:
        message = f"{period_ms} is longer than `{field}` ({length_ms}), so it never comes round"
        yield Problem((*path, "period_ms"), message)


def _held(path: Path, effect_ids: tuple[str, ...], pack: Pack, reason: str) -> Problems:
    yield from _listed_once(path, effect_ids)
    for index, name in enumerate(effect_ids):
        if name in pack.effects and pack.effects[name].duration_ms is not None:
            yield Problem((*path, index), f"{name!r} has a `duration_ms`, but {reason}")


def _listed_once(path: Path, names: tuple[str, ...]) -> Problems:
    seen = set()
    for index, name in enumerate(names):
        if name in seen:
            yield Problem((*path, index), f"{name!r} is listed twice")
        seen.add(name)


_RULES: Final[dict[type, Callable[[Path, Any, Pack], Problems]]] = {
    AttributeDef: _attribute,
    School: _school,
    Archetype: _archetype,
    ComboStep: _swing,
    SkillDef: _skill,
    Channel: _channel,
    EffectDef: _effect,
    AreaDef: _area,
    GaugeDef: _gauge,
    TileDef: _holder("a tile holds it until the carrier steps off"),
    WeatherDef: _holder("the weather holds it until it changes"),
    Stage: _holder("a stage holds it until it ends"),
    Hold: _holder("the cast holds it until the release"),
    Phase: _holder("a phase holds it until it ends"),
    Step: lambda path, step, pack: step.problems(path, pack),
}
