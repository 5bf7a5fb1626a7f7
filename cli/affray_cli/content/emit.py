"""Parts of a pack as YAML, as a designer would write them: no defaults, and short things inline."""

import dataclasses
import json
import re
from functools import cache
from typing import Any

from pydantic import BaseModel

from affray_combat.content.model_fields import stored_name
from affray_combat.content.yaml_reader import resolve_scalar

WIDTH = 100

_REQUIRED = object()
_PLAIN = re.compile(r"\w[\w .'/()+%;!-]*(?<! )")
_PLAIN_OUTSIDE_FLOW = re.compile(r"\w[\w .'/()+%;!,?-]*(?<! )")


def fields(value: Any) -> dict[str, Any] | None:
    """All that a model or a mapping has. None for anything else."""
    if isinstance(value, BaseModel):
        own = {stored_name(name): getattr(value, name) for name in type(value).model_fields}
        return own | (value.model_extra or {})
    if dataclasses.is_dataclass(value):
        return {spec.name: getattr(value, spec.name) for spec in dataclasses.fields(value)}
    return value if isinstance(value, dict) else None


def needed(value: Any) -> dict[str, Any]:
    """What a file has to say of a model or a mapping."""
    if isinstance(value, dict):
        return value
    defaults, members = _defaults(value.__class__), fields(value) or {}
    if isinstance(members.get("amount", members.get("damage")), str):
        defaults = defaults | {"power_scale": 0}
    return {name: each for name, each in members.items() if each != defaults.get(name, _REQUIRED)}


@cache
def _defaults(kind: Any) -> dict[str, Any]:
    """A required field has a marker that equals no value."""
    if dataclasses.is_dataclass(kind):
        return {spec.name: spec.default for spec in dataclasses.fields(kind)}
    specs = kind.model_fields.items()
    return {stored_name(name): spec.get_default(call_default_factory=True) for name, spec in specs}


def lean(value: Any) -> Any:
    """Plain data, without the defaults, and with each step's `do` first."""
    if fields(value) is not None:
        members = sorted(needed(value).items(), key=lambda member: member[0] != "do")
        return {key: lean(each) for key, each in members}
    return [lean(each) for each in value] if isinstance(value, list | tuple) else value


def inline(data: Any, *, in_flow: bool = True, quote: str = "") -> str:
    """On one line. `quote` is the style that a text had before."""
    if isinstance(data, dict):
        return "{" + ", ".join(f"{inline(key)}: {inline(each)}" for key, each in data.items()) + "}"
    if isinstance(data, list):
        return "[" + ", ".join(map(inline, data)) + "]"
    if not isinstance(data, str):
        is_whole = isinstance(data, float) and data.is_integer() and abs(data) < 2**53
        return json.dumps(int(data) if is_whole else data)
    if quote == "'" and data.isprintable():
        return "'" + data.replace("'", "''") + "'"
    plain = _PLAIN if in_flow else _PLAIN_OUTSIDE_FLOW
    if quote != '"' and plain.fullmatch(data) and resolve_scalar(data) == data:
        return data
    quoted = json.dumps(data, ensure_ascii=False)
    if quoted.isprintable():
        return quoted
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in quoted)


def after_key(data: Any, column: int, *, spread: bool = False) -> str:
    """What follows the colon of a key at `column`. `spread` puts members on lines of their own."""
    if isinstance(data, str) and _suits_literal(data):
        lines = data.removesuffix("\n").split("\n")
        body = "".join("\n" + (line and " " * (column + 2) + line) for line in lines)
        return (" |" if data.endswith("\n") else " |-") + body
    if _is_inline(data, column + 20, spread):
        return " " + inline(data, in_flow=False)
    return "\n" + " " * (column + 2) + block(data, column + 2)


def after_dash(data: Any, column: int, *, spread: bool = False) -> str:
    """What follows "- ", where the dash is at `column`."""
    if _is_inline(data, column + 2, spread):
        return inline(data, in_flow=False)
    return block(data, column + 2)


def block(data: Any, column: int, *, spread: int = 0) -> str:
    """A mapping or list that starts at `column`. Its values are spread for `spread` levels."""
    indent = "\n" + " " * column
    if isinstance(data, list):
        return indent.join(f"- {after_dash(each, column)}" for each in data)
    lines = []
    for key, each in data.items():
        if spread > 1 and isinstance(each, dict) and each:
            rest = f"{indent}  {block(each, column + 2, spread=spread - 1)}"
        else:
            rest = after_key(each, column, spread=bool(spread))
        lines.append(f"{inline(key)}:{rest}")
    return indent.join(lines)


def _is_inline(data: Any, column: int, spread: bool) -> bool:
    if not data or not isinstance(data, dict | list):
        return True
    if spread or (isinstance(data, list) and any(isinstance(each, dict) for each in data)):
        return False
    text = inline(data)
    return column + len(text) <= WIDTH and "[{" not in text and "\\n" not in text


def _suits_literal(text: str) -> bool:
    lines = text.removesuffix("\n").split("\n")
    is_framed = bool(lines[0][:1].strip()) and bool(lines[-1][-1:].strip())
    return len(lines) > 1 and is_framed and all(line.isprintable() for line in lines)
