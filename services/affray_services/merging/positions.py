"""Merges changes to an inherited list, such as `steps: {"1": {"amount": 50}}`.

A position means the item that its author saw there. If the other side has changed the template's
list meanwhile, the position follows that item. If it can't, there is a conflict, in which that
side is the whole list as its author saw it.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from affray_combat.content.field_types import FieldType, entry_type
from affray_combat.content.inheritance import overlay_items, position
from affray_combat.content.problems import Path
from affray_services.merging.held import Held, holds, view
from affray_services.merging.matching import Matching, has_identities, match
from affray_services.merging.three_way import Joiner
from affray_services.merging.values import ABSENT, same


class Sides(NamedTuple):
    base: Any
    mine: Any
    theirs: Any

    def member(self, key: str) -> "Sides":
        return Sides(*(member_of(side, key) for side in self))


class _Adrift(Exception):
    """The item that a position stood for is gone, or can't be told from another."""


def settle(entry: Sides, inherited: Sides, merged: Any, at: Path) -> Sides:
    """An entry's sides, changed so that a plain merge of them treats its positions rightly.

    `inherited` is what it gets on each side, and `merged` what it gets after the merge.
    """
    for path, sides in list(_find(entry, inherited, merged, entry_type(str(at[0])), ())):
        entry = Sides(*(_with(side, path, new) for side, new in zip(entry, sides, strict=True)))
    return entry


def _find(
    own: Sides, inherited: Sides, merged: Any, kind: FieldType, path: Path
) -> Iterator[tuple[Path, Sides]]:
    if kind.holds_json or (same(own.base, own.mine) and same(own.base, own.theirs)):
        return
    if kind.item and (sides := _settle_list(own, inherited, merged, kind, path)):
        yield path, sides
        return
    may_lack = own.base is ABSENT
    if all(isinstance(side, dict) or (may_lack and side is ABSENT) for side in own):
        for key in {key: None for side in own if side is not ABSENT for key in side}:
            inner = (own.member(key), inherited.member(key), member_of(merged, key))
            yield from _find(*inner, kind.at(key), (*path, key))


def _settle_list(
    own: Sides, inherited: Sides, merged: Any, kind: FieldType, path: Path
) -> Sides | None:
    """None if a plain merge will do."""
    if isinstance(own.base, list) or None in own:
        return None
    lists, merged = Sides(*map(as_list, inherited)), as_list(merged)
    followed, is_adrift = list[Any](), list[bool]()
    for side, had in zip(own, lists, strict=True):
        try:
            followed.append(_follow(side, had, merged, kind, path))
            is_adrift.append(False)
        except _Adrift:
            followed.append(overlay_items(had, view(side, "base"), kind))
            is_adrift.append(True)
    now = Sides(*followed)
    base = own.base if isinstance(own.base, Held) else Held(base=view(own.base, "base"))
    conflict = Sides(base, now.mine, now.theirs)
    if isinstance(own.base, Held):
        return conflict
    if same(own.base, own.theirs):
        if is_adrift[1]:
            return conflict
        return None if same(now.mine, own.mine) else own._replace(mine=now.mine)
    if same(own.base, own.mine):
        if is_adrift[2]:
            return conflict
        return Sides(own.theirs, now.theirs, own.theirs)
    if any(is_adrift[1:]) or not all(isinstance(s, dict | list) or s is ABSENT for s in own):
        return conflict
    if isinstance(now.mine, list) or isinstance(now.theirs, list):
        whole = (overlay_items(merged, view(side, "base"), kind) for side in now)
        result = _joined(Sides(*whole), path)
    else:
        added = [_split(side, len(merged))[1] for side in now]
        if same(list(now), list(own)) and (added[0] in added[1:] or _are_in_place(added)):
            return None
        result = None if is_adrift[0] else _join_positions(now, len(merged), path)
    if result is None or holds(own.base):
        return conflict
    return Sides(own.theirs, ABSENT if result == {} else result, own.theirs)


def _are_in_place(added: list[list[Any]]) -> bool:
    base = view(added[0], "base")
    unmoved = {at: at for at in range(len(base))}
    return all(len(each) == len(base) and match(base, each).pairs == unmoved for each in added[1:])


def _join_positions(sides: Sides, length: int, path: Path) -> Any:
    """Changes merge by position, and added items as any list does."""
    changes, added = zip(*(_split(side, length) for side in sides), strict=True)
    changed, items = _joined(Sides(*changes), path), _joined(Sides(*added), path)
    if changed is None or items is None:
        return None
    return changed | {str(length + at): item for at, item in enumerate(items)}


def _joined(sides: Sides, path: Path) -> Any:
    merged = Joiner({}, inherits=True).join(*sides, ("", "", *path))
    return None if merged.conflicts else merged.data


def _split(own: Any, length: int) -> tuple[dict[str, Any], list[Any]]:
    """Changes to inherited items, and the items that follow those."""
    members = own if isinstance(own, dict) else {}
    added = sorted((at, key) for key in members if (at := position(key) or 0) >= length)
    keys = [key for _, key in added]
    return {key: members[key] for key in members if key not in keys}, [members[k] for k in keys]


def _follow(own: Any, had: Any, has: Any, kind: FieldType, path: Path) -> Any:
    """`own`, with its positions in `had` turned into those of the same items in `has`."""
    if not isinstance(own, dict) or kind.holds_json or same(had, has):
        return own
    if not kind.item:
        return {
            key: _follow(each, member_of(had, key), member_of(has, key), kind.at(key), (key,))
            for key, each in own.items()
        }
    had, has = as_list(had), as_list(has)
    found = match_items(path[-1], had, has)
    followed = {}
    for key, item in own.items():
        if (at := position(key)) is None:
            followed[key] = item
        elif at >= len(had):
            followed[str(at - len(had) + len(has))] = item
        elif at in found.doubtful | found.rewritten or (at not in found.pairs and item is not None):
            raise _Adrift
        elif (to := found.pairs.get(at)) is not None:
            followed[str(to)] = _follow(item, had[at], has[to], kind.at(at), (at,))
    return followed


def match_items(field: str | int, had: list[Any], has: list[Any]) -> Matching:
    if has_identities(field, had, has):
        return match(had, has)
    return Matching({at: at for at in range(len(had)) if len(had) == len(has)})


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def member_of(value: Any, key: str) -> Any:
    if isinstance(value, list):
        at = position(key)
        return value[at] if at is not None and at < len(value) else ABSENT
    return value.get(key, ABSENT) if isinstance(value, dict) else ABSENT


def _with(value: Any, path: Path, new: Any) -> Any:
    if not path:
        return new
    members = dict(value) if isinstance(value, dict) else {}
    members[path[0]] = _with(members.get(path[0], ABSENT), path[1:], new)
    if members[path[0]] is ABSENT:
        del members[path[0]]
    return members if members or value is not ABSENT else ABSENT
