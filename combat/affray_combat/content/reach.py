"""Which entries a change to another one alters, because they inherit what it changes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from affray_combat.content.inheritance import (
    INHERITING,
    Data,
    is_abstract,
    overlay,
    parent_of,
    position,
    resolved,
)
from affray_combat.content.slots import entry_slot

_ABSENT: Final = object()


class Reach:
    """For two sources, before and after some changes."""

    def __init__(self, before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
        self._before, self._after = before, after
        self._children: dict[str, dict[str, list[str]]] = {}

    def of(self, path: Sequence[str | int]) -> list[str]:
        """The entries, such as `archetypes.wolf`, that get the change at a path. No templates."""
        if len(path) < 3 or path[0] not in INHERITING or path[2] == "abstract":
            return []
        section, id = str(path[0]), str(path[1])
        if id not in self._children_in(section) or id not in self._before.get(section, {}):
            return []
        old, new = (resolved(source, section, id) for source in (self._before, self._after))
        inner = () if path[2] == "extends" else self._up_to_a_list(section, path[2:])
        if inner:  # Only that field need be worked out for each of thousands.
            old, new = (_only(each, inner[0]) for each in (old, new))
        found = self._below(section, id, _narrowed(old, new, path[2:]), new, inner, {id})
        return [f"{section}.{each}" for each in found]

    def _below(
        self, section: str, id: str, old: Data, new: Data, path: Sequence[str], seen: set[str]
    ) -> Iterator[str]:
        if _at(old, path) == _at(new, path):
            return
        for child in self._children_in(section).get(id, ()):
            if child in seen:
                continue
            seen.add(child)
            own, sides = self._after[section][child], (old, new)
            if fields := _only(own, path[0]) if path else own:
                sides = overlay(old, fields, section), overlay(new, fields, section)
            if not is_abstract(own) and _at(sides[0], path) != _at(sides[1], path):
                yield child
            if child in self._children[section]:
                yield from self._below(section, child, *sides, path, seen)

    def _children_in(self, section: str) -> dict[str, list[str]]:
        if section not in self._children:
            children, entries = defaultdict[str, list[str]](list), self._after.get(section)
            for id, entry in entries.items() if isinstance(entries, dict) else ():
                if (parent := parent_of(entry)) is not None:
                    children[parent].append(id)
            self._children[section] = dict(children)
        return self._children[section]

    @staticmethod
    def _up_to_a_list(section: str, path: Sequence[str | int]) -> list[str]:
        """An heir may remove items, so a position in its list need not be that in its parent's."""
        slot, keys = entry_slot(section), []
        for key in path:
            if slot.is_list:
                break
            keys.append(str(key))
            slot = slot.child(key)
        return keys


def _narrowed(old: Any, new: Any, path: Sequence[str | int]) -> Any:
    """`new` as it was at `path` alone, so that one change isn't blamed for another."""
    if (
        path
        and isinstance(old, dict)
        and isinstance(new, dict)
        and (key := str(path[0])) in old | new
    ):
        if key not in old:
            return {name: value for name, value in new.items() if name != key}
        return new | {key: _narrowed(old[key], new.get(key), path[1:])}
    index = position(path[0]) if path and isinstance(old, list) else None
    if index is not None and isinstance(new, list) and index < len(old) == len(new):
        return [*new[:index], _narrowed(old[index], new[index], path[1:]), *new[index + 1 :]]
    return old


def _only(entry: Data, key: str) -> Data:
    return {key: entry[key]} if key in entry else {}


def _at(value: Any, path: Sequence[str]) -> Any:
    for key in path:
        if not isinstance(value, dict):
            break
        value = value.get(key, _ABSENT)
    return value
