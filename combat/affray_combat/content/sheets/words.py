"""The words that mean something in a sheet, in the spellings that spreadsheets give them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Final

_TRUE: Final = "true yes y 1 wahr vrai verdadero verdadeiro vero waar prawda истина 是"
_FALSE: Final = "false no n 0 falsch faux falso onwaar fałsz ложь 否"
FLAGS: Final = dict.fromkeys(_TRUE.split(), True) | dict.fromkeys(_FALSE.split(), False)

_NOTES: Final = re.compile(
    r"(\w+_)?(notes?|comments?|remarks?)([_.]\w+|[0-9]+)?|to_?do|read_?me|kommentar|bemerkung(en)?"
    r"|\w*(备注|備註|注释|備考|メモ|비고)\w*|说明"
)
_CAPTIONS: Final = re.compile(
    r"|str(ing)?|text|int(eger|32|64)?|long|number|key|编号|序号|(.*[^a-z])?id"
)
_NO_SLIPS: Final = ("date", "changes", "items", "terms", "titles")
"""Usual words that are a letter or two from `data`, `charges`, `teams` and `tiles`."""
_TOTALS: Final = re.compile(
    r"(grand_|sub_?)?totals?|sum|average|summe|gesamt|итого|合计|总计|小计|合計|總計|平均|합계"
)
_ERROR: Final = re.compile(r"#[A-ZА-Я¡¿][A-ZА-Я_/0]+[!?]|#N/[ADB]|#NV|#Н/Д|#{4,}|Err:[0-9]{3}")  # noqa: RUF001
_MONTH: Final = "(Jan|Feb|Mar|Mär|Mrz|Apr|Ma[yi]|Jun|Jul|Aug|Sept?|O[ck]t|Nov|De[cz])"
NAMED_DATE: Final = re.compile(
    rf"[0-9]{{1,2}}(-|\.? ){_MONTH}([- ][0-9]{{2,4}})?|{_MONTH}[- ][0-9]{{2}}"
    r"|([0-9]{2,4}年)?[0-9]{1,2}月[0-9]{1,2}日"
)
_TIME: Final = r"[0-9]{1,2}(:[0-9]{2}){1,2}( [AP]M)?"
_DIGIT_DATE: Final = re.compile(
    r"([0-9]{1,2}([-./])[0-9]{1,2}\2([0-9]{2}){1,2}|[0-9]{4}([-./])[0-9]{1,2}\4[0-9]{1,2})"
    rf"([ T]{_TIME})?|{_TIME}"
)
_BETWEEN_WORDS: Final = re.compile(r"[\s_\-()\[\]:*]+")


def fold(text: str) -> str:
    """A name as Affray would spell it: `Cooldown (ms)` is `cooldown_ms`."""
    return _BETWEEN_WORDS.sub("_", unicodedata.normalize("NFKC", text).lower()).strip("_")


def nearest(name: str, known: Iterable[str]) -> str | None:
    """What `name` is likely to be a slip for. The word of a notes column is seldom that near."""
    if name in _NO_SLIPS:
        return None
    return next(iter(get_close_matches(name, list(known), n=1, cutoff=0.75)), None)


def is_comment(text: str) -> bool:
    return text.startswith(("#", "//")) and not is_error(text)


def is_notes(name: str) -> bool:
    """For the name of a column or a sheet."""
    return is_comment(name) or bool(_NOTES.fullmatch(fold(name)))


def is_total(text: str) -> bool:
    return bool(_TOTALS.fullmatch(text.lower().replace(" ", "_").rstrip(":\uff1a")))


def is_caption(text: str) -> bool:
    """Whether a row of the columns' units, types or other names may have it under `id`."""
    return bool(_CAPTIONS.fullmatch(fold(text)))


def is_label(text: str) -> bool:
    """Whether, in the `id` column, it may be taken for a header's or a footer's word."""
    return text.lower() == "id" or is_total(text)


def is_error(text: str) -> bool:
    return bool(_ERROR.fullmatch(text))


def error_reason(shown: str) -> str:
    if not shown.strip("#"):
        return f"is {shown}, as a spreadsheet shows a number that doesn't fit; widen the column"
    return f"holds the spreadsheet error {shown}; mend its formula"


def is_date(text: str, in_digits: bool) -> bool:
    """`in_digits` counts those such as 2026-05-01 too, which may be meant as a name."""
    return bool(NAMED_DATE.fullmatch(text) or (in_digits and _DIGIT_DATE.fullmatch(text)))
