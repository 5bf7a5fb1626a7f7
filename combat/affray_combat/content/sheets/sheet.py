"""A sheet as it was read, and the names of places in it."""

from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from affray_combat.content.locations import FileProblem, Location
from affray_combat.content.problems import Path

MAX_ROWS: Final = 200_000
MAX_COLUMNS: Final = 4096
MAX_CELLS: Final = 10_000_000
"""Rows times columns, in one sheet."""


class SheetError(Exception):
    """What can't be read, and why. `row` and `column` count from 0."""

    def __init__(self, message: str, row: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.row, self.column = row, column


@dataclass(frozen=True)
class Unreadable:
    """Stands in a grid for a cell with no usable value. It matters only if that cell is read."""

    reason: str


@dataclass(eq=False)
class Sheet:
    """A CSV or TSV file, or one sheet of a workbook. Rows and columns count from 0."""

    file: str
    name: str
    """Empty unless it is in a workbook."""
    section: str
    grid: list[list[Any]] = field(default_factory=list)
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    """In a text file, the line on which each row starts."""
    hidden_lines: int = 0
    """1 if there is a `sep=` line, which a spreadsheet doesn't show as a row."""
    delimiter: str = ""
    decimal: str = "."
    header_row: int = 0
    id_column: int = 0
    columns: dict[Path, int] = field(default_factory=dict)
    """By their path below the entry, in which a list's position is an `int`."""
    rows: dict[str, int] = field(default_factory=dict)
    values: dict[str, dict[Path, Any]] = field(default_factory=dict)
    """What each entry's filled cells hold."""

    def locate(self, row: int | None = None, column: int | None = None) -> Location:
        if row is None:
            return Location(self.file, 0, self.name)
        line = self.lines[row] if row < len(self.lines) else row + 1
        cell = "" if column is None else cell_name(row - self.hidden_lines, column)
        return Location(self.file, line, self.name, cell)

    def problem(
        self, message: str, row: int | None = None, column: int | None = None, path: Path = ()
    ) -> FileProblem:
        return self.locate(row, column).problem(path, message)


class Cell(NamedTuple):
    """A filled cell. `path` is its column's, below the entry."""

    sheet: Sheet
    row: int
    column: int
    path: Path
    value: Any

    @property
    def location(self) -> Location:
        return self.sheet.locate(self.row, self.column)


def column_name(column: int) -> str:
    rest, last = divmod(column, 26)
    return (column_name(rest - 1) if rest else "") + chr(ord("A") + last)


def cell_name(row: int, column: int) -> str:
    return f"{column_name(column)}{row + 1}"


def check_extent(rows: int, columns: int) -> None:
    """Raises `SheetError` for a sheet that is too large to hold in memory."""
    if rows > MAX_ROWS:
        limit = f"{MAX_ROWS:,} rows"
    elif columns > MAX_COLUMNS:
        limit = f"{MAX_COLUMNS:,} columns"
    elif rows * columns > MAX_CELLS:
        limit = f"{MAX_CELLS:,} cells, counting the empty ones"
    else:
        return
    raise SheetError(
        f"reaches to {cell_name(rows - 1, columns - 1)}, and a sheet can have at most {limit}; "
        "delete any stray cell out there, or split the sheet"
    )
