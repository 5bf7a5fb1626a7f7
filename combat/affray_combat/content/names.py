"""Marks the fields that name something. The checks and the simulator find references by these."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from affray_combat.content.model_fields import marked
from affray_combat.content.problems import Path


@dataclass(frozen=True)
class Names:
    """In a field's `Annotated`: its text, its items or its mapping's values name a `kind`.

    With `keys`, a mapping's keys do. With `starts`, a step brings what it names into play.
    """

    kind: str
    keys: bool = False
    starts: bool = False


@cache
def naming_fields(model: type) -> list[tuple[str, Names]]:
    return marked(model, Names)


def names_in(model: Any) -> Iterator[tuple[Path, Names, str]]:
    """Each name in a model's own fields, and where it is in the model."""
    for field, mark in naming_fields(model.__class__):
        value = getattr(model, field)
        if isinstance(value, str):
            yield (field,), mark, value
        elif value:
            for key, name in value.items() if isinstance(value, dict) else enumerate(value):
                yield (field, key), mark, str(key) if mark.keys else name
