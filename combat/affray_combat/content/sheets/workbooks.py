"""An xlsx workbook to grids of values.

The library gives a formula with no result as an empty cell, drops the percent from a number, and
makes room for every cell up to the farthest. So a sheet's XML is searched for those as well.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum

from affray_combat.content.sheets import words
from affray_combat.content.sheets.numbers import Percentage
from affray_combat.content.sheets.sheet import Sheet, SheetError, Unreadable, check_extent

MAX_UNPACKED_BYTES: Final = 256 * 2**20

_FILLED: Final = re.compile(rb"""c\s[^<>]*?(?<=\s)r=["']([A-Za-z]+)([0-9]{1,9})["'][^>]*+(?<!/)>""")
_NAMELESS: Final = re.compile(rb"<(?:\w+:)?c(?:>|\s(?!r=)(?![^>]*\sr=))")
_CELL_END: Final = re.compile(rb"</(?:\w+:)?c>")
_FORMULA: Final = re.compile(
    rb"<(?:\w+:)?f\b(?:[^>]*?/>|[^>]*>[^<]*</(?:\w+:)?f>)\s*(?:<(?:\w+:)?(v|is)\b[^>]*>([^<]*))?"
)
_CONSTANT: Final = re.compile(rb">(TRUE|FALSE)\(\)<")
"""LibreOffice saves every TRUE and FALSE as a formula."""
_RECALCULATE: Final = (
    "open the workbook, recalculate all (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice) "
    "and save it"
)
_NO_RESULT: Final = Unreadable(f"is a formula with no saved value; {_RECALCULATE}")
_STAND_IN: Final = Unreadable(
    f"is a formula with no calculated value, only the 0 that a program saved for it; {_RECALCULATE}"
)
_PERCENT_FORMATS: Final = ("9", "10")
_LITERAL: Final = re.compile(r'"[^"]*"|[\\_*].')
_PLAIN: Final = {str, float, int, bool}


class Workbook:
    """Its methods raise `SheetError`."""

    def __init__(self, data: bytes) -> None:
        with _refusing_damage():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            self._check_archive()
            book = ElementTree.fromstring(self._archive.read("xl/workbook.xml"))
            links = ElementTree.fromstring(self._archive.read("xl/_rels/workbook.xml.rels"))
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            self._percent_styles = _percent_styles(self._archive)
            targets = {link.get("Id"): link.get("Target", "") for link in links}
            self._parts = {
                sheet.get("name"): posixpath.normpath(posixpath.join("/xl", targets[link]))[1:]
                for sheet in book.iterfind("{*}sheets/{*}sheet")
                for name, link in sheet.items()
                if name.endswith("}id")
            }
        # A program that can't calculate asks for this, and a spreadsheet clears it on saving.
        asked = (each.get("fullCalcOnLoad") for each in book.iterfind("{*}calcPr"))
        self._is_uncalculated = any(each in ("1", "true") for each in asked)
        sheets = self._book.sheets_metadata
        self.names = [sheet.name for sheet in sheets if sheet.typ == SheetTypeEnum.WorkSheet]

    def is_empty(self, name: str) -> bool:
        with _refusing_damage():
            return not _CELL_END.search(self._archive.read(self._parts[name]))

    def fill(self, sheet: Sheet) -> None:
        with _refusing_damage():
            xml = self._archive.read(self._parts[sheet.name])
            if _NAMELESS.search(xml):
                raise SheetError(
                    "has cells with no address, as some programs write them; "
                    "open it in a spreadsheet and save it"
                )
            check_extent(*_extent(xml))
            read = self._book.get_sheet_by_name(sheet.name, load_merged_cells=True)
            grid: list[list[Any]] = read.to_python(skip_empty_area=False, preserve_errors=True)
            sheet.grid, sheet.merged = grid, read.merged_cell_ranges or []
        for cells in grid:
            if not _PLAIN.issuperset(map(type, cells)):
                cells[:] = map(_without_error, cells)
        for row, column in self._cells_in_percent(xml):
            if (
                row < len(grid)
                and column < len(grid[row])
                and type(grid[row][column]) in (int, float)
            ):
                grid[row][column] = Percentage.of(float(grid[row][column]))
        for row, column, cell in self._formulas_without_values(xml):
            grid.extend([] for _ in range(row + 1 - len(grid)))
            grid[row] += [""] * (column + 1 - len(grid[row]))
            grid[row][column] = cell

    def _check_archive(self) -> None:
        if "xl/workbook.xml" not in self._archive.namelist():
            raise SheetError("is not an xlsx workbook, whatever its name; save it as .xlsx")
        if sum(part.file_size for part in self._archive.infolist()) > MAX_UNPACKED_BYTES:
            raise SheetError(f"unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MiB; split it")
        if part := self._archive.testzip():
            raise zipfile.BadZipFile(f"{part} is corrupt")

    def _cells_in_percent(self, xml: bytes) -> Iterator[tuple[int, int]]:
        if styles := b"|".join(b"%d" % style for style in self._percent_styles):
            for tag in re.finditer(rb"""c\s[^<>]*?\bs=["'](?:%b)["'][^>]*>""" % styles, xml):
                if cell := _FILLED.match(tag[0]):
                    yield int(cell[2]) - 1, _column(cell[1])

    def _formulas_without_values(self, xml: bytes) -> Iterator[tuple[int, int, Unreadable | bool]]:
        for formula in _FORMULA.finditer(xml):
            holder, value = formula.groups()
            if holder == b"is" or (value and not (value == b"0" and self._is_uncalculated)):
                continue
            tag = xml[xml.rfind(b"<", 0, formula.start()) : formula.start()]
            is_empty_text = holder and not value and re.search(rb"""\st=["']str""", tag)
            if not is_empty_text and (cell := _FILLED.search(tag)):
                fault, flag = _STAND_IN if value else _NO_RESULT, _CONSTANT.search(formula[0])
                yield int(cell[2]) - 1, _column(cell[1]), flag[1] == b"TRUE" if flag else fault


@contextmanager
def _refusing_damage() -> Iterator[None]:
    damage = (zipfile.BadZipFile, zlib.error, ElementTree.ParseError, CalamineError)
    try:
        yield
    except (*damage, EOFError, KeyError, RuntimeError, ValueError, OverflowError) as error:
        raise SheetError(
            f"is damaged, half saved or not an xlsx workbook ({error}); save it again as .xlsx"
        ) from None


def _percent_styles(archive: zipfile.ZipFile) -> list[int]:
    if "xl/styles.xml" not in archive.namelist():
        return []
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    formats = {
        each.get("numFmtId")
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
        if "%" in _LITERAL.sub("", each.get("formatCode", ""))
    }.union(_PERCENT_FORMATS)
    used = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return [index for index, style in used if style.get("numFmtId") in formats]


def _without_error(cell: Any) -> Any:
    return Unreadable(words.error_reason(cell.value)) if isinstance(cell, CellError) else cell


def _extent(xml: bytes) -> tuple[int, int]:
    """Rows and columns, up to the last cell that has more than a style."""
    rows, columns, start = 0, 0, 0
    while start < len(xml):  # A piece at a time, to bound the list of what is found.
        end = xml.find(b"<", start + 2**20)
        end = len(xml) if end < 0 else end
        if cells := _FILLED.findall(xml, start, end):
            rows = max(rows, *map(int, {row for _, row in cells}))
            columns = max(columns, *(_column(each) + 1 for each in {column for column, _ in cells}))
        start = end
    return rows, columns


def _column(letters: bytes) -> int:
    number = 0
    for letter in letters[:7].upper():
        number = number * 26 + letter - ord("A") + 1
    return number - 1
