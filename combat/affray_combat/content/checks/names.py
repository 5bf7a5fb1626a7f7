"""Names that lead nowhere. A field that names something needs only a row in `NAMES`."""

from collections.abc import Collection, Iterator
from typing import Final

from affray_combat.content import effects, steps
from affray_combat.content.archetypes import Archetype, ComboStep
from affray_combat.content.areas import AreaDef
from affray_combat.content.attributes import Modifier
from affray_combat.content.behaviour import Behaviour, Phase, Tactic
from affray_combat.content.checks.walk import Parts
from affray_combat.content.encounters import Encounter, Spawner, Stage, Until
from affray_combat.content.gauges import Threshold
from affray_combat.content.maps import TileDef, TileMap
from affray_combat.content.pack import Defaults, Pack
from affray_combat.content.problems import Path, Problem, Problems, suggest
from affray_combat.content.skills import Aim, SkillDef
from affray_combat.content.weather import Spell, WeatherDef
from affray_combat.content.zones import FixedArea

NAMES: Final[dict[type, dict[str, str]]] = {
    Defaults: {"zone": "zone", "archetype": "archetype"},
    Archetype: {
        "skills": "skill",
        "passives": "effect",
        "immune_to": "immunity",
        "gauges": "gauge",
    },
    Tactic: {"skill": "skill"},
    Phase: {"effects": "effect"},
    ComboStep: {"school": "school"},
    SkillDef: {"school": "school", "requires": "tag", "blocked_by": "tag"},
    Aim: {"with_tags": "tag"},
    effects.EffectDef: {
        "requires": "tag",
        "blocked_by": "tag",
        "immune_to": "immunity",
        "aura": "area",
        "diminishing": "diminishing category",
    },
    effects.Shield: {"schools": "school"},
    effects.SkillChange: {"skills": "skill"},
    Modifier: {"attribute": "attribute"},
    AreaDef: {"effects": "effect"},
    FixedArea: {"area": "area"},
    TileMap: {"legend": "tile"},
    TileDef: {"effects": "effect", "spares": "walker"},
    WeatherDef: {"effects": "effect", "change": "tile"},
    Spell: {"weather": "weather"},
    Threshold: {"effect": "effect"},
    Encounter: {"protect": "archetype"},
    Stage: {"weather": "weather", "effects": "effect"},
    Until: {"boss": "archetype"},
    steps.OnTargets: {"with_tags": "tag", "without_tags": "tag"},
    steps.Hit: {"school": "school"},
    steps.ApplyEffect: {"effect": "effect"},
    steps.RemoveEffect: {"effect": "effect"},
    steps.Dispel: {"tags": "effect tag"},
    steps.Launch: {"projectile": "projectile"},
    steps.PlaceArea: {"area": "area"},
    steps.OpenWindow: {"skill": "skill"},
    steps.ChangeGauge: {"gauge": "gauge"},
    steps.ChangeZone: {"zone": "zone"},
    steps.Summon: {"archetype": "archetype"},
    steps.ChangeTerrain: {"change": "tile"},
}
"""For each model and its subclasses, the fields that hold names, and what they name."""

KEYS: Final[dict[type, dict[str, str]]] = {
    Behaviour: {"followers": "archetype"},
    Spawner: {"members": "archetype"},
    TileDef: {"speeds": "walker"},
    WeatherDef: {"change": "tile"},
    steps.ChangeTerrain: {"change": "tile"},
}
"""Likewise, the mappings whose keys are names."""

_RULE_TAGS: Final = {
    effects.STUNNED,
    effects.SILENCED,
    effects.ROOTED,
    effects.INVULNERABLE,
    effects.EVADING,
}


def uses(parts: Parts) -> Iterator[tuple[Path, str, str]]:
    """Every name that the pack uses: where, of what kind, and the name."""
    for path, model in parts.models:
        for base in type(model).__mro__:
            for field, kind in KEYS.get(base, {}).items():
                yield from (((*path, field, name), kind, name) for name in getattr(model, field))
            for field, kind in NAMES.get(base, {}).items():
                value = getattr(model, field)
                if isinstance(value, str):
                    yield (*path, field), kind, value
                elif value:
                    for key, name in value.items() if isinstance(value, dict) else enumerate(value):
                        yield (*path, field, key), kind, name


def check_entries(parts: Parts) -> Problems:
    pack = parts.pack
    known: dict[str, Collection[str]] = {
        "zone": pack.zones,
        "archetype": pack.archetypes,
        "skill": pack.skills,
        "effect": pack.effects,
        "projectile": pack.projectiles,
        "area": pack.areas,
        "diminishing category": pack.diminishing,
        "attribute": pack.all_attributes,
        "tile": pack.all_tiles,
        "weather": pack.weathers,
        "gauge": pack.gauges,
        "school": _schools(pack),
    }
    for path, kind, name in uses(parts):
        if kind in known and name not in known[kind]:
            advice = suggest(name, known[kind])
            if kind == "school" and not advice:
                advice = "; declare it under `schools`"
            yield Problem(path, f"unknown {kind} {name!r}{advice}")


def check_tags(parts: Parts) -> Problems:
    """Tags are not declared, so a misspelt one shows only in that nothing gives it."""
    pack = parts.pack
    granted = _RULE_TAGS.union(*(effect.grants for effect in pack.effects.values()))
    carried = granted.union(*(archetype.tags for archetype in pack.archetypes.values()))
    of_effects = granted.union(*(effect.tags for effect in pack.effects.values()))
    resisted = of_effects | _schools(pack) | {effects.DISPLACEMENT, effects.INTERRUPTS}
    walkers = set(pack.archetypes).union(*(kind.tags for kind in pack.archetypes.values()))
    rules = {
        "walker": (walkers, "{!r} is neither an archetype nor among any archetype's `tags`"),
        "tag": (carried, "no effect grants the tag {!r}, and no archetype has it"),
        "effect tag": (of_effects, "no effect has the tag {!r}"),
        "immunity": (resisted, "{!r} is no effect's tag, school, `displacement` or `interrupts`"),
    }
    for path, kind, name in uses(parts):
        if kind in rules and name not in rules[kind][0]:
            known, message = rules[kind]
            advice = suggest(name, known)
            if name in of_effects and kind != "walker":
                advice = "; an effect's `tags` describe it, and its `grants` go on the carrier"
            yield Problem(path, message.format(name) + advice)


def _schools(pack: Pack) -> set[str]:
    return {"physical", *pack.schools}
