"""Numbers as spreadsheets show them, with either decimal mark."""

import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import Final

from affray_combat.content.sheets.sheet import SheetError

EITHER: Final = ".,"
"""As a sheet's decimal marks: its numbers show neither, or both."""
LIKELY_POINT: Final = ""
"""Its numbers show neither, but commas separate its cells; or points, but semicolons do."""

_SHAPE: Final = re.compile(r"([-+]?)([0-9.,][0-9.,' ]*?)([eE][-+]?[0-9]{1,3})? ?(%?)")
_SPELLINGS: Final = {
    mark: re.compile(
        rf"([0-9]*|[1-9][0-9]{{0,2}}([{other}' ])[0-9]{{3}}(?:\2[0-9]{{3}})*)(?:[{mark}]([0-9]*))?"
    )
    for mark, other in (".,", ",.")
}
_LOOKALIKES: Final = str.maketrans("\u2212\u2013\u2019", "--'")
_MAX_LENGTH: Final = 100


def readings(text: str) -> dict[str, int | float]:
    """The number that `text` is with each decimal mark. `1,234` has two, and `12,5` has one."""
    if len(text) > _MAX_LENGTH:
        return {}
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    if not (shape := _SHAPE.fullmatch(text)):
        return {}
    sign, body, exponent, percent = shape.groups("")
    found: dict[str, int | float] = {}
    for mark, spelling in _SPELLINGS.items():
        parts = spelling.fullmatch(body)
        if parts and (parts[1] or parts[3]) and not (parts[2] and exponent):
            digits = parts[1].replace(parts[2] or " ", "")
            if parts[3] is None and not (exponent or percent):
                found[mark] = int(sign + digits)
            else:
                exact = Decimal(f"{sign}{digits}.{parts[3] or 0}{exponent}")
                found[mark] = float(exact.scaleb(-2) if percent else exact)
    return found


def marks_shown(texts: Iterable[str]) -> set[str]:
    """The decimal marks that some of these numbers can only be read with."""
    found = (readings(text.strip()) for text in texts if "." in text or "," in text)
    return {mark for each in found if len(each) == 1 for mark in each}


def read_number(text: str, marks: str, is_whole: bool = False) -> int | float | None:
    """None if it is no number. `marks` are the decimal marks that the sheet may be using."""
    found = readings(text)
    if len(set(found.values())) < 2:
        return next(iter(found.values()), None)
    # The delimiter is trusted for 1.125 in a decimal and 1,125 in a whole number, and no further.
    if marks == LIKELY_POINT and ("," in text) == is_whole:
        return found["."]
    if len(marks) == 1:
        return found[marks]
    small, large = sorted(found.values(), key=abs)
    raise SheetError(
        f"{text!r} could be {spell(large)} or the decimal {small}, and the sheet's other numbers "
        f"don't settle which; write {spell(large)} or {spell(small, ',' if ',' in text else '.')}"
    )


def spell(number: int | float, decimal: str = ".") -> str:
    """Text that has only one reading."""
    text = repr(whole_if_so(number))
    if len(set(readings(text).values())) > 1:
        text += "0"
    return text.replace(".", decimal)


class Percentage(str):
    """A workbook's number that is shown in percent, as that text: some fields count in percent."""

    @classmethod
    def of(cls, number: float) -> "Percentage":
        return cls(f"{spell(float(Decimal(repr(without_noise(number))).scaleb(2)))}%")


def whole_if_so(number: int | float) -> int | float:
    is_whole = isinstance(number, float) and number.is_integer() and abs(number) < 2**53
    return int(number) if is_whole else number


def without_noise(number: float) -> int | float:
    """0.3 for 0.30000000000000004, which is what a spreadsheet shows for it too."""
    if not number.is_integer() and math.isclose(
        short := float(f"{number:.12g}"), number, rel_tol=1e-15
    ):
        number = short
    return whole_if_so(number)


def nearest_whole(number: int | float) -> int | float:
    """The whole number that a calculation just missed, or else `number` itself."""
    is_near = math.isfinite(number) and abs(number - round(number)) < 1e-6
    return round(number) if is_near else number
