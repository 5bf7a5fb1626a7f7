"""Runs a recording to answer one question. `affray replay --json` prints the report as it is."""

from msgspec import Struct

from affray_combat.content.pack import Pack
from affray_services.replay.build import build_fingerprint
from affray_services.replay.compare import Comparison, compare
from affray_services.replay.file import Recording
from affray_services.replay.inquiry import Explanation, explain
from affray_services.replay.playback import Mismatch, Playback
from affray_services.replay.requests import Request, list_requests


class About(Struct):
    """Its ticks are those after `first_tick`."""

    id: str
    zone: str
    release: str
    build: str
    started_ms: int
    first_tick: int
    ticks: int
    ended: str | None


class Report(Struct):
    """`characters` and `content_versions` are those seen in the ticks that were run."""

    recording: About
    build: str
    ticks_run: int
    mismatch: Mismatch | None
    state_hash: str | None
    content_versions: list[int]
    characters: list[str]
    other_content: bool
    comparison: Comparison | None
    requests: list[Request] | None
    explanation: Explanation | None


def make_report(
    recording: Recording, pack: Pack | None = None, sub: str | None = None, seq: int | None = None
) -> Report:
    """Raises `RecordingError`."""
    playback = Playback(recording, pack)
    comparison = requests = explanation = None
    if sub is not None and seq is not None:
        explanation = explain(playback, sub, seq)
    elif sub is not None:
        requests = list_requests(playback, sub)
    elif pack is not None:
        comparison = compare(playback, pack)
    else:
        playback.run()
    header, first_tick = recording.header, recording.first.tick
    made = (header.id, header.zone, header.release, header.build, header.started_ms)
    return Report(
        recording=About(*made, first_tick, len(recording.ticks), recording.ended),
        build=build_fingerprint(),
        ticks_run=playback.recorded.tick - first_tick,
        mismatch=playback.mismatch,
        state_hash=playback.state_hash,
        content_versions=playback.versions,
        characters=sorted(playback.characters),
        other_content=pack is not None,
        comparison=comparison,
        requests=requests,
        explanation=explanation,
    )
