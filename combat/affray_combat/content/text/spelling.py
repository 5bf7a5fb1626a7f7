"""Whether a placeholder could ever be right. It goes by types alone, so no edit changes that."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Final

from affray_combat.content.base import Number
from affray_combat.content.field_types import FieldType
from affray_combat.content.pack import SECTIONS
from affray_combat.content.problems import suggest
from affray_combat.content.skills import SkillDef
from affray_combat.content.steps import KINDS
from affray_combat.content.talents import TalentDef
from affray_combat.content.text.lookup import KIND_FIELDS, NAMED_SECTIONS
from affray_combat.content.text.placeholders import Placeholder, TextError, parse

_RANK: Final = FieldType([Number])
_NAME: Final = FieldType([str])


@lru_cache(16_384)
def mistakes(model: type, description: str) -> tuple[str, ...]:
    """What is wrong with a description, whatever its entry of this class may hold."""
    try:
        parts = dict.fromkeys(parse(description))
    except TextError as error:
        return (str(error),)
    placeholders = (part for part in parts if isinstance(part, Placeholder))
    return tuple(f"`{it.written}`: {said}" for it in placeholders if (said := _mistake(model, it)))


def _mistake(model: type, placeholder: Placeholder) -> str | None:
    found, path = [_type(model)], placeholder.path
    for index, part in enumerate(path):
        holders = found + [each for kind in found for each in _named(kind)]
        found = [each for kind in holders for each in _inside(kind, part)]
        if not found:
            where = f"`{'.'.join(path[:index])}`" if index else "this entry"
            if words := [word for kind in holders for word in _words(kind)]:
                return f"{where} has no {part!r}{suggest(part, words)}"
            is_list = any(kind.item for kind in holders)
            return f"{where} " + ("needs a position" if is_list else "has nothing inside it")
    if any(kind.number or kind.formula or kind.free for kind in found):
        return None
    if any(kind is _NAME or (kind.text and _named(kind)) for kind in found):
        is_formatted = placeholder.conversions or placeholder.decimals is not None
        return "it is a name, and formats are for numbers" if is_formatted else None
    numbers = [name for kind in found for name, each in kind.fields.items() if each.number]
    return "it is not a number" + (f"; it has {', '.join(numbers[:8])}" if numbers else "")


@cache
def _type(model: type) -> FieldType:
    return FieldType([model])


def _named(kind: FieldType) -> list[FieldType]:
    """The entries that a reference may name."""
    sections = (NAMED_SECTIONS[each] for each in kind.names if each in NAMED_SECTIONS)
    return [_type(SECTIONS[each.removeprefix("all_")]) for each in sections]


def _inside(kind: FieldType, part: str) -> Iterator[FieldType]:
    if part == "rank" and kind in (_type(SkillDef), _type(TalentDef)):
        yield _RANK
    elif part == "name" and "description" in kind.fields:
        yield _NAME
    elif child := kind.child(part):
        yield child
    elif item := kind.item:
        if item.tag == "do" and part in KINDS:
            yield _type(KINDS[part])
        elif item.text or any(each.text or part in each.words for each in _kind_fields(item)):
            yield item


def _kind_fields(item: FieldType) -> list[FieldType]:
    return [item.fields[name] for name in KIND_FIELDS if name in item.fields]


def _words(kind: FieldType) -> list[str]:
    """What may follow it in a path."""
    if kind.item:
        return [word for each in _kind_fields(kind.item) for word in each.words]
    return list(kind.fields)
