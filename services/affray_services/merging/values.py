"""Comparing plain data, in which a value may be absent."""

import hashlib
import json
from enum import Enum
from typing import Any

from affray_combat.content.equality import same as same


class _Missing(Enum):
    ABSENT = "absent"
    UNKNOWN = "unknown"


ABSENT: Any = _Missing.ABSENT
"""In place of a value that a side doesn't have. None is a value."""
UNKNOWN: Any = _Missing.UNKNOWN
"""As part of a base: any difference here is a conflict."""


def kind_of(value: Any) -> tuple[Any, ...]:
    """Steps and shapes of different kinds have different fields, and can't be mixed."""
    tags = (value.get("do"), value.get("kind")) if isinstance(value, dict) else ()
    return tuple(tag for tag in tags if isinstance(tag, str))


def text_of(value: Any) -> str:
    """Equal for values that are the `same`."""
    return json.dumps(_normal(value), sort_keys=True, default=repr)


def _normal(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _normal(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [_normal(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def fingerprint(*parts: Any) -> str:
    return hashlib.sha256(text_of(parts).encode()).hexdigest()[:16]
