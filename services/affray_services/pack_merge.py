"""The three-way merge of two packs, for the console, push, pull and `affray dev` alike.

It works on the source form. An entry may be a model, and stays one unless it has to be merged.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from affray_combat.content.combat import Combat
from affray_combat.content.inheritance import inherited, inherits, lineage
from affray_combat.content.pack import SECTIONS
from affray_combat.content.problems import Path
from affray_services.merging.held import holds, view
from affray_services.merging.positions import Sides, settle
from affray_services.merging.three_way import Choices, Conflict, Joiner, Merge, Side
from affray_services.merging.values import ABSENT, UNKNOWN, same
from affray_services.pack_diff import plain

__all__ = ["ABSENT", "UNKNOWN", "Choices", "Conflict", "Merge", "Side", "merge"]

Data = dict[str, Any]

_UNSET = {"combat": Combat().model_dump(mode="json"), "tooltips": []}


def merge(base: Any, mine: Data, theirs: Data, choices: Choices | None = None) -> Merge:
    """Both sides' changes since `base`, which may be `UNKNOWN` in whole or in part.

    No argument is changed, and the result shares parts with them. It may not be a valid pack.
    """
    joiner, merged = Joiner(choices or {}), Merge({}, {})
    for name in mine | theirs:
        sides = Sides(*(_get(side, name) for side in (base, mine, theirs)))
        if name in SECTIONS:
            sections = Sides(*({} if side is ABSENT else side for side in sides))
            _add(merged, name, _Section(name, sections, joiner).merge())
        else:
            _add(merged, name, _join_single(name, sides, joiner))
    return merged


def _join_single(name: str, sides: Sides, joiner: Joiner) -> Merge:
    """A source leaves out a part that is all defaults, and two who fill it in don't both add it."""
    unset = _UNSET.get(name, ABSENT)
    base, mine, theirs = (unset if side is ABSENT else side for side in sides)
    done = joiner.join(base, mine, theirs, (name,))
    data, base = (ABSENT if same(each, unset) else each for each in (done.data, done.base))
    return Merge(data, base, done.conflicts)


def entry_paths(*packs: Data) -> Iterator[Path]:
    """Of the parts that are edited as one: a section's entries, and every other top-level key."""
    for name in {name: None for pack in packs for name in pack}:
        if name in SECTIONS:
            yield from {(name, id): None for pack in packs for id in pack.get(name, ())}
        else:
            yield (name,)


def entry_of(path: Path) -> Path:
    return path[: 1 + (path[0] in SECTIONS)]


def differing(one: Data, two: Data) -> list[Path]:
    """The entries that differ between two packs of plain data."""
    return [at for at in entry_paths(one, two) if not same(entry_at(one, at), entry_at(two, at))]


def entry_at(pack: Any, path: Path) -> Any:
    """As it is there, which may be a model or `ABSENT`."""
    for key in path:
        pack = _get(pack, str(key))
    return pack


def with_entries(pack: Data, entries: Mapping[Path, Any]) -> Data:
    """A copy in which these entries are replaced, or removed if `ABSENT`."""
    touched = {str(path[0]) for path in entries if len(path) == 2}
    copy = pack | {name: dict(pack.get(name, {})) for name in touched}
    for (*section, key), entry in entries.items():
        holder = copy[str(section[0])] if section else copy
        holder[str(key)] = entry
        if entry is ABSENT:
            del holder[str(key)]
    return copy


def _get(side: Any, key: str) -> Any:
    return side.get(key, ABSENT) if isinstance(side, dict) else side


def _add(merged: Merge, key: str, member: Merge) -> None:
    if member.data is not ABSENT:
        merged.data[key] = member.data
    if member.base is not ABSENT:
        merged.base[key] = member.base
    if member.conflicts:
        merged.conflicts += member.under(key)


class _Section:
    def __init__(self, name: str, sides: Sides, joiner: Joiner) -> None:
        self._name, self._sides, self._joiner = name, sides, joiner
        self._done: dict[str, Merge] = {}
        self._data: Data = {}
        self._begun: set[str] = set()

    def merge(self) -> Merge:
        merged, (base, mine, theirs) = Merge({}, {}), self._sides
        if base is mine or base is theirs:
            return Merge(theirs if base is mine else mine, theirs)
        for id in mine | theirs:
            _add(merged, id, self._entry(id))
        return merged

    def _entry(self, id: str) -> Merge:
        if id not in self._done:
            self._begun.add(id)
            done = self._done[id] = self._join(id)
            if done.data is not ABSENT:
                self._data[id] = done.data
        return self._done[id]

    def _join(self, id: str) -> Merge:
        sides, at = Sides(*(_get(side, id) for side in self._sides)), (self._name, id)
        if sides.base is sides.mine is sides.theirs:
            return Merge(sides.mine, sides.theirs)
        if self._name == "levels":
            return self._level(sides, at)
        if not (inherits(sides.mine) or inherits(sides.theirs)):
            if sides.base is sides.mine:
                return Merge(sides.theirs, sides.theirs)
            return self._joiner.join(*_plain(sides), at)
        sides, joiner = _plain(sides), replace(self._joiner, inherits=True)
        if same(sides.base, sides.mine) and same(sides.base, sides.theirs):
            return Merge(sides.mine, sides.theirs)
        merged = joiner.join(*sides, at)
        return self._with_positions(id, sides, merged, joiner) or merged

    def _with_positions(self, id: str, sides: Sides, merged: Merge, joiner: Joiner) -> Merge | None:
        """The entry merged again, with regard to the lists that it inherits."""
        if not isinstance(merged.data, dict) or not _has_lists(sides):
            return None
        line = [each for side in self._sides[1:] for each in lineage(side, id)[1:]]
        for ancestor in reversed(line):
            if ancestor not in self._begun:
                self._entry(ancestor)
        given = Sides(*(self._inherited(side, id, line) for side in self._sides))
        after = self._inherited({a: self._data.get(a) for a in line} | {id: merged.data}, id, line)
        settled = settle(sides, given, after, (self._name, id))
        return None if settled is sides else joiner.join(*settled, (self._name, id))

    def _inherited(self, entries: Any, id: str, line: list[str]) -> Data:
        if not isinstance(entries, dict):
            return {}
        known = {key: entries[key] for key in (id, *line) if key in entries}
        family = {key: view(each, "base") if holds(each) else each for key, each in known.items()}
        return inherited({self._name: family}, self._name, id)

    def _level(self, sides: Sides, at: Path) -> Merge:
        """A level changes as a whole, and is known by its digest."""
        entries = _plain(sides)
        digests = [each["digest"] if isinstance(each, dict) else each for each in entries]
        merged = self._joiner.join(digests[0], digests[1], digests[2], at)
        data = sides.theirs if merged.data == digests[2] else sides.mine
        return Merge(data, merged.base if merged.conflicts else sides.theirs, merged.conflicts)


def _plain(sides: Sides) -> Sides:
    return Sides(*(side if isinstance(side, dict) else plain(side) for side in sides))


def _has_lists(value: Any) -> bool:
    """Whether there may be a list here, whole or as positions."""
    if isinstance(value, dict):
        return any(key[:1].isdigit() or _has_lists(member) for key, member in value.items())
    return any(map(_has_lists, value)) if isinstance(value, Sides) else isinstance(value, list)
