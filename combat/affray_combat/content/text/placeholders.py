"""A description as plain text and placeholders, such as `{cooldown_ms:seconds}`."""

import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import Final, NamedTuple

from affray_combat.content.problems import suggest

MAX_PLACEHOLDERS: Final = 32
MAX_PATH_PARTS: Final = 16
DEFAULT_DECIMALS: Final = 3


class Conversion(NamedTuple):
    """What a format does to a number, and how that is written around a formula."""

    apply: Callable[[float], float]
    before: str
    after: str


CONVERSIONS: Final = {
    "seconds": Conversion(lambda ms: ms / 1000, "(", ") / 1000"),
    "percent": Conversion(lambda share: share * 100, "(", ") \u00d7 100"),
    "abs": Conversion(abs, "abs(", ")"),
}

_TOKEN = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_PATH = re.compile(r"[\w\-]+(\.[\w\-]+)*")
_DECIMALS = re.compile(r"\.([0-6])f")
_ESCAPE = "for a brace itself, write it twice"


class TextError(ValueError):
    """A description that can't be filled in."""


class Placeholder(NamedTuple):
    written: str
    path: tuple[str, ...]
    conversions: tuple[Conversion, ...]
    decimals: int | None

    def show(self, value: float) -> str:
        for conversion in self.conversions:
            value = conversion.apply(value)
        return number_text(value, self.decimals)


@lru_cache(16_384)
def parse(description: str) -> tuple[str | Placeholder, ...]:
    """Raises `TextError`."""
    parts: list[str | Placeholder] = []
    at = 0
    for match in _TOKEN.finditer(description):
        parts.append(description[at : match.start()])
        at = match.end()
        if match[1] is not None:
            parts.append(_placeholder(match[1]))
        elif len(match[0]) == 2:
            parts.append(match[0][0])
        else:
            raise TextError(f"the `{match[0]}` at character {at} has no partner; {_ESCAPE}")
    if (count := sum(isinstance(part, Placeholder) for part in parts)) > MAX_PLACEHOLDERS:
        raise TextError(f"has {count} placeholders, and the most is {MAX_PLACEHOLDERS}")
    return tuple(part for part in (*parts, description[at:]) if part)


def number_text(value: float, decimals: int | None = None) -> str:
    """A half is rounded away from zero, as in a spreadsheet."""
    if decimals is None and value == int(value):
        return str(int(value))
    places = DEFAULT_DECIMALS if decimals is None else decimals
    rounded = Decimal(f"{value:.15g}").quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP) + 0
    return f"{rounded.normalize() if decimals is None else rounded:f}"


def _placeholder(inside: str) -> Placeholder:
    written = f"{{{inside}}}"
    path, *formats = (each.strip() for each in inside.split(":"))
    if not _PATH.fullmatch(path):
        raise TextError(f"`{written}` is not a path such as `{{steps.1.amount}}`; {_ESCAPE}")
    if path.count(".") >= MAX_PATH_PARTS:
        raise TextError(f"`{written}`: a path can have {MAX_PATH_PARTS} parts")
    if len(set(formats)) < len(formats):
        raise TextError(f"`{written}` has a format twice")
    last = _DECIMALS.fullmatch(formats[-1]) if formats else None
    words = formats[:-1] if last else formats
    for word in words:
        if word not in CONVERSIONS:
            known = f"; there are {', '.join(CONVERSIONS)} and, last, .0f to .6f for decimals"
            advice = suggest(word, CONVERSIONS) or known
            raise TextError(f"`{written}`: unknown format {word!r}{advice}")
    conversions = tuple(CONVERSIONS[word] for word in words)
    return Placeholder(written, tuple(path.split(".")), conversions, int(last[1]) if last else None)
