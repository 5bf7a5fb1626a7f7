"""The explanation of one request, for people."""

from collections.abc import Iterator

from affray_combat.explain import text
from affray_services.replay.inquiry import Explanation


def lines(explanation: Explanation) -> Iterator[str]:
    request = explanation.request
    aim = {name: getattr(request, name) for name in ("yaw", "pitch", "target", "point")}
    given = text.listed({name: value for name, value in aim.items() if value is not None})
    yield (
        f"{explanation.character}, seq {request.seq}: {request.action}, at {request.time_ms} ms "
        f"in tick {request.tick}{f'; {given}' if given else ''}"
    )
    if request.data:
        yield f"Its data is {request.data}"
    if request.outcome == "stale":
        yield "It was not run: the server had already seen this seq, or a higher one."
    elif request.action == "cancel" and not explanation.entries:
        yield "It ends the waiting request or the cast under way. Ask about that one's seq."
    yield from text.lines(explanation.entries, request.time_ms)
    if explanation.unfinished:
        yield "It was still under way when the recording, or the room for this account, ended."
