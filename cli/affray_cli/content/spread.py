"""An entry's plain data as the cells of a row: a cell for each value, under its path."""

from collections.abc import Callable, Iterator
from typing import Any, Final

from affray_combat.content.field_types import FieldType
from affray_combat.content.problems import Path
from affray_combat.content.sheets.cells import to_text

MAX_CELL_CHARACTERS: Final = 32_767
"""Excel's limit, in UTF-16 code units."""

Row = dict[Path, Any]


def spread(
    value: Any,
    kind: FieldType,
    path: Path,
    inherits: bool,
    stays_whole: Callable[[Path, Any], bool] = lambda path, value: False,
) -> Iterator[tuple[Path, Any]]:
    """Mappings, and lists of them, get a cell for each part. Any other list is one cell.

    Where a list is inherited, its columns would only change items. So with `inherits`, a list of
    the entry's own starts with a cell that empties it.
    """
    is_records = isinstance(value, list) and not kind.free and _are_mappings(value)
    if not (value and (is_records or isinstance(value, dict))) or stays_whole(path, value):
        yield path, value
    elif is_records:
        if inherits:
            yield path, []
        for index, item in enumerate(value):
            yield from spread(item, kind.item or kind, (*path, index), False, stays_whole)
    else:
        for key, member in value.items():
            below = (*path, column_key(key, kind))
            yield from spread(member, kind.child(key) or kind, below, inherits, stays_whole)


def column_key(key: str, kind: FieldType) -> str | int:
    """A mapping's key in a column's path, where the positions of a list are numbers."""
    return int(key) if kind.item and key.isdecimal() else key


def cell_length(value: Any, kind: FieldType) -> int:
    """As a spreadsheet counts it."""
    return len(to_text(value, kind).encode("utf-16-le")) // 2


def _are_mappings(items: list[Any]) -> bool:
    return all(isinstance(item, dict) for item in items)
