"""A plan as work: the bouts, the batches that fight them, and what each fight leaves behind."""

from collections.abc import Iterator
from typing import Final, Literal

from msgspec import Struct

from affray_combat.balance.plan import Boss, Duel, Dummies, Plan
from affray_combat.content.pack import Pack

BATCH_FIGHTS: Final = 50
BATCH_BODIES: Final = 200

PLAYER: Final = 0
OPPONENT: Final = 1

NORMAL_ATTACK: Final = "@attack"
REFLECTION: Final = "@reflection"


class Seat(Struct, frozen=True):
    """A player or, with no `ping_ms`, `count` entities that the world runs itself."""

    archetype: str
    side: int
    ping_ms: int | None
    count: int = 1


class Bout(Struct, frozen=True):
    """One line-up. With no `distance`, the player starts at its own range."""

    title: str
    kind: Literal["dummies", "duel", "boss"]
    seats: list[Seat]
    seconds: int
    distance: float | None = None

    def fits(self, pack: Pack) -> bool:
        """An archetype that the draft adds or removes is measured on one version only."""
        return all(seat.archetype in pack.archetypes for seat in self.seats)


class Batch(Struct, frozen=True):
    """Fights `first` up to `first + count` of a bout, on version 0 (live) or 1 (the draft)."""

    bout: int
    version: int
    first: int
    count: int


class Tally(Struct, array_like=True):
    """What one seat did in one fight.

    `damage` is by skill id, `effect:ID`, `summon:ID`, `NORMAL_ATTACK` or `REFLECTION`.
    `health_left` is a share. It and `controlled_ms` are summed over the seat's entities.
    """

    damage: dict[str, float] = {}
    casts: dict[str, int] = {}
    healing: float = 0.0
    no_mana_ms: int = 0
    controlled_ms: int = 0
    health_left: float = 0.0


class Outcome(Struct, array_like=True):
    """`winner` is a side, or None if time ran out."""

    winner: int | None
    ms: int
    tallies: list[Tally]


class Fought(Struct):
    """A batch's fights, in order. `troubles` are notes for the report."""

    outcomes: list[Outcome]
    troubles: list[str]


def bouts_of(plan: Plan) -> list[Bout]:
    return [bout for scenario in plan.scenarios for bout in _bouts(scenario, plan.ping_ms)]


def batches_of(plan: Plan, versions: int) -> list[Batch]:
    """They don't depend on how many workers there are, and so neither does the report."""
    batches = []
    for index, bout in enumerate(bouts_of(plan)):
        size = min(BATCH_FIGHTS, BATCH_BODIES // sum(seat.count for seat in bout.seats))
        for first in range(0, plan.runs, size):
            count = min(size, plan.runs - first)
            batches += [Batch(index, version, first, count) for version in range(versions)]
    return batches


def _bouts(scenario: Dummies | Duel | Boss, ping_ms: int) -> Iterator[Bout]:
    if isinstance(scenario, Dummies):
        for count in scenario.counts:
            targets = Seat(scenario.dummy, OPPONENT, None, count)
            title = f"{scenario.player} against {count} \N{MULTIPLICATION SIGN} {scenario.dummy}"
            seats = [Seat(scenario.player, PLAYER, ping_ms), targets]
            yield Bout(title, "dummies", seats, scenario.seconds)
    elif isinstance(scenario, Duel):
        title = f"{scenario.player} against {scenario.opponent}"
        other_ms = ping_ms if scenario.opponent_ping_ms is None else scenario.opponent_ping_ms
        if other_ms != ping_ms:
            title += f" at {other_ms} ms"
        seats = [
            Seat(scenario.player, PLAYER, ping_ms),
            Seat(scenario.opponent, OPPONENT, other_ms),
        ]
        yield Bout(title, "duel", seats, scenario.seconds, scenario.distance)
    else:
        title = f"{', '.join(scenario.party)} against {scenario.boss}"
        seats = [Seat(member, PLAYER, ping_ms) for member in scenario.party]
        seats.append(Seat(scenario.boss, OPPONENT, None))
        yield Bout(title, "boss", seats, scenario.seconds, scenario.distance)
