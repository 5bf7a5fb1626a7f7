"""What each place in an entry holds, as far as inheritance cares. It is read from the models."""

from dataclasses import dataclass, fields, is_dataclass
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, JsonValue, TypeAdapter

from affray_combat.content.formulas.fields import stored_name
from affray_combat.content.pack import SECTIONS
from affray_combat.content.shapes import Shape
from affray_combat.content.steps import KINDS, AnyStep


@dataclass(frozen=True)
class Slot:
    """A place, by the annotation of its field. One that no field has is `UNKNOWN`."""

    annotation: Any

    @cached_property
    def is_free(self) -> bool:
        """Whether it is free-form JSON, or a mapping of that: `data` and `params`."""
        inner = get_args(self._type)[-1] if get_origin(self._type) is dict else self._type
        return inner in (Any, JsonValue)

    @cached_property
    def is_list(self) -> bool:
        return get_origin(self._type) is tuple

    @cached_property
    def tag(self) -> str | None:
        """For a step or a shape, the field that says which kind it is."""
        return "do" if self._type is AnyStep else "kind" if self._type is Shape else None

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.annotation)

    def merges(self, base: object, own: dict[str, Any]) -> bool:
        """Whether a mapping adds to `base`, and doesn't replace it."""
        if not isinstance(base, dict):
            return False
        tag = self.tag
        return tag not in own or tag not in base or own[tag] == base[tag]

    def refuses(self, key: object, holder: object) -> bool:
        """Whether this is a model's place, and `key` is none of its fields."""
        return bool(self._fields[None]) and self.child(key, holder) is UNKNOWN

    def child(self, key: object, holder: object = None) -> "Slot":
        """The place of a member or an item. `holder` is the value here, which has the `tag`."""
        if self.is_free:
            return self
        if self._member is not None:
            return self._member
        kind = holder.get(self.tag) if self.tag and isinstance(holder, dict) else None
        named = self._fields.get(kind if isinstance(kind, str) else None, self._fields[None])
        return named.get(str(key), UNKNOWN)

    @cached_property
    def _type(self) -> Any:
        found = self.annotation
        while found is not AnyStep and found is not Shape and found is not JsonValue:
            members = [each for each in get_args(found) if each is not NoneType]
            is_optional = get_origin(found) in (Union, UnionType) and len(members) == 1
            if not (is_optional or get_origin(found) is Annotated):
                break
            found = members[0]
        return found

    @cached_property
    def _member(self) -> "Slot | None":
        if get_origin(self._type) is dict:
            return _slot(get_args(self._type)[1])
        return _slot(get_args(self._type)[0]) if self.is_list else None

    @cached_property
    def _fields(self) -> dict[str | None, dict[str, "Slot"]]:
        """By kind. Those of every kind together are under None."""
        if self._type is AnyStep:
            kinds = {name: _fields_of(model) for name, model in KINDS.items()}
        elif self._type is Shape:
            shapes = map(_fields_of, get_args(get_args(Shape)[0]))
            kinds = {get_args(each["kind"].annotation)[0]: each for each in shapes}
        else:
            return {None: _fields_of(self._type)}
        together = {name: slot for each in kinds.values() for name, slot in each.items()}
        return {None: together, **kinds}  # type: ignore[dict-item]


UNKNOWN = Slot(NoneType)
_slots: dict[int, Slot] = {}  # By `id`, since not every annotation has a hash.


def entry_slot(section: str) -> Slot:
    return _slot(SECTIONS[section])


def _slot(annotation: Any) -> Slot:
    return _slots.get(id(annotation)) or _slots.setdefault(id(annotation), Slot(annotation))


@cache
def _fields_of_class(model: type) -> dict[str, Slot]:
    if issubclass(model, BaseModel):
        names = list(model.model_fields)
    else:
        names = [each.name for each in fields(model)] if is_dataclass(model) else []
    hints = get_type_hints(model, include_extras=True) if names else {}
    return {stored_name(name): _slot(hints[name]) for name in names}


def _fields_of(annotation: Any) -> dict[str, Slot]:
    return _fields_of_class(annotation) if isinstance(annotation, type) else {}
