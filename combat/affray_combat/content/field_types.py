"""What a path in an entry can hold, from the models. Sheets and inheritance both go by it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Final, Literal, Union, get_args, get_origin

from pydantic import JsonValue, TypeAdapter
from pydantic.fields import FieldInfo

from affray_combat.content.base import Flag, Id, Number
from affray_combat.content.formulas.fields import MEDIA_TYPE
from affray_combat.content.model_fields import fields_of, is_model
from affray_combat.content.names import Names
from affray_combat.content.pack import SECTIONS, Pack
from affray_combat.content.steps import KINDS
from affray_combat.content.tables import Table

_ID_PATTERN: Final = r"^[\w\-]+$"
_INHERITANCE: Final = {"extends": Id, "abstract": Flag}


class FieldType:
    """All that a field may hold: in a step, what the field of that name holds in any kind."""

    def __init__(
        self,
        hints: Iterable[Any],
        name: str = "",
        is_entry: bool = False,
        names: Iterable[str] = (),
    ) -> None:
        self._is_entry = is_entry
        self.percent = name.endswith("_percent")
        """It counts in percent, so 30% is 30."""
        self._annotations = list(hints)
        marks = (mark for hint in self._annotations for mark in getattr(hint, "__metadata__", ()))
        self.names = (*names, *(it.kind for it in marks if isinstance(it, Names) and not it.keys))
        """The kinds of entry that its text, its items or its mapping's values may name."""
        found = [each for hint in self._annotations for each in _alternatives(hint, ())]
        self._hints = hints = [hint for hint, _ in found]
        texts = [marks for hint, marks in found if hint is str]
        self.free = Any in hints or JsonValue in hints
        """Any JSON, as in `data`."""
        self.null = self.free or NoneType in hints
        self.flag = bool in hints
        self.number = float in hints or int in hints
        self.whole = self.number and float not in hints
        """Its numbers are all whole."""
        self.text = bool(texts)
        self.id = self.text and all(map(_is_id, texts))
        """Its text is always an id."""
        self.formula = any(map(_is_formula, texts))
        self.words: tuple[str, ...] = tuple(
            dict.fromkeys(word for args in self._arguments(Literal) for word in args)
        )
        self._models = list(dict.fromkeys(filter(is_model, hints)))

    @cached_property
    def fields(self) -> dict[str, "FieldType"]:
        hints: dict[str, list[Any]] = {}
        for model in self._models:
            for name, field in fields_of(model).items():
                hints.setdefault(name, []).append(field.hint)
        if self._is_entry:
            hints |= {name: [hint] for name, hint in _INHERITANCE.items()}
        return {name: FieldType(each, name) for name, each in hints.items()}

    @cached_property
    def tag(self) -> str | None:
        """The field that says which of several kinds a mapping is."""
        tags = (name for name in ("do", "kind") if name in self.fields)
        return next(tags, None) if len(self._models) > 1 else None

    @cached_property
    def item(self) -> "FieldType | None":
        """What it holds if it is a list."""
        hints = [hint for args in self._arguments(tuple) for hint in args if hint is not ...]
        return FieldType(hints, names=self.names) if hints else None

    @cached_property
    def member(self) -> "FieldType | None":
        """What it holds if it is a mapping whose keys are the designer's."""
        hints = [args[1] for args in self._arguments(dict)]
        hints += [Number for model in self._models if model is Table]
        return FieldType(hints, names=self.names) if hints else None

    @cached_property
    def is_nested(self) -> bool:
        return bool(self.free or self._models or self.item or self.member)

    @cached_property
    def holds_json(self) -> bool:
        """It is `free`, or a mapping of that: `data` and `params`."""
        return (self.member or self).free

    @cached_property
    def is_text(self) -> bool:
        """So a number that is written here is text too."""
        return self.text and not (self.number or self.free)

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        """For an item of a list."""
        return TypeAdapter(reduce(or_, self._annotations) if self._annotations else Any)

    def child(self, key: str | int) -> "FieldType | None":
        """A list's position may be given as text."""
        if self.free:
            return self
        if self.item and (isinstance(key, int) or key.isdecimal()):
            return self.item
        return self.fields.get(str(key)) or self.member

    def at(self, key: object) -> "FieldType":
        """Like `child`, for unchecked data: a key that is no field has a type with no traits."""
        return self.child(str(key)) or _UNKNOWN

    def refuses(self, key: object) -> bool:
        return self is not _UNKNOWN and self.at(key) is _UNKNOWN

    def merges(self, base: object, own: dict[str, Any]) -> bool:
        """Whether a mapping adds to `base`. A step or a shape of another kind replaces it."""
        if not isinstance(base, dict):
            return False
        return self.tag not in own or self.tag not in base or own[self.tag] == base[self.tag]

    def _arguments(self, origin: Any) -> list[tuple[Any, ...]]:
        return [get_args(hint) for hint in self._hints if get_origin(hint) is origin]


@cache
def entry_type(section: str) -> FieldType:
    return FieldType([SECTIONS[section]], is_entry=True)


def field_type(section: str, path: Iterable[str | int]) -> FieldType | None:
    """`path` starts below the entry. None if it leads nowhere."""
    return _below(entry_type(section), path)


def pack_field_type(path: Sequence[str | int]) -> FieldType | None:
    """Likewise for a path from the top of a pack."""
    if len(path) > 1 and path[0] in SECTIONS:
        return field_type(str(path[0]), path[2:])
    return _below(_pack_type(), path)


@cache
def _pack_type() -> FieldType:
    return FieldType([Pack])


def _below(found: FieldType, path: Iterable[str | int]) -> FieldType | None:
    for key in path:
        if (below := found.child(key)) is None:
            return None
        found = below
    return found


def _alternatives(hint: Any, marks: tuple[Any, ...]) -> Iterator[tuple[Any, tuple[Any, ...]]]:
    """The members of a union, each with the marks of the `Annotated`s around it."""
    origin = get_origin(hint)
    if origin is Annotated:
        yield from _alternatives(hint.__origin__, marks + hint.__metadata__)
    elif origin in (Union, UnionType):
        for member in get_args(hint):
            yield from _alternatives(member, marks)
    elif hint is object:  # `AnyStep`
        yield from ((kind, ()) for kind in KINDS.values())
    else:
        yield hint, tuple(mark for mark in marks if isinstance(mark, FieldInfo))


def _is_id(marks: tuple[FieldInfo, ...]) -> bool:
    rules = (rule for mark in marks for rule in mark.metadata)
    return any(getattr(rule, "pattern", None) == _ID_PATTERN for rule in rules)


def _is_formula(marks: tuple[FieldInfo, ...]) -> bool:
    return any(MEDIA_TYPE in str(mark.json_schema_extra) for mark in marks)


_UNKNOWN: Final = FieldType(())
