"""What a pack keeps of its `extends` and `abstract`, beside the whole entries that rules read.

In memory an entry of it is JSON text, which costs a zone server next to nothing to read or hold,
and which nobody can alter.
"""

import json
from typing import Annotated, Any, Final, Literal

import msgspec
from pydantic import BeforeValidator, Field, PlainSerializer, WithJsonSchema

from affray_combat.content.base import Model

_GROUPS: Final = ("entries", "parents")


def to_text(entry: object) -> str:
    """Raises `ValueError` or `TypeError` for what is not a JSON object."""
    if not isinstance(entry, dict):
        raise ValueError("must be a mapping")
    return json.dumps(entry, ensure_ascii=False, separators=(",", ":"))


def from_text(text: str) -> dict[str, Any]:
    return msgspec.json.decode(text, type=dict[str, Any])


_Text = Annotated[
    str, BeforeValidator(to_text), PlainSerializer(from_text), WithJsonSchema({"type": "object"})
]


class _Stored(msgspec.Struct, forbid_unknown_fields=True):
    format: Literal[1]
    entries: dict[str, dict[str, msgspec.Raw]]
    parents: dict[str, dict[str, msgspec.Raw]]


class Inheritance(Model):
    """How the entries that use `extends` or `abstract` were written. Send it back as it is."""

    format: Literal[1] = 1
    """The version of this record's format."""
    entries: dict[str, dict[str, _Text]] = Field(default_factory=dict)
    """The own fields of each of them, by section and id."""
    parents: dict[str, dict[str, _Text]] = Field(default_factory=dict)
    """The other entries that they extend, as they were then."""

    def __eq__(self, other: object) -> bool:
        """Unlike its text, an entry has no order of keys."""
        return isinstance(other, Inheritance) and self.model_dump() == other.model_dump()

    __hash__ = None  # type: ignore[assignment]

    def to_json(self) -> bytes:
        groups = {
            group: {
                section: {id: msgspec.Raw(text) for id, text in texts.items()}
                for section, texts in getattr(self, group).items()
            }
            for group in _GROUPS
        }
        return msgspec.json.encode(_Stored(self.format, **groups))

    @classmethod
    def from_json(cls, data: bytes | msgspec.Raw) -> "Inheritance":
        """Read what `to_json` wrote, without decoding its entries."""
        stored = msgspec.json.decode(data, type=_Stored)
        groups: dict[str, Any] = {
            group: {
                section: {id: str(raw, "utf-8") for id, raw in raws.items()}
                for section, raws in getattr(stored, group).items()
            }
            for group in _GROUPS
        }
        return cls.model_construct(format=stored.format, **groups)
