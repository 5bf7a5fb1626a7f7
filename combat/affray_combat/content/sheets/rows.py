"""The rows under a header: which are entries, and what their cells hold."""

import math
import re
from typing import Any, Final

from affray_combat.content.field_types import field_type
from affray_combat.content.locations import FileProblem
from affray_combat.content.problems import Path
from affray_combat.content.sheets import words
from affray_combat.content.sheets.cells import EMPTY, ID, as_text, read_cell
from affray_combat.content.sheets.header_row import Column, read_columns
from affray_combat.content.sheets.sheet import MAX_CELLS, Sheet, SheetError

MAX_PROBLEMS: Final = 50
"""A sheet is read no further once it has this many."""

_STARTS_AS_ID: Final = re.compile(r'[\w"#]|="|-\w')
_NUMERAL: Final = re.compile(r"\b\d")
_IF_NOTE: Final = "If the row is a note, start its id cell with #"


def read_rows(sheet: Sheet, problems: list[FileProblem], warnings: list[FileProblem]) -> None:
    """Fills in the rest of a sheet that has its grid. Raises `SheetError` if it has no header."""
    _Reader(sheet, read_columns(sheet, problems, warnings), problems, warnings).read()


class _Reader:
    def __init__(
        self,
        sheet: Sheet,
        columns: list[Column],
        problems: list[FileProblem],
        warnings: list[FileProblem],
    ) -> None:
        self.sheet, self.columns, self.problems, self.warnings = sheet, columns, problems, warnings
        self.header = [as_text(cell).lower() for cell in sheet.grid[sheet.header_row]]
        self.modifiers = [each for each in columns if _is_modifier_value(sheet.section, each.path)]

    def read(self) -> None:
        sheet, most = self.sheet, len(self.problems) + MAX_PROBLEMS
        headings = self._spread_merged()
        body = range(sheet.header_row + 1, len(sheet.grid))
        names = {row: self._text(row, sheet.id_column) for row in body if row not in headings}
        names = {row: name for row, name in names.items() if not self._is_aside(row, name)}
        last = next((row for row in reversed(names) if self._is_entry(row, names[row])), 0)
        for row, name in names.items():
            if len(self.problems) >= most:
                message = f"has {MAX_PROBLEMS} problems by here, so the rest was not read"
                self.problems.append(sheet.problem(message, row))
                return
            if self._is_heading(row, name):
                self._warn(f"{name[:60]!r} is no id, so its row is not read. {_IF_NOTE}", row)
            elif self._is_captions(row, name):
                self._warn(f"taken for the columns' units or types, and not read. {_IF_NOTE}", row)
            elif row <= last or not self._is_footer(row, name):
                try:
                    self._read_cells(row, self._read_id(row, name))
                except SheetError as error:
                    column = sheet.id_column if error.column is None else error.column
                    self.problems.append(sheet.problem(str(error), row, column))
        for index in (index for index, name in enumerate(self.header) if not name):
            if filled := next((row for row in sheet.rows.values() if self._text(row, index)), 0):
                message = "not read, since its column has no name; name it # if it holds notes"
                self._warn(message, filled, index)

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

    def _is_aside(self, row: int, name: str) -> bool:
        """Whether a row is empty, is commented out, repeats the header, or has only notes."""
        texts = map(as_text, self.sheet.grid[row])
        if name.lower() == self.header[self.sheet.id_column]:
            pairs = zip(texts, self.header, strict=False)
            return all(text.lower() in ("", above) for text, above in pairs)
        if name:
            return words.is_comment(name)
        first = next(filter(None, texts), "")
        if not first or words.is_total(first):
            return True
        return not any(self._text(row, column.index) for column in self.columns)

    def _is_entry(self, row: int, name: str) -> bool:
        return bool(name) and not words.is_total(name) and not self._is_heading(row, name)

    def _is_heading(self, row: int, name: str) -> bool:
        is_prose = name and (" " in name or not _STARTS_AS_ID.match(name))
        return bool(is_prose) and self._is_lone_text(row, self.sheet.id_column)

    def _is_captions(self, row: int, name: str) -> bool:
        """Whether it comes before any entry, and has only words where numbers belong."""
        if self.sheet.rows or not words.is_caption(name):
            return False
        texts = [(self._text(row, each.index), each) for each in self.columns if each.kind.number]
        if any(_NUMERAL.search(text) for text, _ in texts):
            return False
        # With an id, a row whose words are all formulas or the like is an entry.
        return any(text and not (name and each.accepts(text)) for text, each in texts)

    def _is_footer(self, row: int, name: str) -> bool:
        """For a row below the last entry."""
        first = next(index for index, above in enumerate(self.header) if above)
        if name:
            self._warn(f'taken for totals, and not read; write "{name}" if it is an id', row)
        elif self._is_lone_text(row, first):
            self._warn("has no id, so it is taken for a note, and not read", row, first)
        elif len(self.sheet.rows) > 1 and all(self._is_sum(row, each) for each in self.columns):
            self._warn("taken for totals, and not read: it has no id, and adds up the rest", row)
        else:
            return False
        return True

    def _is_sum(self, row: int, column: Column) -> bool:
        if not self._text(row, column.index):
            return True
        cell = self.sheet.grid[row][column.index]
        total = column.read(cell) if column.accepts(cell) else None
        above = (values.get(column.path) for values in self.sheet.values.values())
        added = sum(value for value in above if isinstance(value, int | float))
        return isinstance(total, int | float) and math.isclose(total, added)

    def _read_id(self, row: int, typed: str) -> str:
        sheet, cells = self.sheet, self.sheet.grid[row]
        if sheet.delimiter and any(map(as_text, cells[len(self.header) :])):
            raise SheetError(
                f"the row has more cells than the header; if a value has a {sheet.delimiter!r} in "
                "it, put it in quotes, and otherwise give this column a name",
                column=len(self.header),
            )
        if not typed:
            raise SheetError(f"the row has values but no id. {_IF_NOTE}")
        if words.is_total(typed):
            raise SheetError(f'may be a row of totals; write "{typed}" if it is an id. {_IF_NOTE}')
        name = read_cell(cells[sheet.id_column], ID)
        name = typed if name is None else str(name)
        if name in sheet.rows:
            first = sheet.locate(sheet.rows[name], sheet.id_column).cell
            raise SheetError(f"duplicate id {name!r}; it is also in cell {first}")
        return name

    def _read_cells(self, row: int, name: str) -> None:
        sheet, cells = self.sheet, self.sheet.grid[row]
        sheet.rows[name] = row
        values = sheet.values[name] = {}
        if len(cells) < len(self.header):
            cells = cells + [""] * (len(self.header) - len(cells))
        for column in self.columns:
            try:
                if (cell := cells[column.index]) != "" and (
                    value := column.read(cell)
                ) is not EMPTY:
                    values[column.path] = value
            except SheetError as error:
                self._refuse(str(error), name, column)
        for column in self.modifiers:
            if isinstance(values.get(column.path), int | float):
                self._settle_percentage(self._text(row, column.index), name, column)

    def _settle_percentage(self, text: str, name: str, column: Column) -> None:
        """To a modifier, 30% is 30 if its `op` counts in percent, and otherwise 0.3."""
        if not text.endswith(("%", "\uff05")):
            return
        values, points = self.sheet.values[name], column.read(text[:-1])
        operation = values.get((*column.path[:-1], "op"))
        if operation in ("percent", "compound"):
            values[column.path] = points
        elif operation is None:
            self._refuse(
                f"{text} is {points} if `op` is percent or compound, and otherwise "
                f"{values[column.path]}; write that number, or give `op` in this row",
                name,
                column,
            )

    def _refuse(self, message: str, name: str, column: Column) -> None:
        sheet, path = self.sheet, (self.sheet.section, name, *column.path)
        self.problems.append(sheet.problem(message, sheet.rows[name], column.index, path))

    def _warn(self, message: str, row: int, column: int | None = None) -> None:
        column = self.sheet.id_column if column is None else column
        self.warnings.append(self.sheet.problem(message, row, column))

    def _text(self, row: int, column: int) -> str:
        cells: list[Any] = self.sheet.grid[row]
        return as_text(cells[column]) if column < len(cells) else ""

    def _is_alone(self, row: int) -> bool:
        return sum(map(bool, map(as_text, self.sheet.grid[row]))) == 1

    def _is_lone_text(self, row: int, column: int) -> bool:
        is_text = self._text(row, column) and isinstance(self.sheet.grid[row][column], str)
        return bool(is_text) and self._is_alone(row)


def _is_modifier_value(section: str, path: Path) -> bool:
    holder = field_type(section, path[:-1])
    return path[-1] == "value" and holder is not None and "op" in holder.fields
