"""`extends` and `abstract`: a pack as designers wrote it, and what an entry gets from another.

That is the *source* form. An entry that inherits or is abstract is plain data with only its own
fields there. Any other is whole, and may be a model. `parse_pack` turns it into a `Pack`.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Final

from pydantic import BaseModel

from affray_combat.content.field_types import FieldType, entry_type
from affray_combat.content.inheritance_record import from_text
from affray_combat.content.pack import SECTIONS, Pack
from affray_combat.content.problems import Path, Problem

MAX_ANCESTORS: Final = 32
KEYWORDS: Final = ("extends", "abstract")
INHERITING: Final = tuple(section for section in SECTIONS if section != "levels")
"""The sections whose entries people write."""

_POSITION: Final = re.compile(r"0|[1-9][0-9]{0,8}")

Data = dict[str, Any]


def source_of(pack: Pack) -> Data:
    """The pack as plain data down to its entries. Those that don't inherit stay models."""
    source = pack.model_dump(mode="json", exclude={*SECTIONS, "inheritance"})
    return source | {section: section_source(pack, section) for section in SECTIONS}


def section_source(pack: Pack, section: str) -> Data:
    """One section of `source_of`. Its templates come first."""
    entries: Data = getattr(pack, section)
    if not (texts := pack.inheritance and pack.inheritance.entries.get(section)):
        return entries
    written = {id: from_text(text) for id, text in texts.items()}
    templates = {id: own for id, own in written.items() if is_abstract(own)}
    return templates | {id: written.get(id, entry) for id, entry in entries.items()}


def entry_source(pack: Pack, section: str, id: str) -> Any:
    """One entry of `source_of`, or None."""
    text = pack.inheritance and pack.inheritance.entries.get(section, {}).get(id)
    return from_text(text) if text else getattr(pack, section).get(id)


def inherits(entry: object) -> bool:
    """Whether an entry of a source has only its own fields: it extends another, or is abstract."""
    return parent_of(entry) is not None or is_abstract(entry)


def is_abstract(entry: object) -> bool:
    return isinstance(entry, dict) and entry.get("abstract") is True


def parent_of(entry: object) -> str | None:
    """An id that is all digits may be written as a number."""
    parent = entry.get("extends") if isinstance(entry, dict) else None
    if type(parent) is float and parent.is_integer():
        parent = int(parent)
    return str(parent) if type(parent) in (str, int) else None


def lineage(entries: Mapping[str, Any], id: str) -> list[str]:
    """An entry and then its ancestors, as far as they exist and don't repeat."""
    found: list[str] = []
    at: str | None = id
    while at is not None and at in entries and at not in found and len(found) <= MAX_ANCESTORS:
        found.append(at)
        at = parent_of(entries[at])
    return found


def writer_of(entries: Mapping[str, Any], id: str, field: str) -> str | None:
    """The entry itself, or else its nearest ancestor, if it has a field of this name."""
    return next((each for each in lineage(entries, id) if field in own_fields(entries[each])), None)


def own_fields(entry: object) -> Data:
    if isinstance(entry, BaseModel):
        return entry.model_dump(mode="json")
    members = entry.items() if isinstance(entry, dict) else ()
    return {key: value for key, value in members if key not in KEYWORDS}


def inherited(source: Mapping[str, Any], section: str, id: str) -> Data:
    """What an entry gets from its ancestors. Fields that none of them sets are left out."""
    return _overlay_all(source[section], lineage(source[section], id)[1:], section)


def resolved(source: Mapping[str, Any], section: str, id: str) -> Data:
    """`inherited`, with the entry's own fields on top. It is not checked."""
    return _overlay_all(source[section], lineage(source[section], id), section)


def overlay(base: Data, own: Data, section: str, problems: list[Problem] | None = None) -> Data:
    """An entry's own fields laid over inherited ones. The result shares parts with both.

    Mappings merge and lists replace, but a step or a shape of another kind replaces too. Null
    takes an inherited value away, except inside free-form JSON. A mapping of positions changes
    those items of a list. A position that can't be used is left out, and goes in `problems`.
    """
    found = [] if problems is None else problems
    laid: Data = _lay(base, own_fields(own), entry_type(section), (), found)
    return laid


def overlay_items(base: list[Any], own: object, kind: FieldType) -> list[Any]:
    """Like `overlay`, for one list. `own` may be a list, positions or neither."""
    laid = _lay(base, own, kind, (), [])
    return laid if isinstance(laid, list) else base


def rescaled(base: Data, own: Data, kind: FieldType) -> Data:
    """`base`, with the default `power_scale` of `own`'s amount in place of that of its own.

    The default is 1 beside a number and 0 beside a formula, and a whole step has it filled in.
    """
    if "power_scale" not in base or "power_scale" not in kind.fields:
        return base
    field = "amount" if "amount" in kind.fields else "damage"
    if base.get(field) is None or own.get(field) is None:
        return base
    had, has = (0.0 if isinstance(side[field], str) else 1.0 for side in (base, own))
    return base | {"power_scale": has} if base["power_scale"] == had else base


def position(key: object) -> int | None:
    """The place in a list that a mapping's key stands for."""
    return int(str(key)) if type(key) in (str, int) and _POSITION.fullmatch(str(key)) else None


def some_of(names: Sequence[str], most: int = 3) -> str:
    """Such as `wolf, boar, bear and 12 more`."""
    shown = list(names) if len(names) <= most else [*names[:most], f"{len(names) - most:,} more"]
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def _overlay_all(entries: Mapping[str, Any], ids: list[str], section: str) -> Data:
    found: Data = {}
    for id in reversed(ids):
        entry = entries[id]
        found = overlay(found, entry, section) if inherits(entry) else own_fields(entry)
    return found


def _lay(base: Any, own: Any, kind: FieldType, path: Path, problems: list[Problem]) -> Any:
    if not isinstance(own, dict):
        return own
    if kind.item:
        return lay_items(base if isinstance(base, list) else [], own, kind, path, problems)
    merged = dict(rescaled(base, own, kind)) if kind.merges(base, own) else {}
    for key, value in own.items():
        if isinstance(value, dict):
            inner = kind.at(key)
            merged[key] = _lay(merged.get(key), value, inner, (*path, key), problems)
        elif value is not None or kind.holds_json or kind.refuses(key):
            merged[key] = value
        else:
            merged.pop(key, None)
    return merged


def lay_items(
    base: list[Any], own: Data, kind: FieldType, path: Path, problems: list[Problem]
) -> list[Any]:
    """`overlay` for one list and a mapping of positions in it."""
    items, removed = list(base), set[int]()
    for key in sorted(own, key=lambda key: position(key) or 0):
        index = position(key)
        if index is None:
            message = "is no position: give a list, or a mapping of positions counted from 0"
            problems.append(Problem((*path, key), message))
        elif own[key] is None and index < len(base):
            removed.add(index)
        elif index < len(items):
            items[index] = _lay(items[index], own[key], kind.at(index), (*path, key), problems)
        elif own[key] is None:
            problems.append(Problem((*path, key), "removes an item that the list lacks"))
        elif index == len(items):
            items.append(_lay(None, own[key], kind.at(index), (*path, key), problems))
        else:
            message = f"leaves a gap: the next position in the list is {len(items)}"
            problems.append(Problem((*path, key), message))
    return [item for index, item in enumerate(items) if index not in removed]
