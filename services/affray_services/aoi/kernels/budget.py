"""Choosing what fits in a frame. Nothing is sorted: a histogram finds the weight to cut at."""

from typing import Final

import numpy as np

from affray_combat.kernels.columns import Floats, Ints, Longs
from affray_combat.kernels.compile import kernel
from affray_services.aoi.kernels.tables import EVENTS_DROPPED, UPDATES_DEFERRED, Scratch, Tally

BUCKETS: Final = 256
EVENT_SHARE: Final = 3
"""When both don't fit, other people's events get one part in this many, and updates the rest."""


@kernel
def total(sizes: Ints, count: int) -> int:
    size = 0
    for index in range(count):
        size += sizes[index]
    return size


@kernel
def _bucket(weight: float) -> int:
    """Eight buckets for each doubling, read straight from the float's exponent and top bits."""
    bits: int = np.float64(weight).view(np.int64)  # type: ignore[assignment]
    return min(max((bits >> 49) - (1022 << 3), 0), BUCKETS - 1)


@kernel
def _keep_heaviest(
    items: Ints, sizes: Ints, weights: Floats, count: int, room: int, histogram: Longs
) -> int:
    """Move the heaviest items that fit in `room` bytes to the front, and return how many."""
    histogram[:] = 0
    for index in range(count):
        histogram[_bucket(weights[index])] += sizes[index]
    cut = BUCKETS - 1
    while cut >= 0 and histogram[cut] <= room:
        room -= histogram[cut]
        cut -= 1
    kept = 0
    for index in range(count):
        bucket = _bucket(weights[index])
        if bucket == cut and sizes[index] <= room:
            room -= sizes[index]
        elif bucket <= cut:
            continue
        items[kept], sizes[kept] = items[index], sizes[index]
        kept += 1
    return kept


@kernel
def fit(scratch: Scratch, tally: Tally, room: int, budget_bytes: int) -> Tally:
    """Cut the updates and events in `scratch` down to `room` bytes."""
    update_bytes = 0
    for index in range(tally.due):
        # An entity too large for any frame goes over the budget, rather than waiting for ever.
        scratch.due_size[index] = min(scratch.due_size[index], budget_bytes // 2)
        update_bytes += scratch.due_size[index]
    # An entering entity might not make the cut, and a player can't be told of a stranger.
    event_room = max(room - update_bytes, room // EVENT_SHARE)
    histogram = scratch.histogram
    events = _keep_heaviest(
        scratch.events,
        scratch.event_size,
        scratch.event_weight,
        tally.known_events,
        event_room,
        histogram,
    )
    room -= total(scratch.event_size, events)
    due = _keep_heaviest(
        scratch.due, scratch.due_size, scratch.due_weight, tally.due, room, histogram
    )
    scratch.counters[EVENTS_DROPPED] += tally.events - events
    scratch.counters[UPDATES_DEFERRED] += tally.due - due
    return Tally(tally.pairs, tally.leaving, due, events, events)
