"""A replay's report, for people."""

import json
from collections.abc import Iterator

from affray_combat.core.state import TICK_MS
from affray_combat.explain.words import number, table
from affray_services.replay import explanation_text
from affray_services.replay.compare import Comparison, Figure
from affray_services.replay.report import Report
from affray_services.replay.requests import Request

SHOWN = 15

_ENDINGS = {
    None: "it was still running when it was downloaded",
    "stopped": "it was stopped",
    "time_limit": "it ran for its full time",
    "size_limit": "it ended at the size limit",
    "zone_stopped": "it ended when its server let the zone go",
    "failover": "it ended when its server was lost",
    "lost": "it ended because Redis lost part of it",
    "error": "it ended on an error in the zone server",
    "given_up": "the zone gave this world up",
}


def plain(line: str) -> str:
    """Players choose some of the text, such as a skill's id, and must not reach the terminal."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in line)


def lines(report: Report, *, characters: bool) -> Iterator[str]:
    about = report.recording
    versions = ", then ".join(map(str, report.content_versions))
    yield (
        f"Zone {about.zone}, ticks {about.first_tick + 1} to {about.first_tick + about.ticks} "
        f"({number(about.ticks * TICK_MS / 1000)} s), content version {versions}; "
        f"{_ENDINGS.get(about.ended, about.ended)}."
    )
    yield from _verdict(report)
    if characters:
        yield ""
        yield from report.characters or ["No character was there."]
    if report.comparison:
        yield from _comparison(report.comparison)
    elif report.other_content:
        yield "What follows is under the other content."
    if report.requests is not None:
        yield ""
        yield from _requests(report.requests)
    if report.explanation:
        yield ""
        yield from explanation_text.lines(report.explanation)


def _verdict(report: Report) -> Iterator[str]:
    about = report.recording
    if about.ended == "given_up":
        yield f"All {report.ticks_run:,} ticks ran without an error. It has no hashes to check."
        return
    if not (mismatch := report.mismatch):
        whole = f" So does the whole last state: {report.state_hash}." if report.state_hash else ""
        yield f"All {report.ticks_run:,} ticks that were run have the recorded hashes.{whole}"
        return
    yield from explanation_text.mismatch(mismatch, about.build, about.release, report.build)
    if report.comparison or report.explanation or report.requests:
        yield explanation_text.NOT_WHAT_WAS_SEEN


def _requests(requests: list[Request]) -> Iterator[str]:
    if not requests:
        yield "It sent no attack, skill or other request."
        return
    rows = [
        (str(each.seq), str(each.tick), str(each.time_ms), plain(each.action), each.outcome)
        for each in requests
    ]
    yield from table([("seq", "tick", "time_ms", "action", "outcome"), *rows], "")


def _comparison(found: Comparison) -> Iterator[str]:
    yield ""
    yield f"Fields that differ in the other content: {found.edit_count}"
    for edit in found.edits[:SHOWN]:
        yield f"  {edit.path}: {_value(edit.recorded)} -> {_value(edit.other)}"
    yield from _more(found.edit_count)
    yield ""
    if not (first := found.first_difference):
        yield "Nothing changes: every result, hit, death, position, health and mana is the same."
        return
    yield f"The first change is at tick {first.tick}:"
    yield from table([("recorded", first.recorded or "-"), ("other", first.other or "-")])
    yield from _figures("Totals", {"": found.totals})
    yield from _figures("By skill", found.skills)
    yield from _figures("By character", found.characters)
    yield ""
    yield f"Requests with another outcome: {found.changed_request_count}"
    for each in found.changed_requests[:SHOWN]:
        yield f"  {each.character} seq {each.seq}: {each.recorded} -> {each.other}"
    yield from _more(found.changed_request_count)


def _figures(title: str, rows: dict[str, dict[str, Figure]]) -> Iterator[str]:
    if not any(rows.values()):
        return
    most_changed = sorted(
        rows, key=lambda row: -max(abs(each.other - each.recorded) for each in rows[row].values())
    )
    cells = [
        (f"  {row} {name}" if row else f"  {name}", *_columns(figure))
        for row in most_changed[:SHOWN]
        for name, figure in rows[row].items()
    ]
    yield ""
    yield from table([(title, "recorded", "other", "change"), *cells], "")
    yield from _more(len(rows))


def _columns(figure: Figure) -> tuple[str, str, str]:
    was, now = number(figure.recorded), number(figure.other)
    if was == now:
        return was, now, ""
    return was, now, f"{figure.other / figure.recorded - 1:+.1%}" if figure.recorded else "new"


def _value(value: object) -> str:
    shown = json.dumps(value)
    return shown if len(shown) <= 40 else f"{shown[:37]}..."


def _more(count: int) -> Iterator[str]:
    if count > SHOWN:
        yield f"  and {count - SHOWN:,} more; see --json"
