"""A tick's events: each is encoded once, and addressed to those who should get it."""

from typing import Any

import numpy as np

from affray import protocol
from affray.protocol.layout import EVENT_TAGS, OWN_STATE_TAG
from affray.protocol.records import Writer
from affray_combat import events
from affray_services.aoi.kernels.tables import HIT, NOTABLE, PRIVATE, Posts

ADDRESSES: dict[type[events.Event], tuple[int, str, str | None]] = {
    events.Result: (PRIVATE, "entity", None),
    events.AttackStarted: (NOTABLE, "entity", None),
    events.CastStarted: (NOTABLE, "entity", None),
    events.CastEnded: (NOTABLE, "entity", None),
    events.Damage: (HIT, "target", "source"),
    events.Heal: (HIT, "target", "source"),
    events.Death: (NOTABLE, "entity", "killer"),
    events.Respawn: (NOTABLE, "entity", None),
}
"""The audience, the field that names the subject, and the field that names anyone else."""

_TWINS: dict[type, Any] = {kind: getattr(protocol, kind.__name__) for kind in ADDRESSES}


class PostBag:
    """Collects one tick's events for the frame kernel."""

    def __init__(self, names: dict[str, int], time_ms: int) -> None:
        self._writer = Writer(names, time_ms)
        self._rows = [0, 0, 0, 0]  # Four columns, interleaved. The first row is only an offset.

    def add_event(self, event: events.Event) -> None:
        audience, subject, other = ADDRESSES[type(event)]
        twin, writer = _TWINS[type(event)], self._writer
        writer.out.append(EVENT_TAGS[twin])
        writer.record(twin, event)
        named = (other and getattr(event, other)) or 0
        self._rows += (len(writer.out), getattr(event, subject), named, audience)

    def add_own_state(self, entity: int, state: protocol.OwnState) -> None:
        writer = self._writer
        writer.out.append(OWN_STATE_TAG)
        writer.record(protocol.OwnState, state)
        self._rows += (len(writer.out), entity, 0, PRIVATE)

    def table(self) -> Posts:
        ends, subject, other, audience = np.array(self._rows, np.int32).reshape(-1, 4).T.copy()
        data = np.frombuffer(self._writer.out, np.uint8)
        return Posts(data, ends, subject[1:], other[1:], audience[1:])
