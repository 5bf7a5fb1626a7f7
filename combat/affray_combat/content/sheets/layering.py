"""Rows laid over the entries that YAML files have. Neither is changed: what differs is copied."""

import json
from collections.abc import Iterator
from typing import Any, Final

from affray_combat.content.field_types import FieldType, entry_type
from affray_combat.content.problems import Path, Problem
from affray_combat.content.sheets.sheet import Sheet

_ABSENT: Final[Any] = object()
_WHOLE: Final = None
"""In a patch, the key for the value of a cell that deeper columns apply to."""


class _Patch(dict[Any, Any]):
    """Changes to the parts of a value. An `int` key is a position."""


class Layering:
    """Paths here start at the top of the pack."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.overridden: list[tuple[Path, Any]] = []
        """Where a cell has put another value in place of this one."""
        self.clashes: list[tuple[Path, Sheet, Sheet]] = []
        """Where two sheets give different values."""
        self._is_template = False

    def lay(self, data: dict[str, Any], sheets: list[Sheet]) -> dict[str, Any]:
        data = dict(data)
        for section in dict.fromkeys(sheet.section for sheet in sheets):
            if isinstance(entries := data.get(section, {}), dict):
                entries = data[section] = dict(entries)
                for name, patch in self._patches([s for s in sheets if s.section == section]):
                    base = entries.get(name) or {}
                    if isinstance(base, dict):
                        entries[name] = self.lay_entry(base, patch, (section, name))
        return data

    def lay_entry(self, base: dict[str, Any], patch: _Patch, at: tuple[str, str]) -> dict[str, Any]:
        inherits = patch.get("extends", base.get("extends")) is not None
        self._is_template = patch.get("abstract", base.get("abstract")) is True
        entry: dict[str, Any] = self._apply(base, patch, entry_type(at[0]), inherits, at)
        return entry

    def _patches(self, sheets: list[Sheet]) -> Iterator[tuple[str, _Patch]]:
        rows: dict[str, dict[Path, Any]] = {}
        for sheet in sheets:
            for name, values in sheet.values.items():
                if (earlier := rows.setdefault(name, values)) is not values:
                    rows[name] = values | earlier
                    for path in (path for path in values if rows[name][path] != values[path]):
                        first = next(each for each in sheets if path in each.values.get(name, ()))
                        self.clashes.append(((sheet.section, name, *path), first, sheet))
        return ((name, _patch(values)) for name, values in rows.items())

    def _apply(self, base: Any, patch: _Patch, kind: FieldType, inherits: bool, at: Path) -> Any:
        """With `inherits`, what has nothing under it here is left for inheritance to apply."""
        if _WHOLE in patch:
            written, base = base, patch.pop(_WHOLE)
            # The parts are compared with what YAML has, and not with the cell that they refine.
            start = len(self.overridden)
            result = self._apply(base, patch, kind, inherits, at)
            del self.overridden[start:]
            self._note(written, result, at)
            return result
        makes_list = kind.item and (isinstance(base, list) or base is None or not inherits)
        if makes_list or (kind.free and _is_for_list(base, patch)):
            return self._apply_to_list(base, patch, kind.item or kind, at)
        result = dict(base) if isinstance(base, dict) else {}
        if (
            kind.tag
            and kind.tag in patch
            and result.get(kind.tag, patch[kind.tag]) != patch[kind.tag]
        ):
            self._note(result[kind.tag], patch[kind.tag], (*at, kind.tag))
            result = {}
        elif base is not _ABSENT and base is not None and not isinstance(base, dict):
            self.overridden.append((at, base))
        for part, value in patch.items():
            key = part if type(part) is str else str(part)
            old = result.get(key, _ABSENT)
            if type(value) is _Patch:
                result[key] = self._apply(old, value, kind.child(key) or kind, inherits, (*at, key))
                continue
            if old is not _ABSENT:
                self._note(old, value, (*at, key))
            keeps_nulls = inherits or self._is_template
            if value is None and not (keeps_nulls or (kind.child(key) or kind).null):
                result.pop(key, None)
            else:
                result[key] = value
        return result

    def _apply_to_list(self, base: Any, patch: _Patch, item: FieldType, at: Path) -> list[Any]:
        items = list(base) if isinstance(base, list) else []
        count = len(items)
        for position in sorted(patch):
            if position > len(items):
                message = (
                    f"there is no item {len(items)} before it; lists count from 0, with no gaps"
                )
                self.problems.append(Problem((*at, position), message))
                break
            if position == len(items):
                items.append(_ABSENT)
            value = patch[position]
            if type(value) is _Patch:
                value = self._apply(items[position], value, item, False, (*at, position))
            else:
                self._note(items[position], value, (*at, position))
            items[position] = value
        removed = {
            at for at, value in patch.items() if value is None and at < count and not item.null
        }
        return [each for at, each in enumerate(items) if at not in removed] if removed else items

    def _note(self, old: Any, new: Any, at: Path) -> None:
        if old is not _ABSENT and _differs(old, new):
            self.overridden.append((at, old))


def lay_over(section: str, entry: dict[str, Any] | None, values: dict[Path, Any]) -> dict[str, Any]:
    """One entry with one row's `values` on it, as far as they can be laid."""
    return Layering().lay_entry(entry or {}, _patch(values), (section, ""))


def _patch(values: dict[Path, Any]) -> _Patch:
    top = _Patch()
    for path, value in values.items():
        holder = top
        for key in path[:-1]:
            below = holder.get(key, _ABSENT)
            if type(below) is not _Patch:
                below = holder[key] = _Patch() if below is _ABSENT else _Patch({_WHOLE: below})
            holder = below
        if path[-1] in holder:
            holder[path[-1]][_WHOLE] = value
        else:
            holder[path[-1]] = value
    return top


def _is_for_list(base: Any, patch: _Patch) -> bool:
    """In free JSON, where digits may be a mapping's keys too."""
    are_positions = all(type(key) is int for key in patch)
    return are_positions and (isinstance(base, list) or (not isinstance(base, dict) and 0 in patch))


def _differs(old: Any, new: Any) -> bool:
    """Whether anything in `old` is lost. An export adds defaults, and has ids as text."""
    if isinstance(old, dict) and isinstance(new, dict):
        return any(_differs(value, new.get(key)) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return len(old) != len(new) or any(map(_differs, old, new))
    return bool(old != new) and not (type(old) is int and json.dumps(old) == new)
