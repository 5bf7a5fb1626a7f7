"""Whole entries that a program has read, changed and sent back, as edits to the source.

Such a program may know nothing of templates. What it changed in an entry becomes that entry's own,
and the rest goes on being inherited, even from a parent that it changed too.
"""

from typing import Any

from affray_combat.content.equality import same
from affray_combat.content.field_types import FieldType, entry_type
from affray_combat.content.inheritance import (
    INHERITING,
    KEYWORDS,
    Data,
    inherited,
    is_abstract,
    overlay,
    rescaled,
)
from affray_combat.content.inheritance_record import Inheritance, from_text
from affray_combat.content.problems import Path, Problem
from affray_combat.content.resolving import whole


def restore_source(data: Data, inheritance: Inheritance, problems: list[Problem]) -> Data:
    """The source of a pack of whole entries. `inheritance` says how they were when it was read."""
    source = dict(data)
    for section, texts in inheritance.entries.items():
        entries = data.get(section, {})
        if section not in INHERITING or not isinstance(entries, dict):
            continue
        before = inheritance.parents.get(section, {}) | texts
        read = {id: from_text(text) for id, text in before.items()}
        source[section] = {id: own for id, own in read.items() if is_abstract(own)} | {
            id: as_own({section: read}, section, id, entry, problems) if id in texts else entry
            for id, entry in entries.items()
        }
    return source


def as_own(source: Data, section: str, id: str, sent: Any, problems: list[Problem]) -> Any:
    """An entry of `source` that extends another, changed so that it comes out as `sent`.

    `sent` stands for itself if it is in the source form, or if it is not a valid entry.
    """
    own = source[section][id]
    if is_abstract(own) or (isinstance(sent, dict) and any(key in sent for key in KEYWORDS)):
        return sent
    base = inherited(source, section, id)
    old, new = whole(section, overlay(base, own, section)), whole(section, sent)
    if old is None or new is None:
        return sent
    if same(old, new):
        return own
    return _edit(own, base, old, new, entry_type(section), (section, id), problems)


def _edit(
    own: Any, base: Any, old: Any, new: Any, kind: FieldType, path: Path, problems: list[Problem]
) -> Any:
    """`own` over `base` gives `old`. This gives `new`."""
    if kind.item and _is_edit_in_place(own, old, new, kind):
        edits, items = dict(own or {}), base if isinstance(base, list) else []
        for index, (was, item) in enumerate(zip(old, new, strict=True)):
            if not same(was, item):
                under = items[index] if index < len(items) else None
                inner, at = kind.at(index), (*path, index)
                edits[str(index)] = _edit(
                    edits.get(str(index)), under, was, item, inner, at, problems
                )
        return edits
    if not isinstance(new, dict):
        return new
    base = base if kind.merges(base, new) else {}
    if kind.merges(old, new):
        edits = dict(own) if isinstance(own, dict) else {}
    else:
        edits, old = {}, base
    if "power_scale" in base and "power_scale" not in edits:  # It follows the amount.
        old = old | {"power_scale": rescaled(base, new, kind)["power_scale"]}
    for key in old | new:
        if key in old and key in new and same(old[key], new[key]):
            continue
        if key in new and (new[key] is not None or kind.holds_json):
            inner, at = kind.at(key), (*path, key)
            edits[key] = _edit(
                edits.get(key), base.get(key), old.get(key), new[key], inner, at, problems
            )
        elif key not in base:
            edits.pop(key, None)
        elif kind.holds_json:
            advice = "set it to null, or take it out of the entry that it comes from"
            problems.append(
                Problem((*path, key), f"is inherited, so it can't be left out: {advice}")
            )
        else:
            edits[key] = None
    return edits


def _is_edit_in_place(own: Any, old: Any, new: Any, kind: FieldType) -> bool:
    """Whether only fields of items changed, in a list whose positions are the inherited ones."""
    if not (own is None or (isinstance(own, dict) and None not in own.values())):
        return False
    if not (isinstance(old, list) and isinstance(new, list) and len(old) == len(new)):
        return False
    changed = [(was, item) for was, item in zip(old, new, strict=True) if not same(was, item)]
    is_reordered = len(changed) > 1 and any(item in old for _, item in changed)
    return not is_reordered and all(
        isinstance(item, dict) and kind.at(0).merges(was, item) for was, item in changed
    )
