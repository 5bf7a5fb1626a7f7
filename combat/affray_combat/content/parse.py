"""Plain data to a checked `Pack`, or to the list of all that is wrong with it."""

import json
from collections.abc import Iterable
from functools import cache
from typing import TypeVar

import msgspec
from pydantic import BaseModel, TypeAdapter, ValidationError

from affray_combat.content.checks.walk import Parts
from affray_combat.content.cleaning import clean
from affray_combat.content.explain import explain
from affray_combat.content.inheritance_record import Inheritance
from affray_combat.content.origins import at_origins
from affray_combat.content.pack import SECTIONS, Pack
from affray_combat.content.problems import Problem, rationing_suggestions
from affray_combat.content.references import check_references, find_warnings
from affray_combat.content.resolving import Resolution, resolve, without_heirs
from affray_combat.content.round_trip import restore_source

_Model = TypeVar("_Model", bound=BaseModel)
MAX_PROBLEMS_SHOWN = 100
_MANY_BROKEN = 100
"""A template can break thousands of entries. What is left of the pack is then not worth a check."""


class PackError(ValueError):
    """Refused data. Its text has a line for each of the first `problems`, and counts the rest."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        shown = self.problems[:MAX_PROBLEMS_SHOWN]
        # A subclass of `Problem` knows more, such as its file, and says it itself.
        lines = [describe(each) if type(each) is Problem else str(each) for each in shown]
        if more := len(self.problems) - len(shown):
            lines.append(f"and {more:,} more")
        return "\n".join(lines)


def describe(problem: Problem) -> str:
    """One line, such as `skills.bash.steps.0.ms: is required`."""
    field = ".".join(map(str, problem.path))
    return f"{field}: {problem.message}" if field else problem.message


def parse_pack(
    data: object, earlier: Pack | None = None, warnings: list[Problem] | None = None
) -> Pack:
    """Check decoded JSON or YAML, with its references. Raises `PackError`.

    An entry may also be a model from another pack, whose own fields are not checked again.
    Levels that no zone names are left out. `data` is a source, or a `Pack`'s own JSON with any
    edits. What is inherited just as in `earlier` is not worked out again. `warnings` is given
    what is allowed, but may run away or not be what was meant.
    """
    if not isinstance(data, dict):
        return parse_model(Pack, data, top="section")
    source = as_source(data)
    with rationing_suggestions():
        parts = _checked(source, earlier)
    pack = parts.pack
    if warnings is not None:
        warnings += at_origins(source, find_warnings(parts))
    named = {zone.level for zone in pack.zones.values()}
    if pack.levels.keys() <= named:
        return pack
    levels = {path: entry for path, entry in pack.levels.items() if path in named}
    return pack.model_copy(update={"levels": levels})


def _checked(source: dict[str, object], earlier: Pack | None) -> Parts:
    found = resolve(source, earlier)
    problems: list[Problem] = []
    try:
        pack = _parse_entries(found)
    except PackError as error:
        problems = error.problems
    if problems or found.problems or found.unplaced:
        problems += found.unplaced + _references_beside(found, problems)
        raise PackError(found.problems + at_origins(source, problems))
    parts = Parts(pack)
    if problems := check_references(parts):
        raise PackError(at_origins(source, problems))
    return parts


def as_source(data: dict[str, object]) -> dict[str, object]:
    """A source as it is, and a `Pack`'s own JSON as the source that it stands for."""
    rest = {name: value for name, value in data.items() if name != "inheritance"}
    if data.get("inheritance") is None:
        return rest
    problems: list[Problem] = []
    try:
        inheritance = parse_model(Inheritance, data["inheritance"])
    except PackError:
        message = "is not for writing: use `extends`, or send it back as it was read"
        raise PackError([Problem(("inheritance",), message)]) from None
    source = restore_source(rest, inheritance, problems)
    if problems:
        raise PackError(problems)
    return source


def check_fields(source: dict[str, object]) -> None:
    """For part of a source, in which a parent may be missing. Raises `PackError`."""
    parse_model(Pack, without_heirs(source), top="section")


def parse_model(model: type[_Model], data: object, top: str = "field") -> _Model:
    """Check plain data against any model. Raises `PackError`.

    Types are strict, so `true` and `"5"` are not numbers, but `500.0` is a whole number.
    """
    problems: list[Problem] = []
    text = json.dumps(clean(data, (), problems))
    try:
        parsed = model.model_validate_json(text, strict=True)
    except ValidationError as error:
        said = {problem.path for problem in problems}
        problems += [each for each in explain(model, error, top) if each.path not in said]
        raise PackError(problems) from None
    if problems:
        raise PackError(problems)
    return parsed


def _parse_entries(found: Resolution) -> Pack:
    """Like `parse_model`, an entry at a time: other threads wait for as long as one call takes."""
    data = found.data
    parsed: dict[str, dict[str, BaseModel]] = {}
    rest = dict(data)
    for section in SECTIONS:
        if isinstance(entries := data.get(section), dict):
            parsed[section], rest[section] = {}, {}
            for key, entry in entries.items():
                if (model := _parse_entry(section, key, entry)) is None:
                    rest[section][key] = entry  # For `parse_model` to say what is wrong.
                else:
                    parsed[section][key] = model
    inheritance = {"inheritance": found.inheritance} if found.inheritance else {}
    return parse_model(Pack, rest, top="section").model_copy(update=parsed | inheritance)


def _parse_entry(section: str, key: object, entry: object) -> BaseModel | None:
    if isinstance(entry, SECTIONS[section]):
        return entry
    problems: list[Problem] = []
    text = msgspec.json.encode(clean({key: entry}, (section,), problems))
    try:
        [model] = _section_type(section).validate_json(text, strict=True).values()
    except ValidationError:
        return None
    return None if problems else model


@cache
def _section_type(section: str) -> TypeAdapter[dict[str, BaseModel]]:
    return TypeAdapter(Pack.model_fields[section].annotation or dict)


def _references_beside(found: Resolution, problems: list[Problem]) -> list[Problem]:
    """Bad references among the entries that are well formed, so that one run lists both kinds."""
    if any(len(problem.path) < 2 for problem in problems) or len(found.broken) > _MANY_BROKEN:
        return []
    broken = {problem.path[:2] for problem in problems} | found.broken
    rest = {
        section: {key: entry for key, entry in entries.items() if (section, key) not in broken}
        if isinstance(entries, dict)
        else entries
        for section, entries in found.data.items()
    }
    try:
        pack = _parse_entries(Resolution(rest, found.inheritance))
    except PackError:
        return []
    # A reference to an entry that was just left out is no mistake.
    names = {str(key) for _, key in broken}
    return [
        problem
        for problem in check_references(Parts(pack), is_whole=False)
        if names.isdisjoint(problem.message.split("'")[1:-1])
    ]
