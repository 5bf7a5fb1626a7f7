"""Equality of plain data, as JSON means it."""

from typing import Any

import msgspec


def same(one: Any, two: Any) -> bool:
    """Like `==`, but true is not 1."""
    return one is two or (one == two and _has_same_flags(one, two))


def _has_same_flags(one: Any, two: Any) -> bool:
    if not isinstance(one, dict | list):
        return isinstance(one, bool) == isinstance(two, bool)
    try:
        if msgspec.json.encode(one) == msgspec.json.encode(two):
            return True  # Nearly always, and far sooner than a walk.
    except (TypeError, ValueError):
        pass
    pairs = ((one[key], two[key]) for key in (one if isinstance(one, dict) else range(len(one))))
    return all(a is b or _has_same_flags(a, b) for a, b in pairs)
