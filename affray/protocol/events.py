"""The entries of a frame's `events`. New fields go last, so that older decoders skip them."""

from msgspec import Struct

from affray.protocol.fields import Name, Time

REASONS = (
    "unknown_skill",
    "bad_combo",
    "dead",
    "stunned",
    "silenced",
    "too_soon",
    "cooldown",
    "busy",
    "no_mana",
    "bad_target",
    "out_of_range",
    "no_line_of_sight",
    "superseded",
    "expired",
)


class _Event(Struct, tag_field="type", omit_defaults=True):
    time_ms: Time


class Result(_Event, tag="result"):
    """Settles one attack or skill request, with the true mana and deadline."""

    seq: int
    ok: bool
    reason: Name | None
    mana: float
    ready_at_ms: Time
    combo: int | None = None


class AttackStarted(_Event, tag="attack_started"):
    """A swing began. Play `animation` at `play_rate` times its normal speed."""

    entity: int
    combo: int
    animation: Name
    play_rate: float


class CastStarted(_Event, tag="cast_started"):
    """A skill was paid for and began."""

    entity: int
    skill_id: Name
    animation: Name


class Damage(_Event, tag="damage"):
    """`target` took `amount` and has `health` left. `skill_id` is absent for a normal attack."""

    source: int | None
    target: int
    amount: float
    health: float
    critical: bool = False
    skill_id: Name | None = None


class Heal(_Event, tag="heal"):
    """`target` regained `amount` and now has `health`."""

    source: int | None
    target: int
    amount: float
    health: float
    skill_id: Name | None = None


class Death(_Event, tag="death"):
    """`entity` died. `respawn_at_ms` is absent if it will not come back."""

    entity: int
    killer: int | None
    respawn_at_ms: Time | None = None


class Respawn(_Event, tag="respawn"):
    """`entity` is alive again, at a new place: snap to it."""

    entity: int


class CastEnded(_Event, tag="cast_ended"):
    """A cast stopped before its end."""

    entity: int
    skill_id: Name
    reason: Name


Event = Result | AttackStarted | CastStarted | Damage | Heal | Death | Respawn | CastEnded
"""In the order of their binary tags, from 1. New events go last."""
