"""The types of the fields that take a formula. The checks find every formula by these marks."""

from collections.abc import Iterator
from dataclasses import dataclass, is_dataclass
from functools import cache
from typing import Annotated, Any, Final

from pydantic import BaseModel, Field

from affray_combat.content.base import Amount, Number
from affray_combat.content.formulas.vocabulary import MAX_LENGTH, NUMBER, TRUTH, Type
from affray_combat.content.model_fields import marked, stored_name
from affray_combat.content.problems import Path

MEDIA_TYPE: Final = "text/x-affray-formula"
"""By this an editor tells a formula from other text in the schema."""


@dataclass(frozen=True)
class Gives:
    """In a field's `Annotated`: its text, or that of its mapping's values, is a formula."""

    type: Type


Formula = Annotated[
    str,
    Field(strict=True, max_length=MAX_LENGTH, json_schema_extra={"contentMediaType": MEDIA_TYPE}),
]
Condition = Annotated[Formula | None, Gives(TRUTH)]
Calculation = Annotated[Formula | None, Gives(NUMBER)]
AmountOrFormula = Annotated[Amount | Formula, Gives(NUMBER)]
NumberOrFormula = Annotated[Number | Formula, Gives(NUMBER)]


@cache
def formula_fields(model: type) -> list[tuple[str, Type]]:
    return [(field, mark.type) for field, mark in marked(model, Gives)]


def formulas_in(model: Any) -> Iterator[tuple[Path, Type, str]]:
    """Each formula in a model's own fields, where it is in the model, and what it must give."""
    for field, gives in formula_fields(model.__class__):
        value = getattr(model, field)
        if isinstance(value, str):
            yield (stored_name(field),), gives, value
        elif isinstance(value, dict):
            yield from (((field, k), gives, v) for k, v in value.items() if isinstance(v, str))


def has_formulas(value: Any) -> bool:
    """At any depth of a model."""
    if isinstance(value, tuple):
        return any(map(has_formulas, value))
    if isinstance(value, dict):
        return any(map(has_formulas, value.values()))
    if isinstance(value, BaseModel) or is_dataclass(value):
        return any(formulas_in(value)) or has_formulas(vars(value))
    return False


def settle_power_scale(model: BaseModel, field: str) -> None:
    """For `model_post_init`. A formula says all that it adds, unless `power_scale` is given."""
    if isinstance(vars(model).get(field), str) and "power_scale" not in model.model_fields_set:
        vars(model)["power_scale"] = 0.0
