"""A world on a manual clock. `Fight` and Affray's own tests of the rules both stand on it."""

from collections.abc import Callable
from itertools import count
from typing import Any, TypeVar

from affray_combat.core import inputs
from affray_combat.core.events import Event, Result
from affray_combat.core.notices import Notice, Reply
from affray_combat.world import TICK_MS, World

__tracebackhide__ = True

T = TypeVar("T")


class Stepper:
    """Inputs wait in `queue` for the next step, and all that steps give is kept in `log`."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.log: list[Event | Notice] = []
        self.queue: list[Any] = []
        self._numbers = count(1)

    @property
    def now(self) -> int:
        return self.world.time_ms

    def send(self, item: object) -> None:
        self.queue.append(item)

    def step(self) -> list[Event | Notice]:
        queue, self.queue = self.queue, []
        output = self.world.step(queue, self.lap)
        self.log += output
        return output

    def lap(self, stage: str) -> None:
        """Called as each stage of a step ends."""

    def advance(self, ms: float = TICK_MS) -> None:
        for _ in range(-int(-ms // TICK_MS)):
            self.step()

    def command(self, kind: Callable[..., inputs.Change], *args: Any, **fields: Any) -> Reply:
        """Make an operator's command, which takes a step."""
        request = next(self._numbers)
        self.send(kind(request, *args, **fields))
        self.step()
        (reply,) = self.events(Reply, request=request)
        return reply

    def request(self, kind: Callable[..., object], entity: int, *args: Any, **fields: Any) -> int:
        """Queue a request, and return its `seq`. It arrives at `now` unless it has an `age_ms`."""
        seq = next(self._numbers)
        if kind not in (inputs.Move, inputs.Jump, inputs.Place):
            fields.setdefault("age_ms", TICK_MS)
        self.send(kind(entity, seq, *args, **fields))
        return seq

    def result(self, seq: int) -> Result:
        """The one result of a request, stepping once if it is still queued."""
        if self.queue:
            self.step()
        (result,) = self.events(Result, seq=seq)
        return result

    def events(self, kind: type[T], /, **fields: object) -> list[T]:
        return [
            item
            for item in self.log
            if isinstance(item, kind) and all(getattr(item, k) == v for k, v in fields.items())
        ]
