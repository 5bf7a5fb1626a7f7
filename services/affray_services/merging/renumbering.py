"""Keeps an entry's positions, such as `steps: {"1": ...}`, on their items as a template changes.

`positions` does that between the two sides of a merge. This does it within one write.
"""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from affray_combat.content.field_types import FieldType, entry_type
from affray_combat.content.inheritance import (
    INHERITING,
    Data,
    lineage,
    overlay_items,
    parent_of,
    position,
    resolved,
)
from affray_combat.content.parse import PackError, as_source
from affray_combat.content.problems import Path, Problem
from affray_combat.content.resolving import canonical, with_defaults
from affray_services.merging.matching import Matching
from affray_services.merging.positions import as_list, match_items, member_of
from affray_services.merging.values import kind_of, same


@dataclass
class _Found:
    source: Data
    moved: list[Problem] = field(default_factory=list)
    """The positions that were renumbered in `source`."""
    stuck: list[Problem] = field(default_factory=list)
    """Those that only a person can put right."""


def renumbered(live: Data, sent: Data) -> Data:
    """The source of a pack that is to replace `live`, renumbered. Raises `PackError`.

    `sent` may be a resolved pack. With `"inheritance": null`, it stands as it is.
    """
    source = as_source(sent)
    if "inheritance" not in sent:
        found = _follow(live, source)
    elif record := sent["inheritance"]:
        # Its sender saw whole entries, so each position is one in the templates that it read.
        parents, heirs = (record.get(group, {}) for group in ("parents", "entries"))
        read = {section: parents.get(section, {}) | own for section, own in heirs.items()}
        found = _follow(read, source, is_resolved=True)
    else:
        return source
    if found.stuck:
        raise PackError(found.stuck)
    return found.source


def misplaced(old: Data, new: Data) -> list[Problem]:
    """The positions of `new` that no longer stand for the items that they did in `old`."""
    found = _follow(old, new)
    return found.moved + found.stuck


def _follow(old: Data, new: Data, is_resolved: bool = False) -> _Found:
    found = _Found(dict(new))
    for name in INHERITING:
        before, after = old.get(name, {}), new.get(name)
        parents = set(map(parent_of, before.values())) - {None}
        if isinstance(after, dict) and not all(same(before.get(p), after.get(p)) for p in parents):
            found.source[name] = _Section(name, before, after, found).follow(is_resolved)
    return found


class _Section:
    def __init__(self, name: str, before: Data, after: Data, found: _Found) -> None:
        self._name, self._before, self._after, self._found = name, before, dict(after), found
        self._matched: dict[tuple[int, int], Matching] = {}

    def follow(self, is_resolved: bool) -> Data:
        """Parents come first, since renumbering one changes what it hands on."""
        before, after, handed_on = self._before, self._after, cache(self._handed_on)
        for id in sorted(after, key=lambda id: len(lineage(after, id))):
            own, parent = after[id], parent_of(after[id])
            if parent is None or parent != parent_of(before.get(id)):
                continue
            if (sides := handed_on(parent)) and self._is_sound(id):
                was, kind = own if is_resolved else before[id], entry_type(self._name)
                after[id] = self._value(was, own, *sides, kind, (self._name, id))
        return after

    def _handed_on(self, id: str) -> tuple[Data, Data] | None:
        """An entry before and after, if that differs."""
        line = lineage(self._after, id) if id in self._before else []
        if not (line and all(map(self._is_sound, line))):
            return None
        had, has = (
            with_defaults(resolved({self._name: side}, self._name, id), entry_type(self._name))
            for side in (self._before, self._after)
        )
        return None if same(had, has) else (had, has)

    def _is_sound(self, id: str) -> bool:
        """Any other entry is about to be refused, for a better reason."""
        entry = self._after[id]
        return entry is self._before.get(id) or canonical(self._name, entry) is not None

    def _value(self, was: Any, own: Any, had: Any, has: Any, kind: FieldType, at: Path) -> Any:
        """`was` lay over `had`, and `own` lies over `has`."""
        if not (isinstance(was, dict) and isinstance(own, dict)) or kind.holds_json or had == has:
            return own
        if kind.item:
            return self._positions(was, own, as_list(had), as_list(has), kind, at)
        if not kind.merges(had, was):
            return own
        inherited = {key: (member_of(had, key), member_of(has, key)) for key in own}
        return {
            key: self._value(was.get(key), own[key], *sides, kind.at(key), (*at, key))
            for key, sides in inherited.items()
        }

    def _positions(
        self, was: Data, own: Data, had: list[Any], has: list[Any], kind: FieldType, at: Path
    ) -> Data:
        places = {key: self._place(key, item, had, has, kind, at) for key, item in was.items()}
        moved = {key: to for key, to in places.items() if to != key}
        is_untouched = same(was, own)
        if moved and not is_untouched and _outcome(was, had, kind) == _outcome(own, has, kind):
            return own  # Its author has moved something between the entry and its template.
        followed = {to: was[key] for key, to in places.items() if to is not None}
        for key, to in moved.items():
            problem = Problem((*at, key), _complaint(key, to, had))
            if is_untouched and (to is not None or was[key] is None):
                self._found.moved.append(problem)
            elif is_untouched or (
                int(key) < max(len(had), len(has))  # Past both, it still adds an item.
                and _is_left_behind(key, to, was, own, followed)
            ):
                self._found.stuck.append(problem)
        items = followed if is_untouched else dict(own)
        for key, to in places.items():
            if to in items:
                sides = member_of(had, key), member_of(has, to)
                items[to] = self._value(was[key], items[to], *sides, kind.at(0), (*at, key))
        return items

    def _place(
        self, key: str, item: Any, had: list[Any], has: list[Any], kind: FieldType, at: Path
    ) -> str | None:
        """What a position has become. None if its item is gone, or can't be told from another."""
        if (old := position(key)) is None:
            return key
        if old >= len(had):
            return str(old - len(had) + len(has))
        if not has:
            return None
        if (lists := (id(had), id(has))) not in self._matched:  # Thousands may inherit them.
            self._matched[lists] = match_items(at[-1], had, has)
        found = self._matched[lists]
        new = found.pairs.get(old)
        if len(had) == len(has):
            replaces = item is not None and not (
                isinstance(item, dict) and kind.at(0).merges(had[old], item)
            )
            if new == old or (new is None and replaces and old not in found.pairs.values()):
                return key
        return None if new is None or old in found.doubtful else str(new)


def _is_left_behind(key: str, to: str | None, was: Data, own: Data, followed: Data) -> bool:
    """Whether an author who has edited a list's positions has overlooked this one."""
    if key not in own or (key in followed and same(own[key], followed[key])):
        return False
    if same(own[key], was[key]):
        return to is not None or own.keys() == was.keys()
    if kind_of(own[key]) and not kind_of(was[key]):
        return False  # A whole new item stands where there was a change to an inherited one.
    return to is not None and to not in own and key not in followed


def _outcome(own: Data, inherited: list[Any], kind: FieldType) -> Any:
    return with_defaults(overlay_items(inherited, own, kind), kind)


def _complaint(key: str, to: str | None, had: list[Any]) -> str:
    item = member_of(had, key)
    what = f"`{item['do']}` step" if isinstance(item, dict) and "do" in item else "item"
    if to is None:
        gone = "which is gone, or can't be told from another"
        return f"is for an inherited {what}, {gone}; take it out"
    if int(key) >= len(had):
        return f"adds an item to an inherited list, whose length has changed; make it {to}"
    return f"is for an inherited {what}, which has moved; make it {to}"
