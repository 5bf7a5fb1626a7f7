"""Numbers and tables, as a replay's text shows them."""

from collections.abc import Iterable, Iterator, Sequence


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def point(values: Iterable[float]) -> str:
    return f"({', '.join(map(number, values))})"


def table(rows: Sequence[Sequence[str]], indent: str = "  ") -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield indent + "  ".join(map(str.ljust, row, widths)).rstrip()
