"""A CSV or TSV file to a grid of text."""

import csv
import io
import re
from itertools import islice
from typing import Final

from affray_combat.content.sheets.header_row import MAX_TITLE_ROWS, is_id_header
from affray_combat.content.sheets.sheet import Sheet, SheetError, check_extent

_DELIMITERS: Final = ",;\t|"
_DECLARED: Final = re.compile(r'"?sep=(.)"?[,;\t ]*[\r\n]', re.IGNORECASE)
_SAVE_AS: Final = 'save it as UTF-8 (in Excel, as "CSV UTF-8")'
_HEAD_CHARACTERS: Final = 200_000


def fill(sheet: Sheet, data: bytes) -> None:
    """Raises `SheetError`."""
    text = _decode(data)
    if declared := _DECLARED.match(text):
        sheet.delimiter, sheet.hidden_lines = declared[1], 1
        if sheet.delimiter not in _DELIMITERS:
            raise SheetError("`sep=` must name a comma, a semicolon, a tab or a bar", 0)
    else:
        usual = "\t" if sheet.file.lower().endswith(".tsv") else ","
        head = text[:_HEAD_CHARACTERS]
        sheet.delimiter = max(usual + _DELIMITERS, key=lambda each: _header_width(head, each))
    # A spreadsheet may save a million empty rows below the last one.
    text = _unpadded(text.rstrip(f"{sheet.delimiter} \r\n"), sheet.delimiter)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=sheet.delimiter, skipinitialspace=True, strict=True
    )
    width = 1
    sheet.lines.append(1)
    try:
        for row in reader:
            sheet.grid.append(row)
            sheet.lines.append(reader.line_num + 1)
            width = max(width, len(row))
            check_extent(len(sheet.grid), width)
    except csv.Error as error:
        message = (
            'a cell starts with a quote (") and does not end with one; '
            "put the whole cell in quotes, and double each quote inside it"
        )
        if "limit" in str(error):
            message = (
                f"a cell has over {csv.field_size_limit():,} characters; is a quote left open?"
            )
        raise SheetError(message, len(sheet.grid)) from None


def _decode(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start)
        raise SheetError(f"is in another encoding than UTF-8; {_SAVE_AS}", line) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0"))
        raise SheetError(f"has a NUL character, as the encoding UTF-16 has; {_SAVE_AS}", line)
    return text


def _header_width(head: str, delimiter: str) -> int:
    """How many columns the header has if this is the delimiter."""
    lines = islice(io.StringIO(head, newline=""), MAX_TITLE_ROWS + 1)
    rows = ([cell.strip(' "\r\n') for cell in line.split(delimiter)] for line in lines)
    return max((len(row) for row in rows if any(map(is_id_header, row))), default=0)


def _unpadded(text: str, delimiter: str) -> str:
    """Without the spaces after a closing quote, which `csv` refuses."""
    edge = f"[{delimiter}\r\n]"
    if not re.search(f'" +{edge}', text):
        return text
    return re.sub(f'(?:^|(?<={edge}))( *+"(?:[^"]++|"")*+") *', r"\1", text)
