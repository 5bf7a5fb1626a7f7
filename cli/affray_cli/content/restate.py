"""From what the files have written, to plain data that says something else in the same words.

What is wanted has models wherever a field has a default. A default that was written out stays, and
one that was left out stays out.
"""

import json
from typing import Any, Final

from pydantic import ValidationError

from affray_cli.content.emit import fields, lean, needed
from affray_combat.content.field_types import FieldType, entry_type
from affray_combat.content.inheritance import KEYWORDS
from affray_services.merging.matching import has_identities, match
from affray_services.merging.values import same

_IDLE: Final = (None, False)
"""Values of `extends` and `abstract` that say nothing."""


def wanted_entry(section: str, entry: Any) -> Any:
    """An entry of a pack's source, with models as the items of its own lists."""
    return _with_models(entry, entry_type(section))


def says_entry(section: str, written: Any, wanted: Any) -> bool:
    return says(_without_idle(written), wanted, entry_type(section))


def restate_entry(section: str, written: Any, wanted: Any) -> Any:
    said = _without_idle(written)
    new = restate(said, wanted, entry_type(section))
    if new is said:
        return written
    return new if said is written else {k: v for k, v in written.items() if k not in said} | new


def says(written: Any, wanted: Any, kind: FieldType | None) -> bool:
    """Whether plain data from a file loads as `wanted`."""
    if isinstance(written, dict):
        members = fields(wanted)
        return (
            members is not None
            and needed(wanted).keys() <= written.keys() <= members.keys()
            and all(says(each, members[k], kind and kind.child(k)) for k, each in written.items())
        )
    if isinstance(written, list):
        item = kind and kind.child(0)
        is_as_long = isinstance(wanted, list | tuple) and len(written) == len(wanted)
        return is_as_long and all(says(a, b, item) for a, b in zip(written, wanted, strict=True))
    return same(as_read(written, kind), wanted)


def as_read(scalar: Any, kind: FieldType | None) -> Any:
    """An id that is all digits may be written as a number."""
    is_id = kind and kind.is_text
    return str(int(scalar)) if is_id and type(scalar) in (int, float) else scalar


def restate(written: Any, wanted: Any, kind: FieldType | None, key: str = "") -> Any:
    """`written` itself, if it says `wanted` already. `key` is the name of its field."""
    if says(written, wanted, kind):
        return written
    if isinstance(written, dict) and (members := fields(wanted)) is not None:
        kept = {
            name: restate(each, members[name], kind and kind.child(name), name)
            for name, each in written.items()
            if name in members
        }
        return kept | {name: each for name, each in lean(wanted).items() if name not in kept}
    if isinstance(written, list) and isinstance(wanted, list | tuple):
        item, items = kind and kind.child(0), lean(wanted)
        for old, new in pair_items(key, written, items).items():
            items[new] = restate(written[old], wanted[new], item)
        return items
    return lean(wanted)


def pair_items(key: str | int | None, old: list[Any], new: list[Any]) -> dict[int, int]:
    """The new place of each item that is still there."""
    if has_identities(key or "", old, new):
        return match(old, new).pairs
    shorter, start = min(len(old), len(new)), 0
    while start < shorter and same(old[start], new[start]):
        start += 1
    end = 0
    while start + end < shorter and same(old[-1 - end], new[-1 - end]):
        end += 1
    tail = {len(old) - back: len(new) - back for back in range(end, 0, -1)}
    return {index: index for index in range(shorter - end)} | tail


def _without_idle(entry: Any) -> Any:
    if not isinstance(entry, dict):
        return entry
    idle = [key for key in KEYWORDS if any(entry.get(key, ...) is each for each in _IDLE)]
    return {key: each for key, each in entry.items() if key not in idle} if idle else entry


def _with_models(own: Any, kind: FieldType) -> Any:
    if isinstance(own, dict) and not kind.holds_json:
        return {key: _with_models(each, kind.at(key)) for key, each in own.items()}
    if isinstance(own, list) and kind.item:
        return [_model(item, kind.at(0)) if isinstance(item, dict) else item for item in own]
    return own


def _model(item: dict[str, Any], kind: FieldType) -> Any:
    try:
        return kind.adapter.validate_json(json.dumps(item), strict=True)
    except ValidationError:  # A template's step may be incomplete.
        return item
