"""A bound on the parts of a merge whose work can grow faster than what is merged."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


class TooMuchWork(Exception):
    pass


@dataclass
class _Allowance:
    left: int


_allowance = ContextVar[_Allowance | None]("allowance", default=None)


@contextmanager
def at_most(comparisons: int) -> Iterator[None]:
    """A merge raises `TooMuchWork` once it has compared more values than this."""
    token = _allowance.set(_Allowance(comparisons))
    try:
        yield
    finally:
        _allowance.reset(token)


def spend(comparisons: int) -> None:
    if allowance := _allowance.get():
        allowance.left -= comparisons
        if allowance.left < 0:
            raise TooMuchWork
