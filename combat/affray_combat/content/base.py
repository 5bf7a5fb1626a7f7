"""What every content model shares. The bounds keep all arithmetic finite and on the wire."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from affray_combat.content.data import Data

MAX_QUANTITY = 1e12
MAX_METRES = 100_000
MAX_NAME = 100
MAX_MS = 30 * 24 * 3600 * 1000


def _digits(value: object) -> object:
    return str(value) if type(value) is int else value


OR_NUMBER = BeforeValidator(_digits)
"""Last in a text's `Annotated`: a whole number stands for its digits, as in `skills: [101]`."""

Id = Annotated[
    str, Field(strict=True, min_length=1, max_length=64, pattern=r"^[\w\-]+$"), OR_NUMBER
]
Label = Annotated[str, Field(strict=True, min_length=1, max_length=64), OR_NUMBER]
Text = Annotated[str, Field(strict=True, max_length=2000)]
Flag = Annotated[bool, Field(strict=True)]
Number = Annotated[float, Field(strict=True, ge=-MAX_QUANTITY, le=MAX_QUANTITY)]
Amount = Annotated[float, Field(strict=True, ge=0, le=MAX_QUANTITY)]
Factor = Annotated[float, Field(strict=True, ge=0, le=1000)]
Distance = Annotated[float, Field(strict=True, ge=0, le=MAX_METRES)]
Coordinate = Annotated[float, Field(strict=True, ge=-MAX_METRES, le=MAX_METRES)]
Length = Annotated[float, Field(strict=True, gt=0, le=MAX_METRES)]
Milliseconds = Annotated[int, Field(strict=True, ge=0, le=MAX_MS)]
Duration = Annotated[int, Field(strict=True, ge=1, le=MAX_MS)]
Period = Annotated[int, Field(strict=True, ge=50, le=MAX_MS)]
Share = Annotated[float, Field(strict=True, ge=0, le=1)]
Ids = Annotated[tuple[Id, ...], Field(max_length=64)]
Count = Annotated[int, Field(strict=True, ge=1, le=100_000)]

CONFIG = ConfigDict(
    extra="forbid",
    frozen=True,
    allow_inf_nan=False,
    use_attribute_docstrings=True,
    serialize_by_alias=True,
)


def sparse(default: Any, **options: Any) -> Any:
    """The default of a field that is left out of a pack's JSON for as long as it has that value.

    Every field added since the first release has one. A pack that doesn't use the field then
    costs no more to store, and older servers can still read it during a rolling update.
    """
    return Field(default, exclude_if=lambda value: bool(value == default), **options)


class Model(BaseModel):
    model_config = CONFIG


class Entry(Model):
    """A thing that a pack names by its id."""

    description: Text = ""
    """A note for designers, or a tooltip for players if `tooltips` lists its section."""
    name: Annotated[str, Field(strict=True, max_length=MAX_NAME), OR_NUMBER] = sparse("")
    """What players and the console call it. References use its id."""


class ClientEntry(Entry):
    """An entry whose id reaches clients."""

    data: Data = sparse({})
    """Your own JSON for every client, such as an icon. No rule reads it."""
