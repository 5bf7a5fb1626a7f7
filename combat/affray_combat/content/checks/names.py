"""Names that lead nowhere. A field that names something needs only a `Names` mark."""

from functools import cache
from typing import Final

from affray_combat.content import effects, formats
from affray_combat.content.checks import formulas
from affray_combat.content.checks.walk import Parts
from affray_combat.content.inheritance import INHERITING, entry_source, is_abstract
from affray_combat.content.problems import Problem, Problems, suggest

_RULE_TAGS: Final = {
    effects.STUNNED,
    effects.SILENCED,
    effects.ROOTED,
    effects.INVULNERABLE,
    effects.EVADING,
}


def check_entries(parts: Parts) -> Problems:
    known = parts.pack.ids

    @cache  # Thousands of entries can inherit one wrong name.
    def hint(kind: str, name: str) -> str:
        section = {"diminishing category": "diminishing", "resource": "gauges"}.get(
            kind, f"{kind}s"
        )
        if section in INHERITING and is_abstract(entry_source(parts.pack, section, name)):
            return "; it is abstract, so it can only be extended"
        return suggest(name, known[kind])

    for path, kind, name in parts.names:
        if kind in known and name not in known[kind]:
            advice = hint(kind, name)
            if kind == "school" and not advice:
                advice = "; declare it under `schools`"
            if (kind, name) == ("resource", "mana"):
                advice = "; use `cost_mana`"
            if kind == "attribute" and name in formats.ADDED_ATTRIBUTES:
                advice = "; it needs `format: 2`"
            if (kind, name) == ("team", "monsters"):
                advice = "; declare it too, as `monsters: {}`"
            yield Problem(path, f"unknown {kind} {name!r}{advice}")


def check_tags(parts: Parts) -> Problems:
    """Tags are not declared, so a misspelt one shows only in that nothing gives it."""
    pack = parts.pack
    granted = _RULE_TAGS.union(*(effect.grants for effect in pack.effects.values()))
    if pack.format > 1:
        granted |= formats.ADDED_TAGS
    carried = granted.union(*(archetype.tags for archetype in pack.archetypes.values()))
    of_effects = granted.union(*(effect.tags for effect in pack.effects.values()))
    resisted = of_effects | {*pack.ids["school"], effects.DISPLACEMENT, effects.INTERRUPTS}
    walkers = set(pack.archetypes).union(*(kind.tags for kind in pack.archetypes.values()))
    rules = {
        "walker": (walkers, "{!r} is neither an archetype nor among any archetype's `tags`"),
        "tag": (carried, "no effect grants the tag {!r}, and no archetype has it"),
        "effect tag": (of_effects, "no effect has the tag {!r}"),
        "immunity": (resisted, "{!r} is no effect's tag, school, `displacement` or `interrupts`"),
    }
    written = [(path, kind, name, "") for path, kind, name in parts.names]
    written += ((at, "tag", tag, f"column {n}: ") for at, n, tag in formulas.tags_used(parts))
    for path, kind, name, column in written:
        if kind in rules and name not in rules[kind][0]:
            known, message = rules[kind]
            advice = suggest(name, known)
            if name in of_effects and kind != "walker":
                advice = "; an effect's `tags` describe it, and its `grants` go on the carrier"
            yield Problem(path, column + message.format(name) + advice)
