"""The steps of a timeline. `pick` chooses targets, and the steps after it act on them."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from affray_combat.content.base import (
    Amount,
    Count,
    Distance,
    Duration,
    Factor,
    Flag,
    Id,
    Ids,
    Length,
    Milliseconds,
    Model,
    Number,
    Share,
)
from affray_combat.content.shapes import Shape

Who = Literal["enemies", "allies", "any"]
Where = Literal["here", "self", "target", "point"]
Curve = Annotated[tuple[Share, ...], Field(min_length=2, max_length=64)]
Stacks = Annotated[int, Field(strict=True, ge=1, le=1000)]


class Wait(Model):
    """Let time pass. Only a skill's own `steps` can wait."""

    do: Literal["wait"]
    ms: Milliseconds
    """How long."""


class Pick(Model):
    """Choose the targets of the steps that follow, nearest first."""

    do: Literal["pick"]
    shape: Shape
    """The area to search."""
    at: Where = "here"
    """Where the shape is placed. `here` is the caster, the impact, the area or the carrier."""
    who: Who = "enemies"
    """Who counts. `allies` and `any` include the caster."""
    max_targets: Count | None = None
    """Keep only this many."""
    through_walls: Flag = False
    """Whether those behind a wall count."""


class Chain(Model):
    """Add targets by jumping from the last one picked to the nearest that is not picked yet."""

    do: Literal["chain"]
    jumps: Annotated[int, Field(strict=True, ge=1, le=64)]
    """The most targets to add."""
    radius: Length
    """The longest jump. Walls stop one."""
    who: Who = "enemies"
    """Who can be jumped to."""
    decay: Share = 0
    """The share of damage and healing lost at each jump."""


class OnTargets(Model):
    """A step that acts on each of some entities."""

    to: Literal["picked", "target", "self"] = "picked"
    """Who it acts on. Before any `pick`, `picked` is the target."""
    with_tags: Ids = ()
    """Skip those who lack any of these tags."""
    without_tags: Ids = ()
    """Skip those who have any of these tags."""


class Hit(Model):
    """An amount of damage, and how it scales."""

    amount: Amount
    """Before attack power, critical hits and defences."""
    power_scale: Factor = 1
    """The share of attack power that is added."""
    school: Id = "physical"
    """Armour reduces `physical`; any other school has a resistance."""
    can_crit: Flag = True
    """Whether it can be a critical hit."""


class DealDamage(Hit, OnTargets):
    """Deal damage."""

    do: Literal["damage"]


class RestoreHealth(OnTargets):
    """Restore health."""

    do: Literal["heal"]
    amount: Amount
    """Before attack power."""
    power_scale: Factor = 1
    """The share of attack power that is added."""


class ChangeMana(OnTargets):
    """Give or take mana."""

    do: Literal["mana"]
    amount: Number
    """Negative to take it."""


class ApplyEffect(OnTargets):
    """Apply an effect."""

    do: Literal["apply"]
    effect: Id
    """Which one."""
    stacks: Stacks = 1
    """How many stacks to add."""


class RemoveEffect(OnTargets):
    """Remove one effect, whoever applied it."""

    do: Literal["remove"]
    effect: Id
    """Which one."""
    stacks: Stacks | None = None
    """How many stacks to take. All of them if not given."""


class Dispel(OnTargets):
    """Remove effects that can be dispelled, newest first."""

    do: Literal["dispel"]
    harmful: Flag = True
    """Whether it removes harmful effects or helpful ones."""
    tags: Ids = ()
    """If given, only effects with one of these tags."""
    count: Count | None = None
    """The most to remove from each target."""


class Interrupt(OnTargets):
    """Stop the casts that can be interrupted."""

    do: Literal["interrupt"]
    lockout_ms: Milliseconds = 0
    """How long the school of each stopped cast can't be used."""


class Travel(Model):
    """Move the caster in a line, up to the first wall. The timeline waits for it."""

    do: Literal["dash", "leap", "blink"]
    distance: Annotated[float, Field(strict=True, gt=0, le=200)]
    """The farthest that it goes."""
    toward: Literal["facing", "backward", "movement", "point", "target"] = "facing"
    """The direction. It stops at a `point` or `target`; `movement` is the held one, or facing."""
    ms: Milliseconds = 0
    """How long it takes. A blink takes no time."""
    height: Distance = 0
    """The top of a leap's arc."""
    curve: Curve = (0, 1)
    """Root motion: the share of the distance covered at evenly spaced times, from 0 to 1."""


class Displace(OnTargets):
    """Throw targets away from `here`, toward it, or up. During a `knock_up` they can't act."""

    do: Literal["knock_back", "pull", "knock_up"]
    ms: Duration
    """How long it takes."""
    distance: Annotated[float, Field(strict=True, ge=0, le=200)] = 0
    """The farthest that they go. A pull stops when they touch."""
    height: Distance = 0
    """The top of the arc."""
    curve: Curve = (0, 1)
    """The share of the distance covered at evenly spaced times, from 0 to 1."""


class Launch(Model):
    """Launch projectiles from `here`."""

    do: Literal["launch"]
    projectile: Id
    """Which one."""
    toward: Literal["facing", "target", "point"] = "facing"
    """`facing` uses the request's pitch. The others work out the pitch that gets there."""
    count: Annotated[int, Field(strict=True, ge=1, le=64)] = 1
    """How many."""
    spread: Annotated[float, Field(strict=True, ge=0, le=360)] = 0
    """The degrees between one and the next."""


class PlaceArea(Model):
    """Leave an area on the ground."""

    do: Literal["area"]
    area: Id
    """Which one. It needs a `duration_ms`."""
    at: Where = "here"
    """Where."""


class OpenWindow(Model):
    """Let the caster use a `follow_up` skill, once, for a while."""

    do: Literal["open"]
    skill: Id
    """Which one."""
    ms: Duration
    """How long the window stays open."""


class Taunt(OnTargets):
    """Go to the top of each monster's threat list, and be its victim for a while."""

    do: Literal["taunt"]
    ms: Milliseconds = 3000
    """How long nobody else can draw it away."""


class ChangeGauge(OnTargets):
    """Raise or lower a gauge, on those who have it."""

    do: Literal["gauge"]
    gauge: Id
    """Which one."""
    amount: Number
    """Negative to lower it."""


class Summon(Model):
    """Make followers of the caster, on its team."""

    do: Literal["summon"]
    archetype: Id
    """What they are."""
    lasts_ms: Duration
    """How long until they go."""
    count: Annotated[int, Field(strict=True, ge=1, le=64)] = 1
    """How many."""
    at: Where = "here"
    """Where they appear."""
    radius: Distance = 3
    """How far from there they may appear."""


class ChangeTerrain(Model):
    """Turn the tiles under a shape into others."""

    do: Literal["terrain"]
    shape: Shape
    """Tiles count by their centres or, with `edge`, by the circles inside them."""
    change: Annotated[dict[Id, Id], Field(min_length=1)]
    """Kinds of tile, and what each turns into."""
    at: Where = "here"
    """Where the shape is placed."""


class ChangeZone(OnTargets):
    """Send living players to a zone, on the same socket. In a trigger, this is a portal."""

    do: Literal["travel"]
    zone: Id
    """Which one. If it is the one that they are in, they are only moved."""
    x: Distance | None = None
    """Where they arrive. At one of the zone's spawn points if not given."""
    z: Distance | None = None
    """Likewise."""


class Custom(Model):
    """Run a step type that a plug-in registered."""

    do: Literal["custom"]
    name: Id
    """The name that it was registered under."""
    params: dict[str, JsonValue] = Field(default_factory=dict)
    """Its own fields."""


Step = Annotated[
    Wait
    | Pick
    | Chain
    | DealDamage
    | RestoreHealth
    | ChangeMana
    | ApplyEffect
    | RemoveEffect
    | Dispel
    | Interrupt
    | Travel
    | Displace
    | Launch
    | PlaceArea
    | OpenWindow
    | Taunt
    | ChangeGauge
    | Summon
    | ChangeTerrain
    | ChangeZone
    | Custom,
    Field(discriminator="do"),
]
Timeline = Annotated[tuple[Step, ...], Field(max_length=256)]
