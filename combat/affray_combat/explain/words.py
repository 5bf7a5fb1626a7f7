"""Names, numbers and tables, as an explanation or a replay shows them."""

from collections.abc import Iterable, Iterator, Sequence

from affray_combat.core.state import State


def name_of(world: State, entity: int) -> str:
    """A character's id, or else an archetype and an entity's."""
    if (actor := world.actors.get(entity)) and actor.player:
        return actor.player.profile.sub
    return f"{world.kind(entity).archetype if world.exists(entity) else 'entity'} {entity}"


def number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".rstrip("0").rstrip(".")


def point(values: Iterable[float]) -> str:
    return f"({', '.join(map(number, values))})"


def table(rows: Sequence[Sequence[str]], indent: str = "  ") -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield indent + "  ".join(map(str.ljust, row, widths)).rstrip()
