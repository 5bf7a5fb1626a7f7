"""The explanation of one request, and of a replay that differs, for people."""

from collections.abc import Iterator

from affray_combat.explain import text
from affray_services.replay.inquiry import Explanation
from affray_services.replay.playback import Mismatch

NOT_WHAT_WAS_SEEN = "From that tick on, what follows is not what the players saw."


def lines(explanation: Explanation) -> Iterator[str]:
    yield heading(explanation)
    yield from preface(explanation)
    yield from text.lines(explanation.entries, explanation.request.time_ms)
    yield from ending(explanation)


def heading(explanation: Explanation) -> str:
    request = explanation.request
    aim = {name: getattr(request, name) for name in ("yaw", "pitch", "target", "point")}
    given = text.listed({name: value for name, value in aim.items() if value is not None})
    return (
        f"{explanation.character}, seq {request.seq}: {request.action}, at {request.time_ms} ms "
        f"in tick {request.tick}{f'; {given}' if given else ''}"
    )


def preface(explanation: Explanation) -> Iterator[str]:
    request = explanation.request
    if request.data:
        yield f"Its data is {request.data}"
    if request.outcome == "stale":
        yield "It was not run: the server had already seen this seq, or a higher one."
    elif request.action == "cancel" and not explanation.entries:
        yield "It ends the waiting request or the cast under way. Ask about that one's seq."


def ending(explanation: Explanation) -> Iterator[str]:
    if explanation.unfinished:
        yield "It was still under way when the recording, or the room for this account, ended."


def mismatch(found: Mismatch, recorded_by: str, release: str, build: str) -> Iterator[str]:
    yield f"Tick {found.tick} is the first that differs, in: {', '.join(found.parts)}."
    if recorded_by == build:
        yield "The build is the same, so look for a plug-in that uses a clock or its own chance."
    else:
        yield (
            f"It was recorded by build {recorded_by} of Affray {release}, and this is "
            f"{build}: the rules, plug-ins, Python, numba, numpy or processor differ."
        )
