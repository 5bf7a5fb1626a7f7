"""Which row of a grid is its header, and how each column under it is read."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Final

from affray_combat.content.field_types import FieldType
from affray_combat.content.locations import FileProblem
from affray_combat.content.problems import Path
from affray_combat.content.sheets import numbers, words
from affray_combat.content.sheets.cells import EMPTY, ID, as_text, read_cell, tidy
from affray_combat.content.sheets.columns import read_header
from affray_combat.content.sheets.sheet import Sheet, SheetError, Unreadable, column_name

MAX_TITLE_ROWS: Final = 50


@dataclass(slots=True)
class Column:
    index: int
    path: Path
    kind: FieldType
    marks: str = numbers.EITHER
    _known: dict[str | float, Any] = field(default_factory=dict)

    def read(self, cell: Any) -> Any:
        """Like `read_cell`, and quicker, since most columns have few different cells."""
        if type(cell) is bool:  # As a key, True is 1.
            return read_cell(cell, self.kind, self.marks)
        if (value := self._known.get(cell, EMPTY)) is EMPTY:
            value = self._known[cell] = read_cell(cell, self.kind, self.marks)
        return value

    def accepts(self, cell: Any) -> bool:
        try:
            self.read(cell)
        except SheetError:
            return False
        return True


def is_id_header(cell: Any) -> bool:
    return isinstance(cell, str) and len(cell) < 40 and words.fold(tidy(cell)) == "id"


def read_columns(
    sheet: Sheet, problems: list[FileProblem], warnings: list[FileProblem]
) -> list[Column]:
    """Also sets what `sheet` says of its header. Raises `SheetError` if it has none."""
    row = sheet.header_row = _lowest_of_merged(sheet, _find_header(sheet))
    cells, columns, unknown = sheet.grid[row], list[Column](), dict[int, str]()
    sheet.id_column = next(index for index, cell in enumerate(cells) if is_id_header(cell))
    beside = {words.fold(as_text(cell)) for cell in cells}
    for index, name in enumerate(map(as_text, cells)):
        if not name or index == sheet.id_column:
            continue
        try:
            if isinstance(cells[index], Unreadable) or words.is_error(name):
                read_cell(cells[index], ID)
            if column := _column(sheet, index, name, beside):
                columns.append(column)
            elif not words.is_notes(name):
                unknown[index] = repr(name)
        except SheetError as error:
            problems.append(sheet.problem(str(error), row, index))
    if unknown:
        message = (
            f"not read, since {sheet.section} have no such field: {', '.join(unknown.values())}. "
            "Start a column's name with # to say that it is a note"
        )
        # With no column to read, this is hardly the header that was meant.
        (warnings if columns or problems else problems).append(
            sheet.problem(message, row, min(unknown))
        )
    _settle_decimal_mark(sheet, columns)
    return columns


def _find_header(sheet: Sheet) -> int:
    """Of the first rows with an `id`, the first that names a field too."""
    head = sheet.grid[: MAX_TITLE_ROWS + 1]
    found = [row for row, cells in enumerate(head) if any(map(is_id_header, cells))]
    for row in found:
        for name in filter(None, map(as_text, head[row])):
            with suppress(SheetError):
                if read_header(sheet.section, name):
                    return row
    if found:
        return found[0]
    if not any(any(map(as_text, cells)) for cells in sheet.grid):
        raise SheetError("is empty; it needs at least a header, with a column named id")
    raise SheetError(
        f"has no column named id in its first {MAX_TITLE_ROWS + 1} rows; "
        "it needs a header of `id` and the names of fields, and then a row for each entry"
    )


def _lowest_of_merged(sheet: Sheet, row: int) -> int:
    """Where `id` is merged down through rows of group names, the names are in the last."""
    grid = sheet.grid
    tall = {left: bottom for (top, left), (bottom, _) in sheet.merged if top == row < bottom}
    tall = {left: bottom for left, bottom in tall.items() if left < len(grid[row])}
    lowest = next((tall[left] for left in tall if is_id_header(grid[row][left])), row)
    if lowest >= len(grid):
        return row
    for left in (left for left, bottom in tall.items() if bottom == lowest):
        grid[lowest] += [""] * (left + 1 - len(grid[lowest]))
        grid[lowest][left] = grid[row][left]
    return lowest


def _column(sheet: Sheet, index: int, name: str, beside: set[str]) -> Column | None:
    if is_id_header(name):
        first = sheet.id_column
    elif found := read_header(sheet.section, name, beside):
        if (first := sheet.columns.setdefault(found[0], index)) == index:
            return Column(index, *found)
    else:
        return None
    raise SheetError(f"duplicate column {name!r}; it is also column {column_name(first)}")


def _settle_decimal_mark(sheet: Sheet, columns: list[Column]) -> None:
    """By the numbers that can be read in only one way, and by the delimiter."""
    indexes = [column.index for column in columns if column.kind.number]
    body = (row for row in sheet.grid[sheet.header_row + 1 :] if not _is_comment(sheet, row))
    cells = {row[index] for row in body for index in indexes if index < len(row)}
    shown = numbers.marks_shown(cell for cell in cells if type(cell) is str)
    sheet.decimal = "," if shown == {","} or (not shown and sheet.delimiter == ";") else "."
    if sheet.delimiter == ";" and shown == {"."}:
        marks = numbers.LIKELY_POINT  # Whoever saved it may type commas, and keeps points as text.
    elif sheet.delimiter != ",":
        marks = shown.pop() if len(shown) == 1 else numbers.EITHER
    else:
        marks = numbers.EITHER if "," in shown else "." if shown else numbers.LIKELY_POINT
    for column in columns:
        column.marks = marks


def _is_comment(sheet: Sheet, row: list[Any]) -> bool:
    name = row[sheet.id_column] if sheet.id_column < len(row) else ""
    return isinstance(name, str) and words.is_comment(name)
