"""A case takes numbers of bots, seconds and rounds, prints its figures and returns what failed."""

from collections.abc import Callable

from bench.cases import overhead

CASES: dict[str, Callable[[int, float, int], list[str]]] = {"overhead": overhead.run}
