"""Answers the admin API's questions about one recording."""

import math
from collections.abc import Iterator
from functools import cached_property

from affray_combat.core.state import TICK_MS
from affray_combat.explain import entries, text
from affray_services.replay import answers, explanation_text
from affray_services.replay.build import build_fingerprint
from affray_services.replay.file import Recording, RecordingError
from affray_services.replay.inquiry import Explanation, explain
from affray_services.replay.playback import Playback
from affray_services.replay.requests import Request, Requests


class Questions:
    """Each method raises `RecordingError` if the recording can't be run or lacks the subject."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording

    def requests(self, sub: str | None) -> answers.RecordedRequests:
        everyone, warnings = self._everyone
        if sub is not None and sub not in everyone.found:
            raise RecordingError(f"the character {sub!r} is not in the recording")
        characters = [
            answers.RecordedCharacter(sub=each, name=everyone.names[each], requests=len(found))
            for each, found in sorted(everyone.found.items())
        ]
        own = () if sub is None else everyone.found[sub].values()
        requests = list(map(self._listed, own))
        return answers.RecordedRequests(characters=characters, requests=requests, warnings=warnings)

    def explanation(self, sub: str, seq: int) -> answers.ExplainedRequest:
        playback = Playback(self._recording)
        found = explain(playback, sub, seq)
        level = playback.world.pack.level_of(playback.world.zone_id)
        return answers.ExplainedRequest(
            request=self._listed(found.request),
            heading=explanation_text.heading(found),
            notes=[*explanation_text.preface(found), *explanation_text.ending(found)],
            moments=list(_moments(found)),
            left_handed=level is None or level.left_handed,
            warnings=self._warnings(playback),
        )

    @cached_property
    def _everyone(self) -> tuple[Requests, list[str]]:
        """One run serves the lists of all the characters."""
        playback = Playback(self._recording)
        playback.run(requests := Requests(playback))
        return requests, self._warnings(playback)

    def _listed(self, request: Request) -> answers.RecordedRequest:
        after_ms = request.time_ms - self._recording.first.tick * TICK_MS
        return answers.RecordedRequest(
            seq=request.seq, after_ms=after_ms, action=request.action, outcome=request.outcome
        )

    def _warnings(self, playback: Playback) -> list[str]:
        if not (mismatch := playback.mismatch):
            return []
        header, build = self._recording.header, build_fingerprint()
        cause = explanation_text.mismatch(mismatch, header.build, header.release, build)
        return [*cause, explanation_text.NOT_WHAT_WAS_SEEN]


def _moments(explanation: Explanation) -> Iterator[answers.ExplainedMoment]:
    launches: dict[int, entries.Launched] = {}
    for entry in explanation.entries:
        drawing = None
        if isinstance(entry, entries.Launched):
            launches[entry.id] = entry
        elif isinstance(entry, entries.Searched):
            place = {"x": entry.x, "z": entry.z, "yaw": entry.yaw}
            drawing = answers.Drawing(**place, shape=entry.shape, bodies=_bodies(entry.near))
        elif isinstance(entry, entries.Landed) and not entry.pierced and entry.id in launches:
            drawing = _flight(launches[entry.id], entry)
        first, *rest = text.told(entry)
        after_ms = entry.time_ms - explanation.request.time_ms
        yield answers.ExplainedMoment(after_ms=after_ms, text=first, details=rest, drawing=drawing)


def _flight(launch: entries.Launched, landing: entries.Landed) -> answers.Drawing:
    (x, _, z), (east, _, north) = launch.position, launch.velocity
    yaw, end = math.degrees(math.atan2(east, north)) % 360, landing.position
    return answers.Drawing(x=x, z=z, yaw=yaw, end=(end[0], end[2]), bodies=_bodies(landing.near))


def _bodies(near: list[entries.Near]) -> list[answers.DrawnBody]:
    return [
        answers.DrawnBody(
            name=each.name, x=each.x, z=each.z, reached=not each.why_not, verdict=text.verdict(each)
        )
        for each in near
    ]
