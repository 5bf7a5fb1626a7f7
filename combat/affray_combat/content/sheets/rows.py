"""A grid to entries: which row is the header, which rows are entries, and what their cells hold."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Final

from affray_combat.content.field_types import FieldType
from affray_combat.content.locations import FileProblem
from affray_combat.content.problems import Path
from affray_combat.content.sheets import numbers, words
from affray_combat.content.sheets.cells import EMPTY, ID, read_cell, tidy
from affray_combat.content.sheets.columns import read_header
from affray_combat.content.sheets.sheet import MAX_CELLS, Sheet, SheetError, Unreadable, column_name

MAX_TITLE_ROWS: Final = 50
MAX_PROBLEMS: Final = 100
"""A sheet is read no further once it has this many."""

_VALID_ID: Final = re.compile(r"[\w\-]+")
_IF_NOTE: Final = "If the row is a note, start its id cell with #"


@dataclass(slots=True)
class _Column:
    index: int
    path: Path
    kind: FieldType
    marks: str = ".,"
    known: dict[str | float, Any] = field(default_factory=dict)
    """What cells have given. Most columns have few different ones."""


def is_id_header(cell: Any) -> bool:
    return isinstance(cell, str) and len(cell) < 40 and words.fold(tidy(cell)) == "id"


def read_rows(sheet: Sheet, problems: list[FileProblem], warnings: list[FileProblem]) -> None:
    """Fills in the rest of a sheet that has its grid. Raises `SheetError` if it has no header."""
    reader = _Reader(sheet, warnings)
    reader.read()
    problems += reader.problems


class _Reader:
    def __init__(self, sheet: Sheet, warnings: list[FileProblem]) -> None:
        self.sheet, self.warnings = sheet, warnings
        self.problems: list[FileProblem] = []
        self.columns: list[_Column] = []
        self.header: list[str] = []

    def read(self) -> None:
        sheet = self.sheet
        sheet.header_row = self._find_header()
        self._read_header()
        headings = self._spread_merged()
        self._settle_decimal_mark()
        rows = [
            row
            for row in range(sheet.header_row + 1, len(sheet.grid))
            if row not in headings and not self._is_aside(sheet.grid[row])
        ]
        last = next((row for row in reversed(rows) if self._is_entry(row)), 0)
        for row in rows:
            if len(self.problems) >= MAX_PROBLEMS:
                message = f"has {MAX_PROBLEMS} problems by here, so the rest was not read"
                self.problems.append(sheet.problem(message, row))
                return
            if row <= last or not self._is_footer(row):
                self._read_row(row)
        self._mention_nameless()

    def _find_header(self) -> int:
        """Of the first rows with an `id`, the first that names a field too."""
        head = self.sheet.grid[: MAX_TITLE_ROWS + 1]
        found = [row for row, cells in enumerate(head) if any(map(is_id_header, cells))]
        for row in found:
            for name in filter(None, map(_text, head[row])):
                with suppress(SheetError):
                    if read_header(self.sheet.section, name):
                        return row
        if found:
            return found[0]
        if not any(any(map(_text, cells)) for cells in self.sheet.grid):
            raise SheetError("is empty; it needs at least a header, with a column named id")
        raise SheetError(
            f"has no column named id in its first {MAX_TITLE_ROWS + 1} rows; "
            "it needs a header of `id` and the names of fields, and then a row for each entry"
        )

    def _read_header(self) -> None:
        sheet, unknown = self.sheet, list[int]()
        cells = sheet.grid[sheet.header_row]
        self.header = [_text(cell) for cell in cells]
        sheet.id_column = next(index for index, name in enumerate(cells) if is_id_header(name))
        for index, name in enumerate(self.header):
            try:
                if isinstance(cells[index], Unreadable) or words.is_error(name):
                    read_cell(cells[index], ID)
                if name and index != sheet.id_column and not self._add_column(index, name):
                    unknown += [] if words.is_notes(name) else [index]
            except SheetError as error:
                self.problems.append(sheet.problem(str(error), sheet.header_row, index))
        if unknown:
            names = ", ".join(repr(self.header[index]) for index in unknown)
            message = (
                f"not read, since {sheet.section} have no such field: {names}. "
                "Start a column's name with # to say that it is a note"
            )
            self.warnings.append(sheet.problem(message, sheet.header_row, unknown[0]))

    def _add_column(self, index: int, name: str) -> bool:
        sheet = self.sheet
        if is_id_header(name):
            first = sheet.id_column
        elif found := read_header(sheet.section, name):
            first = sheet.columns.setdefault(found[0], index)
            if first == index:
                self.columns.append(_Column(index, *found))
                return True
        else:
            return False
        raise SheetError(f"duplicate column {name!r}; it is also column {column_name(first)}")

    def _spread_merged(self) -> set[int]:
        """Gives each cell of a merged range its value. Returns the rows that are only headings."""
        sheet, grid, headings, room = self.sheet, self.sheet.grid, set[int](), MAX_CELLS
        for (top, left), (bottom, right) in sheet.merged:
            if not (sheet.header_row < top < len(grid) and left < len(grid[top])):
                continue
            rows = range(top, min(bottom + 1, len(grid)))
            width = min(right + 1, len(self.header)) - left
            if (room := room - len(rows) * max(width, 1)) < 0:
                raise SheetError(f"its merged ranges cover more than {MAX_CELLS:,} cells")
            if left < right and left <= sheet.id_column <= right and self._is_alone(top):
                headings.update(rows)
            elif width > 0:
                for row in rows:
                    grid[row] += [""] * (left - len(grid[row]))
                    grid[row][left : left + width] = [grid[top][left]] * width
        return headings

    def _settle_decimal_mark(self) -> None:
        """By the numbers that can be read in only one way, and by the delimiter."""
        sheet, body = self.sheet, self.sheet.grid[self.sheet.header_row + 1 :]
        indexes = [column.index for column in self.columns if column.kind.number]
        cells = {row[index] for row in body for index in indexes if index < len(row)}
        shown = numbers.marks_shown(cell for cell in cells if isinstance(cell, str))
        is_comma = shown == {","} or (not shown and sheet.delimiter == ";")
        sheet.decimal = "," if is_comma else "."
        if sheet.delimiter == ",":
            shown.add(".")
        for column in self.columns:
            column.marks = "".join(shown) or ".,"

    def _is_aside(self, cells: list[Any]) -> bool:
        """Whether a row is empty, has only notes, is commented out, or repeats the header."""
        at = self.sheet.id_column
        if name := _text(cells[at]) if at < len(cells) else "":
            if name.lower() == "id":
                texts = (_text(cell).lower() for cell in cells)
                pairs = zip(texts, self.header, strict=False)
                return all(text in ("", above.lower()) for text, above in pairs)
            return words.is_comment(name)
        first = next(filter(None, map(_text, cells)), "")
        if not first or words.is_comment(first) or words.is_total(first):
            return True
        return not any(_text(cells[each.index]) for each in self.columns if each.index < len(cells))

    def _id(self, row: int) -> str:
        cells, at = self.sheet.grid[row], self.sheet.id_column
        return _text(cells[at]) if at < len(cells) else ""

    def _is_alone(self, row: int) -> bool:
        return sum(map(bool, map(_text, self.sheet.grid[row]))) == 1

    def _is_entry(self, row: int) -> bool:
        name = self._id(row)
        return bool(name) and not words.is_total(name) and not self._is_heading(row)

    def _is_heading(self, row: int) -> bool:
        name = self._id(row)
        is_prose = " " in name or not (_VALID_ID.match(name) or name[0] in '"#=')
        return is_prose and self._is_alone(row) and self._is_text(row, self.sheet.id_column)

    def _is_text(self, row: int, column: int) -> bool:
        return isinstance(self.sheet.grid[row][column], str)

    def _is_footer(self, row: int) -> bool:
        """For a row below the last entry."""
        sheet, cells = self.sheet, self.sheet.grid[row]
        if name := self._id(row):
            if words.is_total(name):
                message = f'taken for totals, and not read; write "{name}" in quotes if it is an id'
                self.warnings.append(sheet.problem(message, row, sheet.id_column))
            return words.is_total(name)
        first = next(index for index, name in enumerate(self.header) if name)
        if self._is_alone(row) and _text(cells[first]) and self._is_text(row, first):
            self.warnings.append(sheet.problem("has no id, so it is taken for a note", row, first))
            return True
        filled = (each for each in self.columns if each.index < len(cells))
        return len(sheet.values) > 1 and all(
            self._is_sum(cells[each.index], each) for each in filled
        )

    def _is_sum(self, cell: Any, column: _Column) -> bool:
        try:
            if (total := read_cell(cell, column.kind, column.marks)) is EMPTY:
                return True
        except SheetError:
            return False
        above = (values.get(column.path) for values in self.sheet.values.values())
        added = sum(value for value in above if isinstance(value, int | float))
        return isinstance(total, int | float) and math.isclose(total, added)

    def _read_row(self, row: int) -> None:
        sheet, cells = self.sheet, self.sheet.grid[row]
        try:
            name = self._read_id(row)
        except SheetError as error:
            column = sheet.id_column if error.column is None else error.column
            self.problems.append(sheet.problem(str(error), row, column))
            return
        if name is None:
            return
        sheet.rows[name] = row
        values = sheet.values[name] = {}
        if len(cells) < len(self.header):
            cells = cells + [""] * (len(self.header) - len(cells))
        for column in self.columns:
            cell = cells[column.index]
            if cell == "":
                continue
            value = EMPTY if type(cell) is bool else column.known.get(cell, EMPTY)  # True == 1.0
            if value is EMPTY:
                try:
                    value = read_cell(cell, column.kind, column.marks)
                except SheetError as error:
                    path = (sheet.section, name, *column.path)
                    self.problems.append(sheet.problem(str(error), row, column.index, path))
                if value is EMPTY:
                    continue
                if type(cell) is not bool:
                    column.known[cell] = value
            values[column.path] = value

    def _read_id(self, row: int) -> str | None:
        """None for a heading between entries."""
        sheet, cells = self.sheet, self.sheet.grid[row]
        if sheet.delimiter and any(map(_text, cells[len(self.header) :])):
            raise SheetError(
                f"the row has more cells than the header; if a value has a {sheet.delimiter!r} in "
                "it, put it in quotes, and otherwise give this column a name",
                column=len(self.header),
            )
        if not self._id(row):
            raise SheetError(f"the row has values but no id. {_IF_NOTE}")
        if self._is_heading(row):
            message = f"{self._id(row)[:60]!r} is no id, so its row is taken for a note. {_IF_NOTE}"
            self.warnings.append(sheet.problem(message, row, sheet.id_column))
            return None
        if words.is_total(self._id(row)):
            fix = f'write "{self._id(row)}" in quotes if it is an id'
            raise SheetError(f"may be a row of totals; {fix}. {_IF_NOTE}")
        name = read_cell(cells[sheet.id_column], ID)
        name = "null" if name is None else str(name)
        if name in sheet.rows:
            first = sheet.locate(sheet.rows[name], sheet.id_column).cell
            raise SheetError(f"duplicate id {name!r}; it is also in cell {first}")
        return name

    def _mention_nameless(self) -> None:
        sheet = self.sheet
        for index in (index for index, name in enumerate(self.header) if not name):
            rows = (row for row in sheet.rows.values() if index < len(sheet.grid[row]))
            if (
                row := next((row for row in rows if _text(sheet.grid[row][index])), None)
            ) is not None:
                message = "not read, since its column has no name; name it # if it holds notes"
                self.warnings.append(sheet.problem(message, row, index))


def _text(cell: Any) -> str:
    if isinstance(cell, str):
        return tidy(cell)
    return str(numbers.whole_if_so(cell))
