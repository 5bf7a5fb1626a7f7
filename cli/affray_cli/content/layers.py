"""Divides a changed entry between its YAML and its rows, so that each value stays where it is.

A value that a cell sets stays in a cell, and follows its step to another column. A new value goes
in a cell if a column is there for it, or if no YAML is.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from affray_cli.content.restate import pair_items, says_entry
from affray_cli.content.spread import MAX_CELL_CHARACTERS, Row, cell_length, column_key, spread
from affray_combat.content.field_types import FieldType, entry_type, field_type
from affray_combat.content.inheritance import parent_of, position
from affray_combat.content.problems import Path
from affray_combat.content.sheets.layering import lay_over
from affray_combat.content.sheets.sheet import Sheet
from affray_services.merging.values import ABSENT, kind_of, same


@dataclass
class Layers:
    yaml: Any
    rows: dict[Sheet, Row]


@dataclass
class _Cells:
    """The filled cell at a path, if there is one, and those below it."""

    value: Any = ABSENT
    sheets: list[Sheet] = field(default_factory=list)
    below: "dict[str, _Cells]" = field(default_factory=dict)


@dataclass(frozen=True)
class _Place:
    """In the new entry."""

    path: Path
    kind: FieldType
    inherits: bool
    has_base: bool
    """Whether there is something under the cells that can take a new value."""

    def child(self, key: str | int, has_base: bool = True) -> "_Place":
        step = column_key(key, self.kind) if isinstance(key, str) else key
        inherits = self.inherits and isinstance(key, str)
        kind = self.kind.child(key) or self.kind
        return _Place((*self.path, step), kind, inherits, self.has_base and has_base)


def divide(
    section: str, had: Layers, old: Any, new: Any, wanted: Any, *, has_yaml: bool
) -> tuple[Layers, bool]:
    """Layers that make `new`, where `had` made `old`, and whether cells changed their meaning.

    `wanted` is `new` with its models. `has_yaml` says whether new values can go in the YAML.
    """
    top = _Place((), entry_type(section), parent_of(new) is not None, has_yaml)
    divider = _Divider(list(had.rows))
    base = divider.mapping(had.yaml, _tree(had.rows), {} if old is ABSENT else old, new, top)
    has = Layers(base, divider.rows)
    # What doesn't come out right, such as a step of another kind than the YAML's under it, is
    # written afresh: in cells if they can hold it, and otherwise in the YAML.
    for in_cells in (True, False):
        laid = _laid(section, has)
        too_long = set(_too_long(section, has))
        if not too_long and says_entry(section, laid, wanted):
            break
        wrong = (key for key in laid | new if not same(laid.get(key, ABSENT), new.get(key, ABSENT)))
        for key in dict.fromkeys((*wrong, *too_long)):
            has.yaml = divider.afresh(has.yaml, key, new.get(key, ABSENT), top, in_cells)
    is_moved = old is not ABSENT and parent_of(old) != parent_of(new)
    return has, divider.is_reshaped or is_moved


class _Divider:
    """Its methods fill `rows`, and return what is left for the base: what lies under the cells."""

    def __init__(self, sheets: list[Sheet]) -> None:
        self.rows: dict[Sheet, Row] = {sheet: {} for sheet in sheets}
        self.is_reshaped = False
        self._sheets = sorted(sheets, key=lambda sheet: bool(sheet.name))  # Workbooks last.

    def value(self, base: Any, cells: _Cells | None, old: Any, new: Any, at: _Place) -> Any:
        if cells and cells.value is not ABSENT:
            return self._cell(base, cells, old, new, at)
        if new is ABSENT:
            return ABSENT
        if not cells and same(old, new):
            return base
        if isinstance(old, dict) and isinstance(new, dict):
            return self.mapping(base, cells or _Cells(), old, new, at)
        if cells and isinstance(old, list) and isinstance(new, list):
            return self._list(base, cells, old, new, at)
        self.is_reshaped |= bool(cells)
        return new if base is not ABSENT and not cells else self._new(new, at)

    def mapping(self, base: Any, cells: _Cells, old: Any, new: Any, at: _Place) -> Any:
        under = base if isinstance(base, dict) else {}
        origins = _moved_positions(old, new) if at.kind.item else {key: key for key in new}
        # A null in a cell takes away what the YAML has.
        origins |= {key: key for key in cells.below if key not in old and key not in new}
        is_moved = any(key != origin and origin in cells.below for key, origin in origins.items())
        self.is_reshaped |= is_moved or (bool(cells.below) and kind_of(old) != kind_of(new))
        left = {}
        for key, origin in origins.items():
            had = under.get(origin, ABSENT), cells.below.get(origin), old.get(origin, ABSENT)
            if (rest := self.value(*had, new.get(key, ABSENT), at.child(key))) is not ABSENT:
                left[key] = rest
        if (tag := at.kind.tag) in left and tag in new and new[tag] != old.get(tag):
            left[tag] = new[tag]
        return left if left or isinstance(base, dict) else ABSENT

    def afresh(self, base: Any, key: str, new: Any, top: _Place, in_cells: bool) -> Any:
        self.is_reshaped = True
        for row in self.rows.values():
            for path in [path for path in row if path[0] == key]:
                del row[path]
        left = (
            {name: each for name, each in base.items() if name != key}
            if isinstance(base, dict)
            else {}
        )
        if new is not ABSENT and in_cells:
            self._fill(new, top.child(key))
        elif new is not ABSENT:
            left[key] = new
        return left if left or base is not ABSENT else ABSENT

    def _cell(self, base: Any, cells: _Cells, old: Any, new: Any, at: _Place) -> Any:
        value = new
        is_fresh_start = cells.value == [] and isinstance(new, list) and self._is_spread(at.path)
        if new is ABSENT:
            if old is not ABSENT:
                return ABSENT
            value = cells.value
        elif (cells.below or is_fresh_start) and type(cells.value) is type(new):
            inner = _Place(
                at.path, at.kind, at.inherits and isinstance(new, dict), bool(cells.value)
            )
            parts = self._list if isinstance(new, list) else self.mapping
            value = parts(cells.value, _Cells(below=cells.below), old, new, inner)
        for sheet in cells.sheets:
            self._put(at.path, value, sheet)
        return base

    def _list(self, base: Any, cells: _Cells, old: list[Any], new: list[Any], at: _Place) -> Any:
        under = base if isinstance(base, list) else []
        if all(isinstance(item, dict) for item in (*old, *new)) or len(old) != len(new):
            origins = {to: origin for origin, to in pair_items(at.path[-1], old, new).items()}
        else:
            origins = {index: index for index in range(len(new))}
        stayed = {index for index, origin in origins.items() if index == origin}
        self.is_reshaped |= any(int(key) not in stayed for key in cells.below)
        # The base has the first items, and cells may add more.
        last = max((index for index, origin in origins.items() if origin < len(under)), default=-1)
        while under and at.has_base and last + 1 < len(new) and last + 1 not in origins:
            last += 1
        left = []
        for index, item in enumerate(new):
            if (origin := origins.get(index)) is None:
                rest = item if index <= last else self._fill(item, at.child(index))
            else:
                had = under[origin] if origin < len(under) else ABSENT
                place = at.child(index, had is not ABSENT)
                rest = self.value(had, cells.below.get(str(origin)), old[origin], item, place)
            left.append(item if rest is ABSENT else rest)
        return left[: last + 1] if isinstance(base, list) else ABSENT

    def _new(self, new: Any, at: _Place) -> Any:
        if self._with_column(at.path) and not self._is_spread(at.path):
            self._put(at.path, new)
            return ABSENT
        paths = (path for path, _ in spread(new, at.kind, at.path, at.inherits))
        if not at.has_base or all(map(self._with_column, paths)):
            return self._fill(new, at)
        return self.mapping(ABSENT, _Cells(), {}, new, at) if new and isinstance(new, dict) else new

    def _fill(self, new: Any, at: _Place) -> Any:
        for path, value in spread(new, at.kind, at.path, at.inherits):
            self._put(path, value)
        return ABSENT

    def _put(self, path: Path, value: Any, sheet: Sheet | None = None) -> None:
        sheet = sheet or self._with_column(path) or self._sheets[0]
        self.rows[sheet][_column_path(sheet, path)] = value

    def _with_column(self, path: Path) -> Sheet | None:
        return next((it for it in self._sheets if _column_path(it, path) in it.columns), None)

    def _is_spread(self, path: Path) -> bool:
        """Whether there are columns for its parts."""
        columns = (column for sheet in self._sheets for column in sheet.columns)
        return any(len(column) > len(path) and column[: len(path)] == path for column in columns)


def _column_path(sheet: Sheet, path: Path) -> Path:
    """In free JSON, a column's digits are read as a position, and may yet be a mapping's key."""
    as_positions = tuple(
        int(key) if str(key).isdecimal() and str(int(key)) == key else key for key in path
    )
    return as_positions if path not in sheet.columns and as_positions in sheet.columns else path


def _tree(rows: dict[Sheet, Row]) -> _Cells:
    top = _Cells()
    for sheet, row in rows.items():
        for path, value in row.items():
            cells = top
            for key in path:
                cells = cells.below.setdefault(str(key), _Cells())
            cells.value = value
            cells.sheets.append(sheet)
    return top


def _moved_positions(old: dict[str, Any], new: dict[str, Any]) -> dict[str, str]:
    """The old key of each change to an inherited item, which moves with the template's list."""
    if old.keys() == new.keys() or all(same(old[key], new.get(key, ABSENT)) for key in old):
        return {key: key for key in new}
    olds, news = (sorted(each, key=lambda key: position(key) or 0) for each in (old, new))
    pairs = pair_items("", [old[key] for key in olds], [new[key] for key in news])
    return dict.fromkeys(new, "") | {news[to]: olds[origin] for origin, to in pairs.items()}


def _laid(section: str, layers: Layers) -> dict[str, Any]:
    cells = {path: value for row in layers.rows.values() for path, value in row.items()}
    return lay_over(section, None if layers.yaml is ABSENT else layers.yaml, cells)


def _too_long(section: str, layers: Layers) -> Iterator[str]:
    for row in layers.rows.values():
        for path, value in row.items():
            kind = field_type(section, path)
            if kind and cell_length(value, kind) > MAX_CELL_CHARACTERS:
                yield str(path[0])
