"""A cell to the value of a field, and back.

Text that would be read as something else is written as a JSON string, quotes and all. Any other
text in quotes keeps them, since a description may well be a quotation.
"""

import json
import re
import unicodedata
from typing import Any, Final

import msgspec

from affray_combat.content.base import Id
from affray_combat.content.field_types import FieldType
from affray_combat.content.sheets import numbers, words
from affray_combat.content.sheets.sheet import SheetError, Unreadable

EMPTY: Final[Any] = object()
"""What an empty cell gives."""
ID: Final = FieldType([Id])

_MAX_DIGITS: Final = 15
"""A spreadsheet keeps no more of a number."""
_SEPARATOR: Final = re.compile("[,;|\n\uff0c\uff1b\u3001]")
_WHOLE_WITH_POINT: Final = re.compile(r"([0-9]+)[.,]0{1,2}")
_ROUNDED: Final = re.compile(r"[0-9]([.,][0-9]+)?[eE]\+[0-9]+")
_KEPT_AS_TEXT: Final = re.compile(r'="([^"]*)"')
_PADDING: Final = "\u200b\ufeff"
# What a spreadsheet would run, or turn into a number, a date or a flag, on opening a CSV file.
_UNSAFE_IN_CSV: Final = re.compile(
    r"[=+\-@\uff1d\uff0b\uff0d\uff20]"
    r"|(?![1-9][0-9]{0,10}$|0$)[($\u20ac\xa3\xa5]?[0-9][-0-9.,/:eE]*( ?%|\))?$"
    rf"|(?i:true|false|wahr|falsch|{words.NAMED_DATE.pattern})$"
    r'|(?s:.*?)(;"*[=+\-@]|\n[=+@])'  # Where it expects semicolons, it starts a cell at each one.
)
_CELL_BREAK: Final = re.compile(r";(?=[=+\-@])")
# What a workbook's XML can't carry, or takes for its own markup.
_UNSAFE_IN_XML: Final = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_x[0-9a-fA-F]{4}_|^<r>")


def tidy(text: str) -> str:
    """Without padding, and with the line ends and accents that every system would save."""
    text = text.strip()
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.strip(_PADDING).strip())
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def as_text(cell: Any) -> str:
    """Empty only for an empty cell."""
    return tidy(cell) if isinstance(cell, str) else str(numbers.whole_if_so(cell))


def read_cell(cell: Any, kind: FieldType, marks: str = numbers.EITHER) -> Any:
    """Raises `SheetError`. `marks` are the decimal marks that the sheet may be using."""
    if isinstance(cell, str):
        text = tidy(cell)
        return _from_text(text, kind, marks) if text else EMPTY
    if isinstance(cell, bool):
        return _from_text("TRUE" if cell else "FALSE", kind, marks)
    if isinstance(cell, int | float):
        return _from_number(numbers.without_noise(float(cell)), kind)
    if isinstance(cell, Unreadable):
        raise SheetError(cell.reason)
    raise _became_a_date(str(cell).removesuffix(" 00:00:00"))


def to_cell(value: Any, kind: FieldType) -> str | int | float | bool:
    """For a workbook. A number that a cell can't hold exactly is given as text."""
    if isinstance(value, bool):
        return value
    if isinstance(value, int | float):
        kept = numbers.without_noise(float(f"{value:.{_MAX_DIGITS}g}"))
        is_exact = abs(value) < 10**_MAX_DIGITS and kept == value
        return value if is_exact else numbers.spell(value)
    if isinstance(value, str):
        return value if _reads_as_itself(value, kind) else _json(value)
    if (
        value
        and kind.item
        and (kind.item.id or kind.item.words)
        and isinstance(value, list | tuple)
    ):
        listed = ", ".join(map(str, value))
        if _reads_as(listed, kind, list(value)) and not _UNSAFE_IN_CSV.match(listed):
            return listed
    return _json(value)


def to_text(value: Any, kind: FieldType, decimal: str = ".") -> str:
    """For a CSV or TSV file. No text starts as a formula does."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float):
        return numbers.spell(value, "." if kind.free else decimal)
    if isinstance(value, str) and _UNSAFE_IN_CSV.match(value):
        return _json(value)
    return str(to_cell(value, kind))


def id_cell(entry_id: str) -> str:
    """For the `id` column of any kind of file."""
    return _json(entry_id) if words.is_label(entry_id) else to_text(entry_id, ID)


def _from_number(number: int | float, kind: FieldType) -> Any:
    if kind.number or kind.free:
        if kind.free and abs(number) >= 10**_MAX_DIGITS:
            raise _lost_digits(f"{number:.5E}")
        return numbers.nearest_whole(number) if kind.whole else number
    if kind.item:
        return [_from_number(number, kind.item)]
    if kind.text and abs(number) >= 10**_MAX_DIGITS:
        raise _lost_digits(f"{number:.5E}")
    return _from_text(repr(number), kind, ".")


def _from_text(text: str, kind: FieldType, marks: str) -> Any:
    if text == "null":
        return None
    if text[0] == '"' and (quoted := _unquoted(text, kind)) is not None:
        return quoted
    if words.is_error(text):
        raise SheetError(words.error_reason(text))
    if kept := _KEPT_AS_TEXT.fullmatch(text):  # How exporters stop Excel from making a number.
        return kept[1]
    if kind.free:
        return _free(text, kind, marks)
    if kind.is_nested and text[0] in "[{":
        return _whole(text, kind, marks)
    if kind.flag and (flag := words.FLAGS.get(words.fold(text))) is not None:
        return flag
    digits = text.rstrip("%\uff05 ") if kind.percent else text
    if kind.number and (number := numbers.read_number(digits, marks, kind.whole)) is not None:
        return numbers.nearest_whole(number) if kind.whole else number
    if kind.words and text not in kind.words and words.fold(text) in kind.words:
        return words.fold(text)
    if kind.text and not (kind.id or kind.formula or kind.number):
        return text
    return _strictly(text, kind, marks)


def _strictly(text: str, kind: FieldType, marks: str) -> Any:
    """For a field that doesn't take just any text."""
    if text[0] == "=":
        hint = "; Affray's own formulas have no `=` in front" if kind.formula else ""
        raise SheetError(f"is a spreadsheet formula with no value; save its result instead{hint}")
    if words.is_date(text, in_digits=not (kind.id and "-" in text)):
        raise _became_a_date(text)
    if kind.id and _ROUNDED.fullmatch(text):
        raise _lost_digits(text)
    if kind.id and (whole := _WHOLE_WITH_POINT.fullmatch(text)):
        return whole[1]
    if kind.text or kind.words:
        return text
    if kind.item and not kind.item.is_nested:
        return _listed(text, kind.item, marks)
    if kind.number:
        raise SheetError(f"must be a number, with no unit or other text, not {_show(text)}")
    if kind.flag:
        raise SheetError(f"must be TRUE or FALSE, not {_show(text)}")
    shape = "a list" if kind.item else "a mapping"
    raise SheetError(f"must be {shape} in JSON, or have a column for each part, not {_show(text)}")


def _free(text: str, kind: FieldType, marks: str) -> Any:
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if text[0] in "[{":
        try:
            return _decode(text)
        except SheetError:
            if text[1:].lstrip()[:1] in '"[{':
                raise
            return text  # Such as `[b]Rare[/b]`.
    if words.is_date(text, in_digits=False):
        raise _became_a_date(text)
    if _ROUNDED.fullmatch(text) and "E" in text:
        raise _lost_digits(text)
    if (text[0] == "0" and text[1:2].isdecimal()) or not numbers.readings(text):
        return text  # A leading zero marks a code.
    if "," in text and marks != ",":
        raise SheetError(
            f'{text!r} could be a number or text; write it with no comma, or as "{text}"'
        )
    return numbers.read_number(text, marks)


def _whole(text: str, kind: FieldType, marks: str) -> Any:
    if kind.item and not kind.item.is_nested and text[0] + text[-1] == "[]" and '"' not in text:
        return _listed(text[1:-1], kind.item, "." if kind.item.number else marks, in_brackets=True)
    return _decode(text)


def _listed(text: str, item: FieldType, marks: str, in_brackets: bool = False) -> list[Any]:
    if item.number and not in_brackets:
        # A comma between digits may be a decimal one.
        parts = re.split(r"[;|\n]|,\s", text)
        if len(parts) == 1 and "," in text:
            raise SheetError(
                f"could be one number or several; write it as [1, 2.5], not {_show(text)}"
            )
    else:
        parts = _SEPARATOR.split(text)
    return [_from_text(part, item, marks) for part in map(str.strip, parts) if part]


def _decode(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        hint = "; it has curly quotes, where JSON needs straight ones" if "\u201c" in text else ""
        cause = str(error).removeprefix("JSON is malformed: ")
        raise SheetError(f"is not valid JSON: {cause}{hint}") from None


def _unquoted(text: str, kind: FieldType) -> str | None:
    """None if the quotes are part of the text."""
    try:
        inner = msgspec.json.decode(text, type=str)
    except msgspec.DecodeError:
        return None
    may_quote = kind.free or (kind.text and not kind.id)
    is_needless = may_quote and _reads_as_itself(inner, kind) and not _UNSAFE_IN_CSV.match(inner)
    return None if is_needless else inner


def _reads_as_itself(text: str, kind: FieldType) -> bool:
    return not _UNSAFE_IN_XML.search(text) and _reads_as(text, kind, text)


def _reads_as(text: str, kind: FieldType, value: Any) -> bool:
    try:
        return bool(read_cell(text, kind) == value)
    except SheetError:
        return False


def _json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    if tidy(text) != text or _UNSAFE_IN_XML.search(text):
        text = json.dumps(value).replace("_x", "\\u005fx")
    return unbroken(text)


def unbroken(json_text: str) -> str:
    """With no semicolon that a spreadsheet could take for the start of a formula's cell."""
    return _CELL_BREAK.sub(r"\\u003b", json_text)


def _became_a_date(shown: str) -> SheetError:
    return SheetError(
        f"is a date or a time ({shown}), which a spreadsheet makes of entries such as 1.5 or 1-3; "
        "format the cell as a number or as text, and type it again"
    )


def _lost_digits(shown: str) -> SheetError:
    return SheetError(
        f"is {shown}: a spreadsheet has rounded a long number, and digits may be lost; "
        "format the cell as text, and type it again"
    )


def _show(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:57]}...")
