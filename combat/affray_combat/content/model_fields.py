"""The fields that a content model declares, whether it is pydantic's or a dataclass."""

from dataclasses import fields, is_dataclass
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar, get_type_hints

from pydantic import BaseModel

Mark = TypeVar("Mark")


class ModelField(NamedTuple):
    attribute: str
    hint: Any
    """With its `Annotated` marks."""


def stored_name(attribute: str) -> str:
    """A field's name in a pack, where `if_` is `if`."""
    return attribute.removesuffix("_")


def is_model(kind: object) -> bool:
    return isinstance(kind, type) and (issubclass(kind, BaseModel) or is_dataclass(kind))


@cache
def fields_of(kind: type) -> dict[str, ModelField]:
    """By their names in a pack. A class that is no model has none."""
    hints: dict[str, Any] = {}
    if issubclass(kind, BaseModel):
        for name, field in kind.model_fields.items():
            hints[name] = Annotated[field.annotation, field, *field.metadata]
    elif is_dataclass(kind):
        declared = get_type_hints(kind, include_extras=True)
        hints = {field.name: declared[field.name] for field in fields(kind)}
    return {stored_name(name): ModelField(name, hint) for name, hint in hints.items()}


def marked(kind: type, mark: type[Mark]) -> list[tuple[str, Mark]]:
    """The attributes whose `Annotated` has a mark of this class, each with that mark."""
    return [
        (attribute, each)
        for attribute, hint in fields_of(kind).values()
        for each in getattr(hint, "__metadata__", ())
        if isinstance(each, mark)
    ]
