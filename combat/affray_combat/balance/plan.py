"""What a designer asks for: which fights, how many, and how each class is played."""

from typing import Annotated, Final, Literal

from pydantic import Field

from affray_combat.content.attributes import Modifier
from affray_combat.content.base import Id, Ids, Model, Number, sparse
from affray_combat.content.places import Place
from affray_combat.content.rotations import Crowd, Metres, Priority, Rotation

__all__ = ["Boss", "Build", "Duel", "Dummies", "Fighter", "Plan", "Priority", "Rotation"]

MAX_RUNS: Final = 10_000
MAX_SCENARIOS: Final = 16
LEVEL: Final = "level"

Delay = Annotated[int, Field(strict=True, ge=0, le=1000)]
Seconds = Annotated[int, Field(strict=True, ge=1, le=900)]
Ranks = Annotated[
    dict[Id, Annotated[int, Field(strict=True, ge=1, le=1000)]], Field(max_length=256)
]
Bound = Annotated[float, Field(strict=True, ge=0, le=1e12)]
Gear = Annotated[tuple[Modifier, ...], Field(max_length=64)]


class Build(Model):
    """How far a fighter has grown, and what it wears. A monster has only the first two."""

    level: Annotated[int, Field(strict=True, ge=0, le=1_000_000)] | None = sparse(None)
    """The base value of the attribute `level`."""
    attributes: Annotated[dict[Id, Number], Field(max_length=64)] = sparse({})
    """Base values in place of its archetype's."""
    gear: Ids = sparse(())
    """Names from the plan's `gear`."""
    ranks: Ranks = sparse({})
    """By skill."""
    talents: Ranks = sparse({})
    """The rank of each."""


class Fighter(Build):
    """One fighter's build, which goes on top of its side's."""

    archetype: Id | None = sparse(None)
    """What it is. If not given, its name is an archetype's."""
    skills: Annotated[tuple[Id, ...], Field(max_length=256)] | None = sparse(None)
    """All that it knows, in place of its archetype's list."""


class Range(Model):
    """Where a measure's mean must be. The ends are inside it."""

    min: Bound | None = sparse(None)
    max: Bound | None = sparse(None)


class Expect(Model):
    """The ranges of a scenario's measures, on the draft or, if there is none, the live version."""

    win_rate: Range | None = sparse(None)
    """In percent."""
    draw_rate: Range | None = sparse(None)
    """In percent."""
    time_to_kill: Range | None = sparse(None)
    """In seconds."""
    time_to_die: Range | None = sparse(None)
    """In seconds."""
    dps: Range | None = sparse(None)
    """Damage per second."""

    @property
    def stated(self) -> dict[str, Range]:
        return {name: wanted for name, wanted in self if wanted}


class Dummies(Model):
    """One player against a huddle of targets, once for each of `counts`."""

    kind: Literal["dummies"]
    player: Id
    """An archetype, or a name from `fighters`, as wherever a scenario names somebody."""
    counts: Annotated[tuple[Crowd, ...], Field(min_length=1, max_length=4)] = (1, 3, 8)
    """How many targets."""
    dummy: Id = "dummy"
    """The targets' archetype."""
    seconds: Seconds = 60
    """The fight ends then, or when all of them are dead."""
    expect: Expect = sparse(Expect())
    """The ranges that its measures must stay in, at each of `counts`."""


class Duel(Model):
    """Two players, to the death."""

    kind: Literal["duel"]
    player: Id
    """The archetype whose wins are counted."""
    opponent: Id
    """The other's archetype."""
    opponent_ping_ms: Delay | None = None
    """The opponent's round trip, if it is not the plan's `ping_ms`."""
    distance: Metres = 15
    """They start this far apart, give or take a fifth."""
    seconds: Seconds = 120
    """After this it is a draw."""
    expect: Expect = sparse(Expect())
    """The ranges that its measures must stay in."""


class Boss(Model):
    """A party of players against a monster. Nobody respawns."""

    kind: Literal["boss"]
    party: Annotated[tuple[Id, ...], Field(min_length=1, max_length=16)]
    """The players' archetypes."""
    boss: Id
    """An archetype with a `behaviour`."""
    distance: Metres = 15
    """They start this far from it, give or take a fifth."""
    seconds: Seconds = 300
    """After this it is a draw."""
    expect: Expect = sparse(Expect())
    """The ranges that its measures must stay in."""


Scenario = Annotated[Dummies | Duel | Boss, Field(discriminator="kind")]


class Start(Model):
    """Where each side starts in the plan's `zone`, in place of the zone's own places."""

    players: Place | None = sparse(None)
    """The player or the party."""
    opponents: Place | None = sparse(None)
    """The boss, the dummies or a duel's opponent."""


class Plan(Model):
    """A balance run, without the content that it runs on."""

    scenarios: Annotated[tuple[Scenario, ...], Field(max_length=MAX_SCENARIOS)] = ()
    """The fights. With none, they are chosen from what the draft changes."""
    rotations: Annotated[dict[Id, Rotation], Field(max_length=64)] = Field(default_factory=dict)
    """By fighter or archetype. One replaces the archetype's own `rotation`."""
    runs: Annotated[int, Field(strict=True, ge=2, le=MAX_RUNS)] = 100
    """How often each fight is run, on each version."""
    seed: Annotated[int, Field(strict=True, ge=0, lt=2**32)] = 1
    """The same seed, plan and content give the same report."""
    ping_ms: Delay = 50
    """Each player's round trip."""
    reaction_ms: Delay = 100
    """How late a player presses a key, on average. With 0, nobody is ever late."""
    players: Build = sparse(Build())
    """The build of every player, on either side."""
    opponents: Build = sparse(Build())
    """That of a boss or dummy. For a duel's opponent, it goes on top of `players`."""
    fighters: Annotated[dict[Id, Fighter], Field(max_length=64)] = sparse({})
    """By archetype, or by a new name that scenarios and rotations can use."""
    gear: Annotated[dict[Id, Gear], Field(max_length=64)] = sparse({})
    """Named sets of modifiers, as a character has them."""
    zone: Id | None = sparse(None)
    """A zone whose level or map is fought on. Open, flat ground if not given."""
    start: Start = sparse(Start())
    """Where each side starts in it."""
