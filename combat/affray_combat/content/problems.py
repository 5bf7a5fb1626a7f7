"""How a fault in a pack is described."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Final

Path = tuple[str | int, ...]

MAX_NAMES_COMPARED: Final = 30_000
"""For all of one pack's problems. It takes about half a second."""

_names_left: Final = ContextVar[int | None]("names_left", default=None)


@dataclass(frozen=True)
class Problem:
    """One fault, at a path of keys and list positions from the top of the pack."""

    path: Path
    message: str


Problems = Iterator[Problem]


def suggest(name: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """Words to append to a message: the nearest of the `known` names, or nothing."""
    if (left := _names_left.get()) is not None:
        if left <= 0:
            return ""
        _names_left.set(left - len(known := list(known)))
    nearest = get_close_matches(name, list(known), n=1, cutoff=likeness)
    return f"; did you mean {nearest[0]!r}?" if nearest else ""


@contextmanager
def rationing_suggestions() -> Iterator[None]:
    """Only the first problems get one, as thousands of names may each be near thousands more."""
    token = _names_left.set(MAX_NAMES_COMPARED)
    try:
        yield
    finally:
        _names_left.reset(token)


def not_both(path: Path, wanted: Collection[str], banned: tuple[str, ...]) -> Problems:
    """A problem for each tag that is both wanted and banned. `path` leads to the banned."""
    for index, tag in enumerate(banned):
        if tag in wanted:
            yield Problem((*path, index), f"{tag!r} is required too, so nobody qualifies")
