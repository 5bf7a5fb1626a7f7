"""Edits the cells of a CSV or TSV file, and leaves every other byte as it was."""

import codecs
import re
from dataclasses import dataclass
from typing import Any

from affray_cli.content.edits import RowChanges, columns_for
from affray_combat.content.field_types import field_type
from affray_combat.content.problems import Path
from affray_combat.content.sheets import text_files
from affray_combat.content.sheets.cells import id_cell, to_text
from affray_combat.content.sheets.columns import header
from affray_combat.content.sheets.rows import read_rows
from affray_combat.content.sheets.sheet import Sheet
from affray_services.merging.values import ABSENT

_DOUBTFUL = re.compile(r"\d[.,]\d{3}(?!\d)")
_LINE_END = re.compile(r"\r\n|\r|\n|\Z")


@dataclass
class _Record:
    """`cells` are as the file has them, with their quotes and padding."""

    cells: list[str]
    end: str


def edited(data: bytes, sheet: Sheet, changes: RowChanges) -> bytes:
    """`sheet` is what was read from `data`.

    Whether 1.000 is a thousand may have been shown only by a number that is now changed. It is
    then spelt again, in a way that needs no other.
    """
    new = _with_changes(data, sheet, changes)
    if not (doubtful := _doubtful_numbers(sheet, changes)):
        return new
    reread = Sheet(sheet.file, sheet.name, sheet.section)
    text_files.fill(reread, new)
    read_rows(reread, [], [])
    respelt = dict(changes)
    for id, path, value in doubtful:
        if reread.values.get(id, {}).get(path) != value:
            respelt[id] = (respelt.get(id) or {}) | {path: value}
    return _with_changes(data, sheet, respelt)


def _doubtful_numbers(sheet: Sheet, changes: RowChanges) -> list[tuple[str, Path, Any]]:
    """Those that stay, and that another decimal mark would make other numbers."""
    return [
        (id, path, value)
        for id, values in sheet.values.items()
        if (changed := changes.get(id, {})) is not None
        for path, value in values.items()
        if path not in changed and not isinstance(value, str)
        if _DOUBTFUL.search(sheet.grid[sheet.rows[id]][sheet.columns[path]])
    ]


def _with_changes(data: bytes, sheet: Sheet, changes: RowChanges) -> bytes:
    """A new row goes below the last entry."""
    records = _records(data.decode("utf-8-sig"), sheet.delimiter)
    head, added = records[sheet.header_row], columns_for(sheet, changes)
    columns, width = sheet.columns | added, len(head.cells)
    quotes_all = all(cell.startswith('"') for cell in head.cells if cell)
    is_last_line_open, newline = not records[-1].end, records[0].end or "\n"

    def put(record: _Record, column: int, text: str) -> None:
        record.cells += [""] * (column + 1 - len(record.cells))
        record.cells[column] = _like(record.cells[column], text, sheet.delimiter, quotes_all)

    for path, column in added.items():
        put(head, column, header(sheet.section, path))
    for record in records[sheet.hidden_lines :] if added else ():
        if len(record.cells) >= width and record.cells != [""]:
            record.cells += [""] * (len(head.cells) - len(record.cells))
    new, removed = list[_Record](), set[int]()
    for id, cells in changes.items():
        if cells is None:
            removed.add(sheet.rows[id])
            continue
        if id not in sheet.rows:
            new.append(_Record([""] * len(head.cells), ""))
            put(new[-1], sheet.id_column, id_cell(id))
        record = records[sheet.rows[id]] if id in sheet.rows else new[-1]
        for path, value in cells.items():
            put(record, columns[path], _text(sheet, path, value))
    last = max(sheet.rows.values(), default=sheet.header_row)
    kept = [
        each
        for row, record in enumerate(records)
        for each in (*([] if row in removed else [record]), *(new if row == last else []))
    ]
    for record in kept:
        record.end = "" if record is kept[-1] and is_last_line_open else record.end or newline
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    return mark + "".join(sheet.delimiter.join(it.cells) + it.end for it in kept).encode()


def _records(text: str, delimiter: str) -> list[_Record]:
    """As `csv` divides them, which doesn't say where."""
    cell = re.compile(f'(?: *"(?:[^"]++|"")*+")?[^{re.escape(delimiter)}\r\n]*')
    records, cells, at = list[_Record](), list[str](), 0
    while found := (at < len(text) or cells) and cell.match(text, at):
        cells.append(found[0])
        at = found.end() + 1
        if end := _LINE_END.match(text, found.end()):
            records.append(_Record(cells, end[0]))
            cells, at = [], end.end()
    return records


def _text(sheet: Sheet, path: Path, value: Any) -> str:
    kind = field_type(sheet.section, path)
    return "" if value is ABSENT or kind is None else to_text(value, kind, sheet.decimal)


def _like(old: str, text: str, delimiter: str, quotes_all: bool) -> str:
    """`text` as a cell, in the style of the one that it replaces."""
    bare = old.strip(" ")
    if bare.strip('"') in ("true", "false") and text in ("TRUE", "FALSE"):
        text = text.lower()
    is_quoted = bare.startswith('"') if bare else quotes_all and bool(text)
    if is_quoted or any(mark in text for mark in f'{delimiter}"\r\n'):
        text = '"' + text.replace('"', '""') + '"'
    return old.replace(bare, text, 1) if bare else old + text
