"""Writes the reference page from the models: `python -m affray_combat.content.manual FILE`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

from affray_combat.content.attributes import BUILT_IN, RESISTANCE
from affray_combat.content.base import MAX_METRES, MAX_MS, MAX_QUANTITY
from affray_combat.content.formats import ADDED_ATTRIBUTES
from affray_combat.content.formulas.fields import MEDIA_TYPE
from affray_combat.content.partial_schema import KEYWORD_SCHEMAS
from affray_combat.content.schema import typed_schema

Schema = dict[str, Any]

_INTRODUCTION: Final = f"""\
# Content reference

This page lists every field of a pack. [Write a pack](../how-to/write-a-pack.md) explains its files,
[Pack checks](pack-checks.md) says what is refused, and the [tutorial](../tutorials/first-skill.md) adds a skill.

Units are metres, milliseconds and degrees. An id is up to 64 letters, digits, `_` and `-`. Where no upper bound is
given, it is {MAX_MS // 86_400_000} days for a time, {MAX_METRES:,} for a length or count, and {MAX_QUANTITY:g} for the rest.

To write this page again from the models, run `python -m affray_combat.content.manual docs/reference/content.md`.
"""  # noqa: E501
_FAR_BOUNDS: Final = (MAX_MS, MAX_METRES, MAX_QUANTITY, -MAX_QUANTITY)
_UNIONS: Final = {"do": "Step", "kind": "Shape"}
_WORDS: Final = {"integer": "whole number", "number": "number", "boolean": "true or false"}


def render() -> str:
    schema = typed_schema()
    models: dict[str, Schema] = schema.pop("$defs")
    for model in (schema, *models.values()):
        for field in model.get("properties", {}).values():
            # Pydantic leaves out a field's description if its model has the same one.
            if "$ref" in field and "description" not in field:
                field["description"] = models[_name(field)]["description"]
    unions: dict[str, list[str]] = {}
    plain: list[str] = []
    _gather(schema, models, plain, unions)
    lines = [_INTRODUCTION, "## Sections\n", *_table(schema), *_keywords()]
    lines.append("## Built-in attributes\n")
    lines += _attributes()
    for name in plain:
        lines += [f"## {_title(name)}\n", *_describe(models[name])]
    for key, members in unions.items():
        lines.append(f"## {_UNIONS.get(key, key)}\n\nIts `{key}` says which of these it is.\n")
        for name in members:
            tags = ", ".join(_choices(models[name]["properties"][key]))
            lines += [f"### {tags}\n", *_describe(models[name], skip=key)]
    return "\n".join(lines)


def _gather(
    node: Any, models: dict[str, Schema], plain: list[str], unions: dict[str, list[str]]
) -> None:
    """List the models in the order that a reader meets them."""
    if isinstance(node, list):
        for item in node:
            _gather(item, models, plain, unions)
    elif isinstance(node, dict):
        if "discriminator" in node:
            found, into = (
                node["oneOf"],
                unions.setdefault(node["discriminator"]["propertyName"], []),
            )
        elif "$ref" in node:
            found, into = [node], plain
        else:
            _gather(list(node.values()), models, plain, unions)
            return
        for name in map(_name, found):
            if name not in into and "properties" in models[name]:
                into.append(name)
                _gather(models[name], models, plain, unions)


def _name(reference: Schema) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _title(name: str) -> str:
    words = "".join(f" {c}" if c.isupper() else c for c in name.removesuffix("Def"))
    return words.strip().capitalize()


def _link(title: str) -> str:
    return f"[{title.lower()}](#{title.lower().replace(' ', '-')})"


def _describe(model: Schema, skip: str = "") -> Iterator[str]:
    if "description" in model:
        yield model["description"] + "\n"
    yield from _table(model, skip)


def _table(model: Schema, skip: str = "") -> Iterator[str]:
    if not model["properties"]:
        return
    yield "| Field | Type | Default | Meaning |\n|---|---|---|---|"
    required = model.get("required", ())
    for name, field in sorted(model["properties"].items(), key=lambda it: it[0] not in required):
        if name != skip:
            default = "required" if name in required else _default(field.get("default"))
            meaning = " ".join(field["description"].split())
            yield f"| `{name}` | {_type(field)} | {default} | {meaning} |"
    yield ""


def _default(value: Any) -> str:
    if value is None or value in ([], "") or isinstance(value, dict):
        return ""
    if isinstance(value, float):
        return f"`{value:g}`"
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"


def _choices(field: Schema) -> list[str]:
    return [f"`{choice}`" for choice in field.get("enum") or [field["const"]]]


def _type(field: Schema) -> str:
    if "$ref" in field:
        return _link(_title(_name(field)))
    if "discriminator" in field:
        key = field["discriminator"]["propertyName"]
        return _link(_UNIONS.get(key, key))
    if "anyOf" in field:
        return " or ".join(_type(each) for each in field["anyOf"] if each.get("type") != "null")
    if "enum" in field or "const" in field:
        return ", ".join(_choices(field))
    kind = field["type"]
    if "prefixItems" in field:
        return f"list of {len(field['prefixItems'])}, each a {_type(field['prefixItems'][0])}"
    if kind == "array":
        most = f" (up to {field['maxItems']:,})" if "maxItems" in field else ""
        return f"list{most} of {_type(field['items'])}"
    if kind == "object":
        by_id = field.get("patternProperties")
        return f"{_type(*by_id.values())} by id" if by_id else "mapping"
    if kind == "string":
        if field.get("contentMediaType") == MEDIA_TYPE:
            return "[formula](formulas.md)"
        return "id" if "pattern" in field else "text"
    signs = {"minimum": "≥", "exclusiveMinimum": ">", "maximum": "≤"}
    bounds = [
        f"{sign} {field[key]:,g}"
        for key, sign in signs.items()
        if key in field and field[key] not in _FAR_BOUNDS
    ]
    return " ".join([_WORDS[kind], ", ".join(bounds)]).strip()


def _keywords() -> Iterator[str]:
    yield "An entry of any section can also have these. See [Templates](../how-to/templates.md).\n"
    yield "| Field | Type | Default | Meaning |\n|---|---|---|---|"
    for name, columns in (("extends", "id | "), ("abstract", "true or false | `false`")):
        yield f"| `{name}` | {columns} | {KEYWORD_SCHEMAS[name]['description']} |"
    yield ""


def _attributes() -> Iterator[str]:
    yield "| Attribute | Default | Least | Most | Public | Meaning |\n|---|---|---|---|---|---|"
    for name, spec in (BUILT_IN | ADDED_ATTRIBUTES | {"SCHOOL_resistance": RESISTANCE}).items():
        numbers = " | ".join(f"{number:g}" for number in (spec.default, spec.min, spec.max))
        floor = f". Its `floor` is {spec.floor:g}" if spec.floor else ""
        public = "yes" if spec.public else ""
        yield f"| `{name}` | {numbers} | {public} | {spec.description}{floor} |"
    yield ""


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python -m affray_combat.content.manual FILE")
    Path(sys.argv[1]).write_text(render(), encoding="utf-8", newline="\n")
