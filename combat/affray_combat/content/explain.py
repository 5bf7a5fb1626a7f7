"""Pydantic's errors in a designer's words, for any model.

An error's location mixes the user's keys with the names of union members. Following it through
the model's schema tells them apart, and finds the names that were allowed at that place.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, ValidationError

from affray_combat.content.formulas.fields import MEDIA_TYPE
from affray_combat.content.problems import Path, Problem, suggest

_Schema = Mapping[str, Any]

_KINDS = {
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "a whole number"),
    **dict.fromkeys(("float_type", "float_parsing"), "a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "true or false"),
    **dict.fromkeys(("list_type", "tuple_type", "set_type", "frozen_set_type"), "a list"),
    **dict.fromkeys(
        ("dict_type", "model_type", "model_attributes_type", "dataclass_type"), "a mapping"
    ),
    "string_type": "text",
    "finite_number": "a finite number",
}
_RULES = {
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be less than {lt}",
    "less_than_equal": "must be at most {le}",
    "string_too_short": "must have {min_length} or more characters",
    "string_too_long": "must have {max_length} or fewer characters",
    "string_pattern_mismatch": "must match {pattern}",
}
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_ANY = {"type": "any"}
_UNKNOWN = ("extra_forbidden", "unexpected_keyword_argument")
_MISSING = ("missing", "missing_argument")


@dataclass(frozen=True)
class _Place:
    """Where a location leads. `union` is the path of the outermost union without a tag."""

    path: Path = ()
    schema: _Schema | None = None
    siblings: tuple[str, ...] = ()
    union: Path | None = None


def explain(model: type[BaseModel], error: ValidationError, top: str = "field") -> list[Problem]:
    """One problem for each mistake. `top` is the word for the model's own fields."""
    definitions: dict[str, _Schema] = {}
    found = [
        (_follow(model.__pydantic_core_schema__, each["loc"], _Place(), definitions), each)
        for each in error.errors(include_url=False)
    ]
    # A value that has the form of one member of a union is judged by that member alone.
    entered = {
        place.union for place, each in found if place.path != place.union or not _kind(place, each)
    }
    misspelt = {
        (*place.path[:-1], name)
        for place, each in found
        if each["type"] in _UNKNOWN
        if (hint := suggest(str(place.path[-1]), place.siblings))
        for name in place.siblings
        if repr(name) in hint
    }
    wanted = defaultdict[Path, list[str]](list)
    for place, each in found:
        if kind := _kind(place, each):
            wanted[place.path].append(kind)
    problems: dict[tuple[Path, str], None] = {}
    for place, each in found:
        kind = _kind(place, each)
        if kind and place.path == place.union:
            if place.union not in entered:
                problems[place.path, _must_be(wanted[place.path], each["input"])] = None
        elif not (each["type"] in _MISSING and place.path in misspelt):
            problems[_describe(place, each, top)] = None
    # Pydantic counts only the valid items of a list, so a bad item also makes it "too short".
    inner = {path[:length] for path, _ in problems for length in range(len(path))}
    return [
        Problem(path, message)
        for path, message in problems
        if not (path in inner and message.startswith("needs at least"))
    ]


def _describe(place: _Place, error: Mapping[str, Any], top: str) -> tuple[Path, str]:
    path, code, value = place.path, error["type"], error["input"]
    context = {key: _tidy(each) for key, each in error.get("ctx", {}).items()}
    if code in _UNKNOWN:
        return path, _unknown(top if len(path) == 1 else "field", path[-1], place.siblings)
    if code in _MISSING:
        return path, "is required"
    if code in ("union_tag_invalid", "union_tag_not_found"):
        return _describe_tag(place, value, context.get("tag"))
    if code in ("literal_error", "enum") and (choices := _choices(place)):
        return path, _unknown("value", value, choices)
    if kind := _kind(place, error):
        return path, _must_be([kind], value)
    if code == "string_pattern_mismatch" and context["pattern"] == r"^[\w\-]+$":
        return path, f"a name can hold only letters, digits, '_' and '-', not {_show(value)}"
    if code in _RULES:
        return path, f"{_RULES[code].format(**context)}, not {_show(value)}"
    if code == "too_short":
        return path, f"needs at least {context['min_length']} in it"
    if code == "too_long":
        return path, f"can have at most {context['max_length']} in it"
    if code in ("value_error", "assertion_error"):
        return path, str(context["error"])
    return path, error["msg"].replace("Input should", "must")


def _describe_tag(place: _Place, value: Any, tag: str | None) -> tuple[Path, str]:
    key, kinds = (place.schema or {}).get("discriminator"), _choices(place)
    if not isinstance(value, dict):
        return place.path, _must_be(["a mapping"], value)
    if not isinstance(key, str):
        # The kind is told by a key, as in `{damage: 10}`.
        written = tag or next(iter(value), "")
        return place.path, _unknown("kind", written, kinds)
    if key in value:
        return (*place.path, key), _unknown("kind", value[key], kinds)
    for written in value:
        if value[written] in kinds and suggest(written, [key]):
            return (*place.path, written), _unknown("field", written, [key])
    return (*place.path, key), f"is required: one of {', '.join(kinds)}"


def _unknown(what: str, name: Any, known: Iterable[str]) -> str:
    known = list(known)
    if what == "field" and str(name).count(")") > str(name).count("("):
        return f"a comma has cut a formula short, before {_show(name)}; put the formula in quotes"
    hint = suggest(str(name), known) or (f"; expected one of {', '.join(known)}" if known else "")
    return f"unknown {what} {_show(name)}{hint}"


def _must_be(kinds: Iterable[str], value: Any) -> str:
    kinds = list(dict.fromkeys(kinds))
    hint = ""
    if kinds in (["text"], ["a formula"]) and isinstance(value, int | float):
        hint = "; put it in quotes"
    elif value is None:
        hint = "; give a value or leave the field out"
    elif isinstance(value, str) and "number" in kinds[0] and _NUMBER.fullmatch(value):
        hint = "; remove the quotes"
    return f"must be {' or '.join(kinds)}, not {_show(value)}{hint}"


def _kind(place: _Place, error: Mapping[str, Any]) -> str | None:
    """What the value had to be, if the error is that it has the wrong type altogether."""
    if error["type"] in ("literal_error", "enum") and not isinstance(error["input"], str):
        return " or ".join(map(repr, _choices(place))) or None
    if error["type"] == "string_type" and MEDIA_TYPE in str((place.schema or {}).get("metadata")):
        return "a formula"
    return _KINDS.get(error["type"])


def _choices(place: _Place) -> list[str]:
    schema = place.schema or {}
    found = schema.get("expected") or schema.get("members") or schema.get("choices") or ()
    return [str(getattr(choice, "value", choice)) for choice in found]


def _show(value: Any) -> str:
    if isinstance(value, dict):
        return "a mapping"
    if isinstance(value, list | tuple):
        return "a list"
    text = repr(value) if isinstance(value, str) else json.dumps(value, default=str)
    return text if len(text) <= 70 else f"{text[:67]}..."


def _tidy(bound: Any) -> Any:
    return int(bound) if isinstance(bound, float) and bound.is_integer() else bound


def _follow(
    schema: _Schema, location: Path, place: _Place, definitions: dict[str, _Schema]
) -> _Place:
    """Walk `location` down from `schema`. The place has no schema if the walk lost its way."""
    schema = _unwrap(schema, definitions)
    if not location:
        return replace(place, schema=schema)
    step, rest, kind = location[0], location[1:], schema["type"]
    below = _Place((*place.path, step), union=place.union)
    if kind == "tagged-union" and step in schema["choices"]:
        return _follow(schema["choices"][step], rest, place, definitions)
    if kind == "union":
        place = replace(place, union=place.path if place.union is None else place.union)
        members = [each[0] if isinstance(each, tuple) else each for each in schema["choices"]]
        members.sort(key=lambda member: not _is_called(_unwrap(member, definitions), str(step)))
        places = [_follow(member, rest, place, definitions) for member in members]
        return next((each for each in places if each.schema is not None), places[0])
    if "fields" in schema:
        fields = schema["fields"]
        pairs = fields.items() if isinstance(fields, dict) else [(f["name"], f) for f in fields]
        by_name = {field.get("validation_alias", name): field for name, field in pairs}
        if step not in by_name:
            return replace(below, schema=schema, siblings=tuple(by_name))
        return _follow(by_name[step], rest, below, definitions)
    if kind == "dict":
        if rest == ("[key]",):
            return _follow(schema.get("keys_schema", _ANY), (), below, definitions)
        return _follow(schema.get("values_schema", _ANY), rest, below, definitions)
    if isinstance(step, int) and (items := schema.get("items_schema")):
        item = items[min(step, len(items) - 1)] if isinstance(items, list) else items
        return _follow(item, rest, below, definitions)
    return replace(below, path=(*place.path, *location))


def _is_called(schema: _Schema, label: str) -> bool:
    return any(
        name and name in label
        for name in (schema["type"], schema.get("model_name"), schema.get("dataclass_name"))
    )


def _unwrap(schema: _Schema, definitions: dict[str, _Schema]) -> _Schema:
    """Skip defaults, validators, references and all else that adds nothing to a location."""
    while True:
        definitions.update({each["ref"]: each for each in schema.get("definitions", ())})
        if schema["type"] == "definition-ref":
            schema = definitions[schema["schema_ref"]]
        elif inner := schema.get("schema") or schema.get("json_schema") or schema.get("lax_schema"):
            schema = inner
        else:
            return schema
