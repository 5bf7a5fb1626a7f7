"""What differs between two values, one field or list item at a time, and how to undo some of it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

from affray_combat.content.inheritance import parent_of
from affray_combat.content.problems import Path
from affray_services.merging.matching import has_identities, in_order, match
from affray_services.merging.values import ABSENT, fingerprint, kind_of, same

Kind = Literal["added", "removed", "changed", "moved"]


@dataclass(frozen=True)
class Item:
    """`path` leads into the later value, but a removed list item has its earlier position.

    The sides of a move are positions.
    """

    path: Path
    kind: Kind
    before: Any
    after: Any

    @property
    def id(self) -> str:
        return fingerprint(self.path, self.kind, self.before, self.after)


def itemize(before: Any, after: Any, path: Path) -> list[Item]:
    walk = _Walk(())
    walk.visit(before, after, path)
    return walk.items


def undo(before: Any, after: Any, path: Path, ids: Collection[str]) -> Any:
    """`after`, without the changes that have these ids."""
    return _Walk(ids).visit(before, after, path)


def _as_overrides(before: Any, after: Any) -> tuple[Any, Any] | None:
    """Where one side has a mapping of overrides and the other has none, each is a change."""
    there = after if before is ABSENT else before if after is ABSENT else None
    if not isinstance(there, dict) or not there or kind_of(there) != kind_of({}):
        return None
    return ({}, after) if before is ABSENT else (before, {})


class _Walk:
    def __init__(self, undone: Collection[str]) -> None:
        self.items: list[Item] = []
        self._undone = undone
        self._has_overrides = False

    def visit(self, before: Any, after: Any, path: Path) -> Any:
        if same(before, after):
            return after
        if len(path) == 2:
            self._has_overrides = None not in (parent_of(before), parent_of(after))
        elif self._has_overrides and (sides := _as_overrides(before, after)):
            return self.visit(*sides, path) or ABSENT
        if isinstance(before, dict) and isinstance(after, dict):
            if kind_of(before) == kind_of(after):
                members = {
                    key: self.visit(before.get(key, ABSENT), after.get(key, ABSENT), (*path, key))
                    for key in after | before
                }
                return {key: each for key, each in members.items() if each is not ABSENT}
        elif isinstance(before, list) and isinstance(after, list):
            if has_identities(path[-1], before, after):
                return self._visit_items(before, after, path)
            if len(before) == len(after):
                pairs = enumerate(zip(before, after, strict=True))
                return [self.visit(old, new, (*path, at)) for at, (old, new) in pairs]
        kind: Kind = "added" if before is ABSENT else "removed" if after is ABSENT else "changed"
        return before if self._is_undone(Item(path, kind, before, after)) else after

    def _visit_items(self, before: list[Any], after: list[Any], path: Path) -> list[Any]:
        pairs = match(before, after).pairs
        stayed, origins = in_order(pairs), {new: old for old, new in pairs.items()}
        back = {
            old: item
            for old, item in enumerate(before)
            if old not in pairs and self.visit(item, ABSENT, (*path, old)) is not ABSENT
        }
        result: list[tuple[int | None, Any]] = []
        for new, item in enumerate(after):
            old = origins.get(new)
            item = self.visit(ABSENT if old is None else before[old], item, (*path, new))
            if old is None or old in stayed:
                result.append((old, item))
            elif self._is_undone(Item((*path, new), "moved", old, new)):
                back[old] = item
            else:
                result.append((None, item))
        for old in sorted(back):
            earlier = [at for at, (was, _) in enumerate(result) if was is not None and was < old]
            result.insert(earlier[-1] + 1 if earlier else 0, (old, back[old]))
        return [item for _, item in result if item is not ABSENT]

    def _is_undone(self, item: Item) -> bool:
        self.items.append(item)
        return bool(self._undone) and item.id in self._undone
