"""What the admin API tells of a recording: who asked for what, and one request in words."""

from typing import Any

from pydantic import BaseModel


class RecordedCharacter(BaseModel):
    """`requests` counts its attacks, skills and other requests, but not its moves."""

    sub: str
    name: str
    requests: int


class RecordedRequest(BaseModel):
    """`after_ms` is from the start of the recording.

    `outcome` is `ok`, a refusal's reason, `waiting`, or `stale` for a `seq` that was not new.
    """

    seq: int
    after_ms: int
    action: str
    outcome: str


class RecordedRequests(BaseModel):
    """`requests` are those of the character that was asked about, if any.

    `warnings` say why the replay may differ from what the players saw.
    """

    characters: list[RecordedCharacter]
    requests: list[RecordedRequest]
    warnings: list[str]


class DrawnBody(BaseModel):
    """Where somebody was when a shape was tested, or when a projectile came closest."""

    name: str
    x: float
    z: float
    reached: bool
    verdict: str


class Drawing(BaseModel):
    """A `shape` at `x`, `z`, facing `yaw`, or a projectile launched there that came to `end`."""

    x: float
    z: float
    yaw: float
    shape: dict[str, Any] | None = None
    end: tuple[float, float] | None = None
    bodies: list[DrawnBody]


class ExplainedMoment(BaseModel):
    """`after_ms` is from the request. `details` are lines for a font of fixed width."""

    after_ms: int
    text: str
    details: list[str]
    drawing: Drawing | None


class ExplainedRequest(BaseModel):
    """The words of `affray replay --seq`. Unless `left_handed`, draw z down the page."""

    request: RecordedRequest
    heading: str
    notes: list[str]
    moments: list[ExplainedMoment]
    left_handed: bool
    warnings: list[str]
