"""Plays a recording up to one request, and traces the rules until all that it began is over."""

from msgspec import Struct, field

from affray_combat.core.inputs import Input
from affray_combat.explain.entries import TraceEntry
from affray_combat.explain.tracer import Tracer
from affray_services.replay.file import RecordingError
from affray_services.replay.playback import Playback
from affray_services.replay.requests import Request, Requests

MAX_ENTRIES = 1000


class Explanation(Struct):
    """`unfinished` if the recording, or the room for entries, ended before the request did."""

    character: str
    entity: int
    request: Request
    entries: list[TraceEntry] = field(name="moments")
    unfinished: bool


class _Inquiry(Requests):
    def __init__(self, playback: Playback, sub: str, seq: int) -> None:
        super().__init__(playback, sub)
        self.tracer: Tracer | None = None
        self.asker = 0
        self._character, self._seq = sub, seq

    def before(self, inputs: list[Input]) -> None:
        super().before(inputs)
        if not self.tracer and self._seq in self.found.get(self._character, ()):
            world = self._playback.world
            self.asker = world.players[self._character]
            self.tracer = world.trace = Tracer(world, self.asker, self._seq)

    def lap(self, stage: str) -> None:
        if self.tracer and stage == "projectiles":
            self.tracer.flown()

    def after(self) -> None:
        super().after()
        if self.tracer:
            self.tracer.settle()
            self.done = not self.tracer.under_way or len(self.tracer.entries) > MAX_ENTRIES


def explain(playback: Playback, sub: str, seq: int) -> Explanation:
    """Raises `RecordingError` if the recording has no such request."""
    inquiry = _Inquiry(playback, sub, seq)
    playback.run(inquiry)
    playback.world.trace = None
    found = inquiry.of(sub)
    if (tracer := inquiry.tracer) is None:
        nearest = sorted(sorted(found, key=lambda each: abs(each - seq))[:4])
        hint = f"the nearest are {', '.join(map(str, nearest))}" if nearest else "it sent none"
        raise RecordingError(
            f"{sub!r} has no attack, skill or cancel with seq {seq} in the recording; {hint}"
        )
    unfinished = tracer.under_way or len(tracer.entries) > MAX_ENTRIES
    request = found[seq]
    return Explanation(sub, inquiry.asker, request, tracer.entries[:MAX_ENTRIES], unfinished)
