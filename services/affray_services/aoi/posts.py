"""A tick's events: each is encoded once, and addressed to those who should get it."""

from typing import Any

import numpy as np
from msgspec import structs

from affray import protocol
from affray.protocol.layout import EVENT_TAGS, FRAME_TAG, HAS_OWN_EVENTS
from affray.protocol.records import Writer
from affray_combat import events
from affray_combat.state import State
from affray_services.aoi.kernels.tables import EVERYONE, HIT, NOTABLE, PLACED, PRIVATE, Posts
from affray_services.aoi.scribe import Scribe

ADDRESSES: dict[type[events.Event], tuple[int, str | None, str | None]] = {
    events.Result: (PRIVATE, "entity", None),
    events.AttackStarted: (NOTABLE, "entity", None),
    events.CastStarted: (NOTABLE, "entity", None),
    events.CastEnded: (NOTABLE, "entity", None),
    events.Damage: (HIT, "target", "source"),
    events.Heal: (HIT, "target", "source"),
    events.Death: (NOTABLE, "entity", "killer"),
    events.Respawn: (NOTABLE, "entity", None),
    events.Immune: (HIT, "target", "source"),
    events.MotionStarted: (NOTABLE, "entity", None),
    events.MotionStopped: (NOTABLE, "entity", None),
    events.PhaseChanged: (NOTABLE, "entity", None),
    events.WaveWarning: (EVERYONE, None, None),
    events.Launch: (PLACED, "source", None),
    events.Impact: (PLACED, "source", "target"),
}
"""The audience, the field that names the subject, and the field that names anyone else."""

Path = tuple[float, float, float, float]
"""x and z of a line's start, and then of its end."""

Courses = dict[int, tuple[Path, bool]]
"""For each projectile in flight, the line that its launch was told along, and whether it homes."""

_TWINS: dict[type, Any] = {kind: getattr(protocol, kind.__name__) for kind in ADDRESSES}


class PostBag:
    """Collects one tick's events for the frame kernel. Keeps `courses` up to date."""

    def __init__(self, scribe: Scribe, time_ms: int, courses: Courses) -> None:
        self._courses = courses
        self._scribe = scribe
        scribe.begin(time_ms)
        self._rows: list[int] = []  # Three columns, interleaved.
        self._placed: list[int] = []
        self._paths: list[float] = []

    def add_event(self, event: events.Event) -> None:
        audience, subject_field, other_field = ADDRESSES[type(event)]
        subject = (subject_field and getattr(event, subject_field)) or 0
        other = (other_field and getattr(event, other_field)) or 0
        if isinstance(event, events.Launch):
            if event.seq is not None:  # Its owner gets a copy of its own, with the `seq`.
                self._add(protocol.Launch, event, subject, 0, PRIVATE)
                event, subject, other = structs.replace(event, seq=None), 0, subject
            path = (event.position[0], event.position[2], event.far_x, event.far_z)
            self._courses[event.id] = path, event.target is not None
            self._place(path)
        elif isinstance(event, events.Impact):
            subject = subject or other
            self._place(self._path_of(event))
        self._add(_TWINS[type(event)], event, subject, other, audience)

    def add_private(self, entity: int, record: protocol.OwnState | protocol.Event) -> None:
        """Something that no step returned, for one player."""
        self._add(type(record), record, entity, 0, PRIVATE)

    def add_for_everyone(self, record: protocol.Event) -> None:
        self._add(type(record), record, 0, 0, EVERYONE)

    def _path_of(self, impact: events.Impact) -> Path:
        """All who simulate a projectile must hear of its end, or it would fly on for them."""
        x, _, z = impact.position
        course = None if impact.pierced else self._courses.pop(impact.id, None)
        if course is None:
            return x, z, x, z
        path, homes = course
        return (path[0], path[1], x, z) if homes else path

    def _place(self, path: Path) -> None:
        self._placed.append(len(self._rows) // 3)
        self._paths += path

    def _add(self, kind: Any, record: object, subject: int, other: int, audience: int) -> None:
        self._scribe.add(kind, record)
        self._rows += (subject, other, audience)

    def table(self) -> Posts:
        subject, other, audience = np.array(self._rows, np.int32).reshape(-1, 3).T.copy()
        data, ends = self._scribe.write()
        placed, paths = np.array(self._placed, np.int32), np.array(self._paths, np.float64)
        shared = np.flatnonzero(audience == EVERYONE).astype(np.int32)
        return Posts(data, ends, subject, other, audience, placed, paths.reshape(-1, 4), shared)


def frame_of(world: State, results: list[events.Result], names: dict[str, int]) -> bytes:
    """A frame that holds these and nothing else."""
    writer, ack = Writer(names, world.time_ms), max(result.seq for result in results)
    for number in (FRAME_TAG, HAS_OWN_EVENTS, world.tick, ack, len(results)):
        writer.unsigned(number)
    for result in results:
        writer.unsigned(EVENT_TAGS[protocol.Result])
        writer.record(protocol.Result, result)
    return bytes(writer.out)
