"""A plan as work: the matchups, the batches that fight them, and what each fight leaves behind."""

from collections.abc import Iterator
from typing import Final, Literal

from msgspec import Struct, field

from affray_combat.balance import builds
from affray_combat.balance.builds import Loadout
from affray_combat.balance.plan import Boss, Duel, Dummies, Expect, Plan
from affray_combat.content.pack import Pack

BATCH_FIGHTS: Final = 50
BATCH_BODIES: Final = 200
BATCH_WORLDS: Final = 4
"""In one of the pack's zones, each fight has a world to itself."""

PLAYER: Final = 0
OPPONENT: Final = 1

NORMAL_ATTACK: Final = "@attack"
REFLECTION: Final = "@reflection"


class Combatant(Struct, frozen=True):
    """A player or, with no `ping_ms`, `count` entities that the world runs itself."""

    loadout: Loadout
    side: int
    ping_ms: int | None
    count: int = 1

    @property
    def archetype(self) -> str:
        return self.loadout.archetype


class Matchup(Struct, frozen=True):
    """One line-up. With no `distance`, the player starts at its own range."""

    title: str
    kind: Literal["dummies", "duel", "boss"]
    combatants: list[Combatant]
    seconds: int
    distance: float | None = None
    expect: Expect = field(default_factory=Expect)

    def fits(self, pack: Pack) -> bool:
        """An archetype that the draft adds or removes is measured on one version only."""
        return all(combatant.archetype in pack.archetypes for combatant in self.combatants)


class Batch(Struct, frozen=True):
    """Fights `first` up to `first + count` of a matchup, on version 0 (live) or 1 (the draft)."""

    matchup: int
    version: int
    first: int
    count: int


class Tally(Struct, array_like=True):
    """What one combatant did in one fight.

    `damage` is by skill id, `effect:ID`, `summon:ID`, `pet:ID`, `NORMAL_ATTACK` or `REFLECTION`.
    `starved_ms` is by resource, and `dealt` and `taken` count direct hits by their outcome.
    `health_left` is a share. It and `controlled_ms` are summed over the combatant's entities.
    """

    damage: dict[str, float] = {}
    casts: dict[str, int] = {}
    healing: float = 0.0
    starved_ms: dict[str, int] = {}
    controlled_ms: int = 0
    health_left: float = 0.0
    dealt: dict[str, int] = {}
    taken: dict[str, int] = {}


class Outcome(Struct, array_like=True):
    """`winner` is a side, or None if time ran out."""

    winner: int | None
    ms: int
    tallies: list[Tally]


class Fought(Struct):
    """A batch's fights, in order. `troubles` are notes for the report."""

    outcomes: list[Outcome]
    troubles: list[str]


def matchups_of(plan: Plan) -> list[Matchup]:
    return [matchup for scenario in plan.scenarios for matchup in _matchups(plan, scenario)]


def batches_of(plan: Plan, versions: int) -> list[Batch]:
    """They don't depend on how many workers there are, and so neither does the report."""
    batches = []
    for index, matchup in enumerate(matchups_of(plan)):
        most = BATCH_WORLDS if plan.zone else BATCH_FIGHTS
        size = min(most, BATCH_BODIES // sum(combatant.count for combatant in matchup.combatants))
        for first in range(0, plan.runs, size):
            count = min(size, plan.runs - first)
            batches += [Batch(index, version, first, count) for version in range(versions)]
    return batches


def _matchups(plan: Plan, scenario: Dummies | Duel | Boss) -> Iterator[Matchup]:
    ping_ms, expect = plan.ping_ms, scenario.expect

    def player(name: str) -> Combatant:
        return Combatant(builds.loadout(plan, name, plan.players), PLAYER, ping_ms)

    if isinstance(scenario, Dummies):
        hitter = player(scenario.player)
        dummy = builds.of_monster(plan, scenario.dummy, hitter.loadout.level)
        for count in scenario.counts:
            title = f"{scenario.player} against {count} \N{MULTIPLICATION SIGN} {scenario.dummy}"
            combatants = [hitter, Combatant(dummy, OPPONENT, None, count)]
            yield Matchup(title, "dummies", combatants, scenario.seconds, None, expect)
    elif isinstance(scenario, Duel):
        title = f"{scenario.player} against {scenario.opponent}"
        other_ms = ping_ms if scenario.opponent_ping_ms is None else scenario.opponent_ping_ms
        if other_ms != ping_ms:
            title += f" at {other_ms} ms"
        other = builds.loadout(plan, scenario.opponent, plan.players, plan.opponents)
        combatants = [player(scenario.player), Combatant(other, OPPONENT, other_ms)]
        yield Matchup(
            title, "duel", combatants, scenario.seconds, scenario.distance, scenario.expect
        )
    else:
        title = f"{', '.join(scenario.party)} against {scenario.boss}"
        boss = Combatant(builds.of_monster(plan, scenario.boss), OPPONENT, None)
        combatants = [*map(player, scenario.party), boss]
        yield Matchup(
            title, "boss", combatants, scenario.seconds, scenario.distance, scenario.expect
        )
