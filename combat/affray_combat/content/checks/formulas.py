"""Formulas: their syntax, types and names, where each name has a meaning, and cycles."""

from collections.abc import Collection, Iterator
from graphlib import CycleError
from typing import Final

from affray_combat.content import derived
from affray_combat.content.checks.walk import Parts
from affray_combat.content.effects import WITH_AMOUNT
from affray_combat.content.formulas import vocabulary
from affray_combat.content.formulas.fields import formula_fields, formulas_in
from affray_combat.content.formulas.syntax import FormulaError
from affray_combat.content.formulas.translation import UnknownNameError, Use, parse
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Path, Problem, Problems, suggest
from affray_combat.content.skills import SkillDef
from affray_combat.content.tables import MAX_POINTS, position

_OF_AN_ENTITY: Final = (*vocabulary.VITALS, "is_player")
_ENTRY_KINDS: Final = ("effect", "table", "school", "skill", "outcome")
_NOT_IN_A_CONDITION: Final = (*vocabulary.RANDOM, "spent", "held_ms", "landed", "outcome")
_CONDITIONS: Final = (("skills", "condition"), ("archetypes", "interaction", "condition"))


def check(parts: Parts) -> Problems:
    pack = parts.pack
    names = _Names(pack)
    for path, gives, text in _formulas(parts):
        yield from (Problem(path, fault) for fault in _faults(names, path, gives, text))
    for name in pack.archetypes if parts.has_formulas else ():
        yield from _cycles(pack, name)
    for name, table in pack.tables.items():
        yield from _table(("tables", name), list(table.model_extra or ()))


def condition_faults(pack: Pack, skill_id: str, text: str) -> Iterator[str]:
    """What would be wrong with a formula as this skill's `condition`, apart from its tags."""
    return _faults(_Names(pack), ("skills", skill_id, "condition"), vocabulary.TRUTH, text)


def _faults(names: "_Names", path: Path, gives: vocabulary.Type, text: str) -> Iterator[str]:
    try:
        uses = parse(text, gives, bare=_is_attribute(path)).uses
    except UnknownNameError as error:
        yield f"{error}{names.advice(path, error.name)}"
    except FormulaError as error:
        yield str(error)
    else:
        for use in uses:
            if problem := names.problem(path, use):
                yield f"column {use.column}: {problem}"


def tags_used(parts: Parts) -> Iterator[tuple[Path, int, str]]:
    """The tags in formulas, with their columns, which only the whole pack can judge."""
    for path, gives, text in _formulas(parts):
        if "has" in text:
            try:
                uses = parse(text, gives, bare=_is_attribute(path)).uses
            except FormulaError:
                continue
            yield from ((path, use.column, use.name) for use in uses if use.kind == "tag")


def about_a_target(path: Path, text: str | None, advice: str, *, point: bool) -> Problems:
    """For a test that has no target, and so would read 0 for its health, whoever is there."""
    try:
        uses = parse(text, vocabulary.TRUTH).uses if text else ()
    except FormulaError:
        return
    needy = ("behind",) if point else ("behind", "distance")
    for kind, name, column in uses:
        if kind == "target" or (kind == "action" and name in needy):
            yield Problem(path, f"column {column}: there is no target here; {advice}")
            return


def _formulas(parts: Parts) -> Iterator[tuple[Path, vocabulary.Type, str]]:
    for path, model in parts.having(formula_fields) if parts.has_formulas else ():
        for place, gives, text in formulas_in(model):
            yield (*path, *place), gives, text


def _is_attribute(path: Path) -> bool:
    return len(path) == 4 and (path[0], path[2]) == ("archetypes", "attributes")


def _is_condition(path: Path) -> bool:
    return (path[0], *path[2:]) in _CONDITIONS


class _Names:
    """What a formula may name, by where it is."""

    def __init__(self, pack: Pack) -> None:
        self._pack, self._ids = pack, pack.ids
        self._of_an_entity = {*pack.all_attributes, *pack.gauges, *_OF_AN_ENTITY}
        self._of_any_skill: dict[str, set[str]] = {}

    def problem(self, path: Path, use: Use) -> str | None:
        kind, name, _ = use
        if kind == "attribute":
            return _unknown("attribute", name, self._pack.all_attributes)
        if kind in vocabulary.ENTITIES:
            return self._entity_problem(name)
        if kind in _ENTRY_KINDS:
            return None if (kind, name) == ("skill", "") else _unknown(kind, name, self._ids[kind])
        if kind == "random" and _is_attribute(path):
            return f"an attribute can't `{name}`, since it is worked out again at every change"
        word = name if kind in ("random", "action") else kind
        if _is_condition(path) and word in _NOT_IN_A_CONDITION:
            before = "the skill is cast" if path[0] == "skills" else "the interaction"
            return f"a `condition` is tested before {before}, so it can't use `{word}`"
        if kind in vocabulary.FACTS:
            return self._fact_problem(path, kind, name)
        return self._action_problem(path, name) if kind == "action" else None

    def advice(self, path: Path, name: str) -> str:
        """For a bare name that means nothing."""
        if name in self._of_an_entity:
            return f"; write `source.{name}` or `target.{name}`"
        if name in self._facts(path, "values"):
            return f"; write `values.{name}`"
        if any(name in self._ids[kind] for kind in _ENTRY_KINDS):
            return f"; put an id in quotes: '{name}'"
        return suggest(name, vocabulary.OF_THE_ACTION)

    def _entity_problem(self, name: str) -> str | None:
        pack = self._pack
        if name in vocabulary.METHODS:
            return None
        if name in pack.gauges and (name in pack.all_attributes or name in _OF_AN_ENTITY):
            return f"{name!r} is a gauge and something else too; rename the gauge"
        if name in self._of_an_entity:
            return None
        hyphened = [each for each in self._of_an_entity if each.startswith(f"{name}-")]
        if hyphened:
            return f"a formula reads the '-' of {min(hyphened)!r} as a minus; rename it with '_'"
        return _unknown("attribute or gauge", name, self._of_an_entity)

    def _skill(self, path: Path) -> SkillDef | None:
        """The skill that a formula is part of, or that its talent changes."""
        pack, entry = self._pack, str(path[1])
        if path[0] == "talents":
            return pack.skills.get(pack.talents[entry].skill)
        return pack.skills[entry] if path[0] == "skills" else None

    def _facts(self, path: Path, kind: str) -> Collection[str]:
        field = "values" if kind == "values" else "costs"
        if skill := self._skill(path):
            own = {*getattr(skill, field), *(n for r in skill.ranks for n in getattr(r, field))}
            return {*own, *skill.channel.costs} if kind == "spent" and skill.channel else own
        if kind not in self._of_any_skill:  # What a skill starts has the numbers of that skill.
            each = (self._facts(("skills", name), kind) for name in self._pack.skills)
            self._of_any_skill[kind] = set().union(*each)
        return self._of_any_skill[kind]

    def _fact_problem(self, path: Path, kind: str, name: str) -> str | None:
        if name in (known := self._facts(path, kind)):
            return None
        field = "values" if kind == "values" else "costs"
        subject = "the skill has no" if self._skill(path) else "no skill has"
        return f"{subject} {name!r} among its `{field}`{suggest(name, known)}"

    def _action_problem(self, path: Path, name: str) -> str | None:
        if name in ("amount", "school") and not (path[0] == "combat" or self._is_reaction(path)):
            return f"`{name}` is known only in `combat`, and in a trigger on a hit or a heal"
        if name in ("outcome", "landed") and path[0] == "combat" and path[1] != "mitigation":
            return f"in `combat`, `{name}` is known only to `mitigation`"
        if name == "held_ms" and (skill := self._skill(path)) and not skill.hold:
            return "`held_ms` needs a skill with a `hold`"
        return None

    def _is_reaction(self, path: Path) -> bool:
        if len(path) < 4 or (path[0], path[2]) != ("effects", "triggers"):
            return False
        return self._pack.effects[str(path[1])].triggers[int(path[3])].when in WITH_AMOUNT


def _unknown(kind: str, name: str, known: Collection[str]) -> str | None:
    return None if name in known else f"unknown {kind} {name!r}{suggest(name, known)}"


def _cycles(pack: Pack, name: str) -> Problems:
    archetype = pack.archetypes[name]
    try:
        derived.in_order(archetype)
    except CycleError as error:
        ring: list[str] = error.args[1][::-1]  # The sorter lists a cycle backward.
        uses = parse(str(archetype.attributes[ring[0]]), vocabulary.NUMBER, bare=True).uses
        column = next(use.column for use in uses if use[:2] == ("attribute", ring[1]))
        message = f"column {column}: it depends on itself, in a cycle: {' -> '.join(ring)}"
        yield Problem(("archetypes", name, "attributes", ring[0]), message)


def _table(path: Path, keys: list[str]) -> Problems:
    if not 1 <= len(keys) <= MAX_POINTS:
        yield Problem(path, f"needs from 1 to {MAX_POINTS:,} points, as in {{1: 60, 60: 1500}}")
        return
    seen: dict[float, str] = {}
    for key in keys:
        if (x := position(key)) is None:
            yield Problem((*path, key), "a table's keys are numbers, such as levels")
        elif seen.setdefault(x, key) != key:
            yield Problem((*path, key), f"is the same point as {seen[x]}")
