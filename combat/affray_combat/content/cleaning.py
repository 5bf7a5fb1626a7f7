"""Decoded YAML or JSON as data that the models can be given."""

import math
from collections.abc import Iterable
from typing import Any

from affray_combat.content.problems import Path, Problem
from affray_combat.content.yaml_reader import MAX_DEPTH


def clean(value: object, path: Path, problems: list[Problem]) -> Any:
    """A copy that JSON can carry. What it can't becomes null, and a problem."""
    if len(path) >= MAX_DEPTH:
        message = f"is nested more than {MAX_DEPTH} levels deep"
    elif isinstance(value, int):
        if abs(value) < 2**63:
            return value
        message = "is too large a number"
    elif value is None or (isinstance(value, str) and _is_unicode(value)):
        return value
    elif isinstance(value, dict):
        if len(path) == 2 and path[0] == "tables":
            value = {str(key) if type(key) in (int, float) else key: value[key] for key in value}
        if _are_text(value):
            return {key: clean(member, (*path, key), problems) for key, member in value.items()}
        message = "has a key that is not valid text"
    elif isinstance(value, list | tuple):
        return [clean(item, (*path, index), problems) for index, item in enumerate(value)]
    elif isinstance(value, float):
        if math.isfinite(value):
            return int(value) if value.is_integer() and abs(value) < 2**53 else value
        message = f"must be a finite number, not {value}"
    else:
        message = "is not valid text, nor a number, list or mapping"
    problems.append(Problem(path, message))
    return None


def _are_text(keys: Iterable[Any]) -> bool:
    try:
        return _is_unicode("".join(keys))
    except TypeError:
        return False


def _is_unicode(text: str) -> bool:
    """An escape can spell half a surrogate pair, which UTF-8 can't hold."""
    return text.isascii() or not any("\ud800" <= character <= "\udfff" for character in text)
