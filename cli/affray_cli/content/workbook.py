"""Tables as an xlsx workbook, set up for working in."""

import io
import unicodedata
from itertools import groupby
from typing import Any, Final

import xlsxwriter

from affray_cli.content.tables import Table
from affray_combat.content.field_types import FieldType
from affray_combat.content.sheets.cells import ID, id_cell, to_cell
from affray_combat.content.sheets.columns import header

NOTES_SHEET: Final = "#read me"

_MAX_WIDTH: Final = 40
_FILTER_BUTTON: Final = 3
_ROWS_MEASURED: Final = 200
_MAX_CHOICES_LENGTH: Final = 255
"""Excel's limit for a drop-down list, with its commas."""
_BANDS: Final = ("#DCE6F1", "#EBF1DE")
_NOTES: Final = (
    "Each sheet is a section of the pack, with a row for each entry. Add rows and columns freely.",
    "A column is a field. Dots go deeper, and lists count from 0: steps.1.amount.",
    "An empty cell sets nothing: the value comes from the YAML, a template or the default.",
    "A row with `extends` starts from that entry. One with `abstract` is only a template.",
    "In such a row, [] under `steps` starts a list of its own. Without it, the columns change "
    "the steps that it inherits.",
    "Write a list of ids as: a, b, c",
    "Formulas work: the game reads their saved results.",
    "A sheet, a column or an id that starts with # is a note, as this sheet is.",
)


def workbook(tables: list[Table], remarks: list[str]) -> bytes:
    """`remarks` go on the last sheet, with a guide to the others."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        for table in tables:
            _add_table(book, table)
        notes = book.add_worksheet(NOTES_SHEET)
        notes.set_column(0, 0, 110, book.add_format({"text_wrap": True}))
        for row, line in enumerate((*_NOTES, "", *remarks)):
            notes.write_string(row, 0, line)
    return data.getvalue()


def _add_table(book: Any, table: Table) -> None:
    sheet = book.add_worksheet(table.section)
    as_text = book.add_format({"num_format": "@"})  # Or 1-3 becomes a date when it is edited.
    names = ["id", *(header(table.section, path) for path in table.columns)]
    places = {path: column for column, path in enumerate(table.columns, 1)}
    widths = [_width(name) + _FILTER_BUTTON for name in names]
    for row, (id, values) in enumerate(table.rows.items(), 1):
        cells = {places[path]: to_cell(each, table.columns[path]) for path, each in values.items()}
        for column, cell in ({0: id_cell(id)} | cells).items():
            # Never `write`, which makes formulas and links of text.
            if isinstance(cell, bool):
                sheet.write_boolean(row, column, cell)
            elif isinstance(cell, str):
                sheet.write_string(row, column, cell)
            else:
                sheet.write_number(row, column, cell)
            if row <= _ROWS_MEASURED or not column:
                widths[column] = max(widths[column], min(_width(str(cell)) + 1, _MAX_WIDTH))
    for column, kind in enumerate((ID, *table.columns.values())):
        is_text = not (kind.number or kind.flag or kind.free)
        sheet.set_column(column, column, widths[column], as_text if is_text else None)
        _offer_choices(sheet, column, len(table.rows), kind)
    _write_header(book, sheet, names)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(table.rows), len(names) - 1)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})


def _write_header(book: Any, sheet: Any, names: list[str]) -> None:
    """The colour changes from one step, or one mapping, to the next."""

    def group(column: int) -> list[str]:
        *above, _ = names[column].split(".")
        return above[:2] if "".join(above[1:2]).isdecimal() else above[:1]

    style = {"bold": True, "bottom": 1, "num_format": "@"}
    bands = [book.add_format(style | {"bg_color": colour}) for colour in _BANDS]
    for number, (_, columns) in enumerate(groupby(range(len(names)), group)):
        for column in columns:
            sheet.write_string(0, column, names[column], bands[number % len(bands)])


def _offer_choices(sheet: Any, column: int, rows: int, kind: FieldType) -> None:
    words = [word for word in kind.words if isinstance(word, str)]
    if words and not kind.text and len(",".join(words)) <= _MAX_CHOICES_LENGTH:
        rule = {"validate": "list", "source": words, "show_error": False}
        sheet.data_validation(1, column, rows, column, rule)


def _width(text: str) -> int:
    shown = text[: 2 * _MAX_WIDTH]
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in shown)
