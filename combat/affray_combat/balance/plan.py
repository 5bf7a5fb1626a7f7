"""What a designer asks for: which fights, how many, and how each class is played."""

from typing import Annotated, Final, Literal

from pydantic import Field

from affray_combat.content.base import Amount, Flag, Id, Ids, Model, Share

MAX_RUNS: Final = 10_000
MAX_SCENARIOS: Final = 16
MAX_PRIORITIES: Final = 32

Metres = Annotated[float, Field(strict=True, ge=0, le=100)]
Delay = Annotated[int, Field(strict=True, ge=0, le=1000)]
Seconds = Annotated[int, Field(strict=True, ge=1, le=900)]
Crowd = Annotated[int, Field(strict=True, ge=1, le=32)]


class Priority(Model):
    """A skill, and when to use it. Every condition that is given must hold."""

    skill: Id
    """Which one."""
    at: Literal["enemy", "self", "weakest_ally", "away"] = "enemy"
    """Its target: the nearest enemy, the caster or an ally. `away` has its back to that enemy."""
    within: Metres | None = None
    """The target is no farther than this. The skill's own reach if not given."""
    beyond: Metres = 0
    """The target is at least this far."""
    below_health: Share = 1
    """The caster has at most this share of its health."""
    target_below_health: Share = 1
    """The target has at most this share of its health."""
    spare_mana: Amount = 0
    """This much mana is left afterwards."""
    has: Ids = ()
    """The caster has all of these effects or tags."""
    lacks: Ids = ()
    """The caster has none of these."""
    target_has: Ids = ()
    """The target has all of these."""
    target_lacks: Ids = ()
    """The target has none of these."""
    target_casting: Flag = False
    """The target is in the middle of a cast."""
    target_loose: Flag = False
    """The target is a monster whose victim is somebody else."""
    min_enemies: Crowd = 1
    """At least this many enemies are within 5 m of the target, counting it."""


class Rotation(Model):
    """How an archetype is played. What is left out is worked out from the pack."""

    priorities: Annotated[tuple[Priority, ...], Field(max_length=MAX_PRIORITIES)] | None = None
    """The first that can be used is used."""
    attack: Flag = True
    """Whether the normal attack fills the gaps."""
    range: Metres | None = None
    """It walks until the enemy is this near."""
    keep_away: Metres = 0
    """It backs off from an enemy that is nearer than this."""


class Dummies(Model):
    """One player against a huddle of targets, once for each of `counts`."""

    kind: Literal["dummies"]
    player: Id
    """The player's archetype."""
    counts: Annotated[tuple[Crowd, ...], Field(min_length=1, max_length=4)] = (1, 3, 8)
    """How many targets."""
    dummy: Id = "dummy"
    """The targets' archetype."""
    seconds: Seconds = 60
    """The fight ends then, or when all of them are dead."""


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


Scenario = Annotated[Dummies | Duel | Boss, Field(discriminator="kind")]


class Plan(Model):
    """A balance run, without the content that it runs on."""

    scenarios: Annotated[tuple[Scenario, ...], Field(max_length=MAX_SCENARIOS)] = ()
    """The fights. With none, they are chosen from what the draft changes."""
    rotations: Annotated[dict[Id, Rotation], Field(max_length=64)] = Field(default_factory=dict)
    """By archetype."""
    runs: Annotated[int, Field(strict=True, ge=2, le=MAX_RUNS)] = 100
    """How often each fight is run, on each version."""
    seed: Annotated[int, Field(strict=True, ge=0, lt=2**32)] = 1
    """The same seed, plan and content give the same report."""
    ping_ms: Delay = 50
    """Each player's round trip."""
    reaction_ms: Delay = 100
    """How late a player presses a key, on average. With 0, nobody is ever late."""
