"""The steps of a timeline. `pick` chooses targets, and the steps after it act on them."""

from typing import Annotated, Literal

from pydantic import Field

from affray_combat.content.base import Amount, Count, Factor, Flag, Milliseconds, Model
from affray_combat.content.shapes import Shape

Who = Literal["enemies", "allies", "any"]


class Wait(Model):
    """Let time pass."""

    do: Literal["wait"]
    ms: Milliseconds
    """How long."""


class Pick(Model):
    """Choose the targets of the steps that follow, nearest first."""

    do: Literal["pick"]
    shape: Shape
    """The area to search."""
    at: Literal["self", "target", "point"] = "self"
    """Where the shape is placed: on the caster, or on what the request aimed at."""
    who: Who = "enemies"
    """Who counts. `allies` and `any` include the caster."""
    max_targets: Count | None = None
    """Keep only this many."""


class _OnTargets(Model):
    to: Literal["picked", "target", "self"] = "picked"
    """Who it acts on. Before any `pick`, `picked` is the aimed target."""


class DealDamage(_OnTargets):
    """Deal `amount` plus `power_scale` times the caster's attack power."""

    do: Literal["damage"]
    amount: Amount
    """Before attack power, critical hits and armour."""
    power_scale: Factor = 1
    """The share of attack power that is added."""
    can_crit: Flag = True
    """Whether it can be a critical hit."""


class RestoreHealth(_OnTargets):
    """Restore `amount` plus `power_scale` times the caster's attack power."""

    do: Literal["heal"]
    amount: Amount
    """Before attack power."""
    power_scale: Factor = 1
    """The share of attack power that is added."""


Step = Annotated[Wait | Pick | DealDamage | RestoreHealth, Field(discriminator="do")]
Timeline = Annotated[tuple[Step, ...], Field(max_length=256)]
