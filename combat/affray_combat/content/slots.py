"""What a place in an entry holds, as far as inheritance cares."""

from dataclasses import dataclass
from functools import cache, cached_property, reduce
from operator import or_
from typing import Any

from pydantic import TypeAdapter

from affray_combat.content.field_types import FieldType, entry_type


@dataclass(frozen=True)
class Slot:
    """Unchecked data may have a key that is no field. Its slot has no `type`."""

    type: FieldType | None

    @cached_property
    def is_free(self) -> bool:
        """Whether it is free-form JSON, or a mapping of that: `data` and `params`."""
        return bool(self.type and (self.type.member or self.type).free)

    @cached_property
    def is_text(self) -> bool:
        return bool(self.type and self.type.text and not (self.type.number or self.type.free))

    @cached_property
    def is_list(self) -> bool:
        return bool(self.type and self.type.item)

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        """For an item of a list."""
        return TypeAdapter(reduce(or_, self.type.annotations) if self.type else Any)

    def merges(self, base: object, own: dict[str, Any]) -> bool:
        """Whether a mapping adds to `base`. A step or a shape of another kind replaces it."""
        if not isinstance(base, dict):
            return False
        tag = self.type.tag if self.type else None
        return tag not in own or tag not in base or own[tag] == base[tag]

    def refuses(self, key: object) -> bool:
        return self.type is not None and self.child(key).type is None

    def child(self, key: object) -> "Slot":
        """The place of a member or an item."""
        return _slot(self.type and self.type.child(str(key)))


def entry_slot(section: str) -> Slot:
    return _slot(entry_type(section))


_slot = cache(Slot)
