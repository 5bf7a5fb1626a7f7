"""Formulas and rules that are allowed, but are seldom what was meant. These only warn."""

from collections.abc import Collection, Iterator

from affray_combat.content.areas import AreaDef
from affray_combat.content.checks.walk import Parts
from affray_combat.content.combat import IMMUNE
from affray_combat.content.effects import EffectDef, Trigger
from affray_combat.content.formulas.fields import formulas_in
from affray_combat.content.formulas.translation import Use, parse
from affray_combat.content.formulas.vocabulary import ENTITIES, METHODS, VITALS
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Path, Problem, Problems
from affray_combat.content.skills import Hold, SkillDef
from affray_combat.content.tables import position


def warnings(parts: Parts) -> Problems:
    """For a pack that has passed its checks."""
    if parts.has_formulas or parts.pack.combat.outcomes:
        for check in (_attributes, _quoted_numbers, _rules, _outcomes, _triggers, _passives):
            yield from check(parts)
        yield from _too_early(parts)
        yield from _revivals(parts.pack)


def _uses(model: object) -> Iterator[tuple[Path, Use]]:
    """The names in a model's own formulas. Not for an archetype, whose names are bare."""
    for place, gives, text in formulas_in(model):
        yield from ((place, use) for use in parse(text, gives).uses)


def _reading(path: Path, model: object, names: Collection[str], message: str) -> Problems:
    """The first place where a model reads one of these names of the action."""
    for place, (kind, name, column) in _uses(model):
        if kind == "action" and name in names:
            yield Problem((*path, *place), f"column {column}: `{name}` {message}")
            return


def _attributes(parts: Parts) -> Problems:
    pack = parts.pack
    rules = (pack.combat, *pack.combat.outcomes)
    crits = any(use.name == "crit_chance" for rule in rules for _, use in _uses(rule))
    for name, archetype in pack.archetypes.items():
        for attribute in pack.base_attributes.faulty(name):
            message = "divides by zero or overflows, with the archetype's own numbers"
            yield Problem(("archetypes", name, "attributes", attribute), message)
        if pack.combat.outcomes and not crits and archetype.attributes.get("crit_chance"):
            message = "does nothing, since `combat.outcomes` replace its roll and none reads it"
            yield Problem(("archetypes", name, "attributes", "crit_chance"), message)


def _quoted_numbers(parts: Parts) -> Problems:
    for path, model in parts.models:
        for place, _, text in formulas_in(model):
            scaled = place[0] in ("amount", "damage") and hasattr(model, "power_scale")
            if scaled and "power_scale" not in model.model_fields_set and position(text):
                message = "in quotes it is a formula, to which no attack power is added"
                yield Problem((*path, *place), message)


def _rules(parts: Parts) -> Problems:
    combat = parts.pack.combat
    reading = {place for place, use in _uses(combat) if use[:2] == ("action", "amount")}
    for place, _, _ in formulas_in(combat):
        if place not in reading:
            message = "never reads `amount`: its result replaces that, so write `amount * (...)`"
            yield Problem(("combat", *place), message)


def _outcomes(parts: Parts) -> Problems:
    named = {name for _, trigger in parts.each(Trigger) for name in trigger.outcomes}
    texts = [text for _, model in parts.models for _, _, text in formulas_in(model)]
    for index, outcome in enumerate(parts.pack.combat.outcomes):
        path, amount = ("combat", "outcomes", index), outcome.amount
        quoted = (f"'{outcome.id}'", f'"{outcome.id}"')
        mentioned = outcome.id in named or any(each in text for text in texts for each in quoted)
        if not isinstance(amount, str) and 0 < amount < 1:
            message = f"is the damage itself, not a share of it; write `amount * {amount:g}`"
            yield Problem((*path, "amount"), message)
        elif amount == "amount" and not (outcome.avoids or mentioned):
            yield Problem(path, "changes nothing; give it an `amount`, or `avoids: true`")


def _triggers(parts: Parts) -> Problems:
    harmless = {IMMUNE, *(each.id for each in parts.pack.combat.outcomes if each.avoids)}
    for path, trigger in parts.each(Trigger):
        for place, (kind, name, column) in () if trigger.outcomes else _uses(trigger):
            if kind == "outcome" and name in harmless:
                message = f"{name!r} sets off only a trigger that lists it under `outcomes`"
                yield Problem((*path, *place), f"column {column}: {message}")


def _passives(parts: Parts) -> Problems:
    pack = parts.pack
    fleeting = {*VITALS, *METHODS, *pack.gauges}
    for name in sorted({name for each in pack.archetypes.values() for name in each.passives}):
        effect = pack.effects[name]
        if effect.snapshot:
            message = "a passive is applied before a character has its level and gear"
            yield Problem(("effects", name, "snapshot"), message)
        for index, modifier in enumerate(effect.modifiers):
            for place, (kind, read, column) in _uses(modifier):
                if kind in ENTITIES and read in fleeting:
                    message = (
                        f"column {column}: a modifier doesn't follow `{kind}.{read}` as it changes;"
                        " apply it from an `on_tick`, or read that in the damage's formula"
                    )
                    yield Problem(("effects", name, "modifiers", index, *place), message)
                    break


def _too_early(parts: Parts) -> Problems:
    """The other owners of steps, such as a swing or a talent, run them after a hit of their own."""
    for path, owner, steps in parts.step_lists:
        if not isinstance(owner, SkillDef | Hold | EffectDef | AreaDef):
            continue
        before = owner.hold.steps if isinstance(owner, SkillDef) and owner.hold else ()
        hit = any(step.do == "damage" or step.runs_plugin for step in before)
        for index, step in enumerate(steps):
            if not hit:
                message = "is about an earlier `damage` step of this list, and there is none"
                yield from _reading((*path, index), step, ("landed", "outcome"), message)
            if isinstance(owner, Hold):
                yield from _reading((*path, index), step, ("held_ms",), "is 0 at the press")
            hit = hit or step.do == "damage" or step.runs_plugin


def _revivals(pack: Pack) -> Problems:
    for name, skill in pack.skills.items():
        picked = False
        for index, step in enumerate(skill.steps):
            if step.do == "damage" or step.takes_ms:  # Somebody may have died since.
                break
            if step.do == "revive" and (not skill.aim.dead or (picked and "picked" in step.roles)):
                message = "finds only the living; act on the target of a skill with `aim.dead`"
                yield Problem(("skills", name, "steps", index), message)
            picked = picked or step.picks
