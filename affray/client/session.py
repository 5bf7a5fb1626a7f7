"""All that a client knows, with no I/O: messages go in, requests come out."""

import math

import msgspec

from affray.client.clock import ZoneClock
from affray.client.mirror import Mirror
from affray.client.prediction import Prediction
from affray.protocol.messages import Content, Frame, Message, Pong, Welcome
from affray.protocol.requests import Cancel, Move, NormalAttack, SkillAttack

Numbered = Move | NormalAttack | SkillAttack | Cancel


class Session:
    """`local_ms` is any steady clock of the caller's. Pings must carry it as their `t`."""

    def __init__(self) -> None:
        self.mirror = Mirror()
        self.clock = ZoneClock()
        self.prediction = Prediction(self.mirror)
        self.welcome: Welcome | None = None
        self.content_version = 0
        self.next_seq = 1
        self.degraded = False
        self._asked_yaw: tuple[int, float] | None = None

    @property
    def facing(self) -> float:
        """The yaw last asked for, until the server has had its say."""
        return self._asked_yaw[1] if self._asked_yaw else self.mirror.self.yaw or 0.0

    def receive(self, message: Message, local_ms: float) -> None:
        if isinstance(message, Welcome):
            self.prediction.shift(message.time_ms - self.clock.now_ms(local_ms))
            self.clock.reset()
            self.welcome = message
            self.degraded = False
            self.next_seq = max(self.next_seq, message.last_seq + 1)
        if isinstance(message, Welcome | Content):
            self.content_version = message.content_version
        if isinstance(message, Welcome | Frame | Pong):
            self.clock.observe(message.time_ms, local_ms)
        if isinstance(message, Pong):
            self.clock.observe_round_trip(local_ms - message.t)
        if isinstance(message, Frame):
            self.degraded = message.degraded
        if isinstance(message, Frame) and self._asked_yaw and message.ack >= self._asked_yaw[0]:
            self._asked_yaw = None
        self.mirror.apply(message)
        self.prediction.apply(message)

    def sent(self, request: Numbered, local_ms: float) -> None:
        """Record a request that was built with `next_seq`."""
        self.next_seq = request.seq + 1
        if not isinstance(request, Cancel) and request.yaw is not None:
            self._asked_yaw = (request.seq, request.yaw)
        if isinstance(request, SkillAttack):
            self.prediction.cast(request.seq, request.skill_id, self.clock.now_ms(local_ms))


def check(request: Numbered) -> None:
    """Raise ValueError for a request that the server could not read.

    Its error would name no `seq`, and whoever awaited the result would wait for ever.
    """
    fields = msgspec.structs.asdict(request)
    for name, value in fields.items():
        numbers = value if isinstance(value, tuple | list) else [value]
        if any(isinstance(number, float) and not math.isfinite(number) for number in numbers):
            raise ValueError(f"{name} must be finite, not {value}")
    try:
        msgspec.convert(fields, type(request))
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None
