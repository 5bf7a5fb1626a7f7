"""A draft, which is a few edited entries, carried over to a newer pack."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from affray_combat.content.field_types import entry_type
from affray_combat.content.inheritance import inherits, own_fields
from affray_combat.content.pack import SECTIONS, Pack
from affray_combat.content.parse import PackError, parse_model
from affray_combat.content.problems import Path
from affray_combat.content.resolving import with_defaults
from affray_services.merging.items import Item, itemize, undo
from affray_services.merging.three_way import Choices, Conflict, Merge
from affray_services.merging.values import same
from affray_services.pack_diff import plain
from affray_services.pack_merge import Data, entry_at, entry_of, entry_paths, merge, with_entries


@dataclass(frozen=True)
class Edit:
    """`base` is the entry that `after` was made from, in which conflicts may be held."""

    base: Any
    after: Any


Edits = dict[Path, Edit]


@dataclass
class Rebased:
    """`data` is the whole pack with the edits."""

    data: Data
    edits: Edits
    conflicts: list[Conflict]


def rebase(edits: Mapping[Path, Edit], then: Data, now: Data, choices: Choices) -> Rebased:
    """Edits that were made to the pack `then`, as edits to the pack `now`."""
    base = with_entries(then, {path: edit.base for path, edit in edits.items()})
    mine = with_entries(then, {path: edit.after for path, edit in edits.items()})
    merged = merge(base, mine, now, choices)
    return Rebased(merged.data, _edits_of(merged, now), merged.conflicts)


def changes_of(draft: Rebased, live: Data) -> list[Item]:
    return [
        item
        for path, edit in draft.edits.items()
        for item in itemize(plain(entry_at(live, path)), edit.after, path)
    ]


def without(draft: Rebased, live: Data, ids: Collection[str]) -> Rebased:
    """The draft with these of its changes undone. That gives up a value that is in conflict."""
    edits = {
        path: Edit(edit.base, undo(plain(entry_at(live, path)), edit.after, path, ids))
        for path, edit in draft.edits.items()
    }
    contested = {each.id for each in draft.conflicts if not same(each.mine, each.theirs)}
    undone = rebase(edits, live, live, {})
    yielded = [c.id for c in undone.conflicts if c.id in contested and same(c.mine, c.theirs)]
    return rebase(edits, live, live, dict.fromkeys(yielded, "theirs")) if yielded else undone


def canonical(path: Path, entry: Any) -> Any:
    """An entry as a pack's source has it, as far as it is valid.

    A default that is written out is then no difference from one that is left out.
    """
    if not isinstance(entry, dict):
        return entry
    name = str(path[0])
    model: Any = SECTIONS.get(name) or Pack.model_fields[name].annotation
    if not inherits(entry) and hasattr(model, "model_fields"):
        try:
            return plain(parse_model(model, own_fields(entry)))
        except PackError:
            pass
    return with_defaults(entry, entry_type(name)) if name in SECTIONS else entry


def _edits_of(merged: Merge, now: Data) -> Edits:
    contested = {entry_of(each.path) for each in merged.conflicts}
    edits = {}
    for path in entry_paths(merged.data, now):
        live, after = entry_at(now, path), entry_at(merged.data, path)
        if path in contested:
            edits[path] = Edit(entry_at(merged.base, path), plain(after))
        elif after is not live and not same(plain(live), plain(after)):
            edits[path] = Edit(plain(live), plain(after))
    return edits
