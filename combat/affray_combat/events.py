"""What a step tells players. Each has a twin on the wire, with the same name and fields."""

from msgspec import Struct


class Event(Struct, gc=False):
    time_ms: int


class Result(Event):
    seq: int
    ok: bool
    reason: str | None
    mana: float
    ready_at_ms: int
    combo: int | None
    entity: int


class AttackStarted(Event):
    entity: int
    combo: int
    animation: str
    play_rate: float


class CastStarted(Event):
    entity: int
    skill_id: str
    animation: str


class CastEnded(Event):
    entity: int
    skill_id: str
    reason: str


class Damage(Event):
    source: int | None
    target: int
    amount: float
    health: float
    critical: bool
    skill_id: str | None


class Heal(Event):
    source: int | None
    target: int
    amount: float
    health: float
    skill_id: str | None


class Death(Event):
    entity: int
    killer: int | None
    respawn_at_ms: int | None


class Respawn(Event):
    entity: int
