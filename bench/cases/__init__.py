"""A case takes a number of bots and of seconds, prints its figures and returns what failed."""

from collections.abc import Callable

from bench.cases import overhead

CASES: dict[str, Callable[[int, float], list[str]]] = {"overhead": overhead.run}
