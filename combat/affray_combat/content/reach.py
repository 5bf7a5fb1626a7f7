"""Which entries a change to another one alters, because they inherit what it changes."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from operator import ne
from typing import Any

from pydantic import TypeAdapter, ValidationError

from affray_combat.content.inheritance import (
    INHERITING,
    Data,
    is_abstract,
    overlay,
    parent_of,
    position,
    resolved,
)
from affray_combat.content.pack import SECTIONS

Keys = Sequence[str | int]


class Reach:
    """For two sources, before and after some changes."""

    def __init__(self, before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
        self._before, self._after = before, after
        self._children: dict[str, dict[str, list[str]]] = {}

    def of(self, path: Keys) -> list[str]:
        """The entries, such as `archetypes.wolf`, that get the change at a path. No templates."""
        if len(path) < 3 or path[0] not in INHERITING or path[2] == "abstract":
            return []
        section, id, field = map(str, path[:3])
        if id not in self._children_in(section) or id not in self._before.get(section, {}):
            return []
        old, new = (resolved(source, section, id) for source in (self._before, self._after))
        # A field that comes or goes may have had its default all along.
        is_replaced = _has(old, path[2:]) and _has(new, path[2:])
        differ = ne if is_replaced else partial(_differ_with_defaults, section)
        if field == "extends":
            found = self._heirs(section, id, (old, new), dict, differ)
        else:  # Only that field need be worked out for each of thousands.
            only = partial(_only, field)
            sides = only(_undone(only(old), only(new), path[2:])), only(new)
            found = self._heirs(section, id, sides, only, differ)
        return [f"{section}.{each}" for each in found]

    def _heirs(
        self,
        section: str,
        id: str,
        sides: tuple[Data, Data],
        part: Callable[[Data], Data],
        differ: Callable[[Data, Data], bool],
    ) -> Iterator[str]:
        """Children before grandchildren. `sides` is a `part` of the entry, before and after."""
        waiting, seen = [(id, *sides)], {id}
        for parent, old, new in waiting:
            passes_on = differ(old, new)
            for child in self._children[section].get(parent, ()) if old != new else ():
                own = self._after[section][child]
                if fields := part(own):
                    sides = overlay(old, fields, section), overlay(new, fields, section)
                else:
                    sides = old, new
                if not is_abstract(own) and (differ(*sides) if fields else passes_on):
                    yield child
                if child in self._children[section] and child not in seen:
                    seen.add(child)
                    waiting.append((child, *sides))

    def _children_in(self, section: str) -> dict[str, list[str]]:
        if section not in self._children:
            children, entries = defaultdict[str, list[str]](list), self._after.get(section)
            for id, entry in entries.items() if isinstance(entries, dict) else ():
                if (parent := parent_of(entry)) is not None:
                    children[parent].append(id)
            self._children[section] = dict(children)
        return self._children[section]


def _only(field: str, entry: Data) -> Data:
    return {field: entry[field]} if field in entry else {}


def _has(value: Any, path: Keys) -> bool:
    for key in path:
        if isinstance(value, list):
            return True
        if not isinstance(value, dict) or str(key) not in value:
            return False
        value = value[str(key)]
    return True


def _undone(old: Any, new: Any, path: Keys) -> Any:
    """`new` as it was at `path` alone, so that one change isn't blamed for another."""
    if path and isinstance(old, dict) and isinstance(new, dict):
        if (key := str(path[0])) not in old:
            return {name: value for name, value in new.items() if name != key}
        return new | {key: _undone(old[key], new.get(key), path[1:])}
    index = position(path[0]) if path and isinstance(old, list) else None
    if index is not None and isinstance(new, list) and index < len(old) == len(new):
        return [*new[:index], _undone(old[index], new[index], path[1:]), *new[index + 1 :]]
    return old


def _differ_with_defaults(section: str, old: Data, new: Data) -> bool:
    changed = (field for field in old | new if old.get(field) != new.get(field))
    return any(_value(section, old, field) != _value(section, new, field) for field in changed)


def _value(section: str, entry: Data, field: str) -> Any:
    """As the rules would see it, or as it is written if it is incomplete."""
    if (info := SECTIONS[section].model_fields.get(field)) is None:
        return entry.get(field)
    if field not in entry:
        return info.get_default(call_default_factory=True)
    try:
        return _adapter(section, field).validate_json(json.dumps(entry[field]))
    except ValidationError:
        return entry[field]


@cache
def _adapter(section: str, field: str) -> TypeAdapter[Any]:
    return TypeAdapter(SECTIONS[section].model_fields[field].annotation or Any)
