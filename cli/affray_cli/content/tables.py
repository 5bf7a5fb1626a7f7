"""A section's entries as a table: which columns it has, in what order, and what they can't hold."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Final

from affray_cli.content.restate import as_read
from affray_cli.content.spread import MAX_CELL_CHARACTERS, Row, cell_length, spread
from affray_combat.content.field_types import FieldType, entry_type, field_type
from affray_combat.content.inheritance import parent_of
from affray_combat.content.problems import Path
from affray_combat.content.sheets.layering import lay_over
from affray_combat.content.sheets.sheet import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from affray_combat.content.tables import position
from affray_services.merging.values import ABSENT, same

_FIRST: Final = ("extends", "abstract", "do", "kind", "id", "name")
_LAST: Final = ("data", "params", "description")
_UNORDERED: Final = ("attributes", "values", "costs")
"""Mappings whose order changes nothing. That of others can, as spawners take turns in theirs."""


@dataclass
class Table:
    section: str
    rows: dict[str, Row] = field(default_factory=dict)
    columns: dict[Path, FieldType] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    """What no sheet can hold, and why."""
    folded: list[str] = field(default_factory=list)
    """The fields that are JSON in one cell, since their parts would take too many columns."""


def table_of(section: str, entries: dict[str, Any]) -> Table:
    """`entries` are as they were written. The table has no rows if no sheet can hold it."""
    entries = {id: _tidied(entry, entry_type(section)) for id, entry in entries.items()}
    room = min(MAX_COLUMNS, MAX_CELLS // (len(entries) + 1)) - 1  # One is for the ids.
    if len(entries) >= MAX_ROWS:
        cause = f"it has {len(entries):,} entries, and a sheet holds {MAX_ROWS - 1:,}"
        return Table(section, left_out=[f"{section}: {cause}"])
    folded: list[str] = []
    while True:
        table = _Builder(section, folded).build(entries)
        if len(table.columns) <= room:
            return table
        widths = Counter(str(path[0]) for path in table.columns)
        [(widest, width)] = widths.most_common(1)
        if width == 1:
            cause = f"it needs {len(table.columns):,} columns, and its sheet holds {room:,}"
            return Table(section, left_out=[f"{section}: {cause}"])
        folded.append(widest)


class _Builder:
    def __init__(self, section: str, folded: list[str]) -> None:
        self._table, self._kind = Table(section, folded=folded), entry_type(section)
        self._orders: dict[Path, list[str]] = {}

    def build(self, entries: dict[str, Any]) -> Table:
        table = self._table
        table.rows = {id: self._row(id, entry) for id, entry in entries.items()}
        tree: dict[Any, Any] = {}
        paths = dict.fromkeys(path for row in table.rows.values() for path in row)
        for path in paths:
            branch = tree
            for key in path:
                branch = branch.setdefault(key, {})
        ordered = self._in_order(tree, (), self._kind)
        table.columns = {path: kind for path, kind in ordered if path in paths}
        return table

    def _row(self, id: str, entry: dict[str, Any]) -> Row:
        section, inherits = self._table.section, parent_of(entry) is not None
        row = dict(spread(entry, self._kind, (), inherits, self._stays_whole)) if entry else {}
        laid = lay_over(section, None, row)
        # Columns can't say everything, such as a template's null. A cell of JSON can.
        for key in () if same(laid, entry) else entry:
            if not same(laid.get(key, ABSENT), entry[key]):
                row = _without(row, key) | {(key,): entry[key]}
        for path, value in list(row.items()):
            if isinstance(value, str | list | dict) and (length := _too_long(section, path, value)):
                row = _without(row, path[0])
                self._table.left_out.append(
                    f"{section}.{id}.{path[0]}: it needs a cell of {length:,} characters, "
                    f"and one holds {MAX_CELL_CHARACTERS:,}"
                )
        return row

    def _stays_whole(self, path: Path, value: Any) -> bool:
        if not path or path[0] in self._table.folded:
            return bool(path)
        if not isinstance(value, dict) or path[-1] in _UNORDERED:
            return False
        kind = field_type(self._table.section, path)
        if kind is None or kind.free or not kind.member:
            return False
        return not _fit_in(self._orders.setdefault(path, []), list(value))

    def _in_order(
        self, tree: dict[Any, Any], path: Path, kind: FieldType
    ) -> Iterator[tuple[Path, FieldType]]:
        """What names a thing comes first, then single values, then mappings, lists and prose."""
        own = {key: index for index, key in enumerate(self._orders.get(path, kind.fields))}

        def rank(key: Any) -> tuple[float, ...]:
            if isinstance(key, int) or (not path and key not in kind.fields):
                return 3, position(str(key)) or 0
            if key not in kind.fields:
                return 4, own.get(key, 0)
            if key in _FIRST or key in _LAST:
                return (0, _FIRST.index(key)) if key in _FIRST else (5, _LAST.index(key))
            depth = 0 if not tree[key] else 2 if kind.fields[key].item else 1
            return 1, depth, 0 if kind.tag else own[key]

        for key in sorted(tree, key=rank):
            below = kind.child(key) or kind
            yield (*path, key), below
            yield from self._in_order(tree[key], (*path, key), below)


def _fit_in(order: list[str], keys: list[str]) -> bool:
    """Adds the new keys to the order of the columns, unless the others are in another order."""
    places = {key: index for index, key in enumerate(order)}
    known = [places[key] for key in keys if key in places]
    if known != sorted(known):
        return False
    at = len(order)
    for key in reversed(keys):
        if key in places:
            at = places[key]
        else:
            order.insert(at, key)
    return True


def _without(row: Row, key: str | int) -> Row:
    return {path: value for path, value in row.items() if path[0] != key}


def _too_long(section: str, path: Path, value: Any) -> int:
    """Its length, if no cell holds it."""
    if len(str(value)) < MAX_CELL_CHARACTERS // 12:  # No character's escape is longer.
        return 0
    length = cell_length(value, field_type(section, path) or entry_type(section))
    return length if length > MAX_CELL_CHARACTERS else 0


def _tidied(value: Any, kind: FieldType) -> Any:
    """With every id as text."""
    if kind.free:
        return value
    if isinstance(value, dict):
        return {key: _tidied(each, kind.child(key) or kind) for key, each in value.items()}
    if isinstance(value, list):
        return [_tidied(each, kind.item or kind) for each in value]
    return as_read(value, kind)
