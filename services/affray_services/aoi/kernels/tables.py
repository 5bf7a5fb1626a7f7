"""The arrays that the replication kernels share. None of it is part of a world's state."""

from typing import Final, NamedTuple

from affray_combat.kernels.columns import Bytes, Floats, Ints, Longs

MAX_IN_VIEW: Final = 16_384
UNANNOUNCED: Final = 256
"""In a pair's mask, beside the wire's bits: it is in range, but its `enter` has not been sent."""

# Who gets an event, besides the players that it names.
PRIVATE: Final = 0
HIT: Final = 1
"""Those who see its subject. These are the first to go when a frame is over its budget."""
NOTABLE: Final = 2
PLACED: Final = 3
"""Those who see some part of its path. With no subject, it skips `other` and doesn't name it."""
EVERYONE: Final = 4
"""Every player in the zone, as one of its own events. These have no subject."""

COUNTERS: Final = ("view_overflows", "updates_deferred", "events_dropped")
VIEW_OVERFLOWS: Final = 0
UPDATES_DEFERRED: Final = 1
EVENTS_DROPPED: Final = 2


class Sight(NamedTuple):
    """The rules of this tick."""

    tick: int
    enter_radius: float
    leave_radius: float
    near_radius: float
    far_ticks: int
    budget_bytes: int


class Shown(NamedTuple):
    """By slot: each entity in the wire's units, and in `mask` what changed in this tick."""

    id: Ints
    x: Ints
    z: Ints
    step_x: Ints
    step_z: Ints
    yaw: Ints
    health: Longs
    mask: Ints
    size: Ints


class Parts(NamedTuple):
    """Records that change seldom, encoded once. `start` and `size` are by slot, then part."""

    data: Bytes
    start: Ints
    size: Ints
    fresh: Ints


class Viewers(NamedTuple):
    """By slot: where a player's pairs are, and what it was last told of itself."""

    first_pair: Ints
    pair_count: Ints
    own: Longs
    move_seq: Longs
    ack: Longs
    last_tick: Longs


class Pairs(NamedTuple):
    """The entities in each player's view. `mask` is what the player has yet to be told."""

    id: Ints
    mask: Ints
    waited_ticks: Ints
    fighting_ticks: Bytes


class Posts(NamedTuple):
    """This tick's events, encoded once. Event `i` is `data[ends[i]:ends[i + 1]]`.

    `placed` lists the PLACED events, and `paths` has the x and z of both ends of each one's path.
    """

    data: Bytes
    ends: Ints
    subject: Ints
    other: Ints
    audience: Ints
    placed: Ints
    paths: Floats
    for_everyone: Ints


class Routes(NamedTuple):
    """Linked lists of events by slot, counted from 1 so that 0 ends a list.

    A node of `next_named` is twice the event, plus 1 if the slot is its `other`.
    """

    first_named: Ints
    next_named: Ints
    first_seen: Ints
    next_seen: Ints


class Scratch(NamedTuple):
    """What one frame might hold, while it is being chosen."""

    seen_stamp: Longs
    foe_stamp: Longs
    leaving: Ints
    due: Ints
    due_size: Ints
    due_weight: Floats
    events: Ints
    event_size: Ints
    event_weight: Floats
    event_bits: Longs
    histogram: Longs
    counters: Longs


class Tally(NamedTuple):
    """How much of `Scratch` is in use. Events past `known_events` are of unannounced entities."""

    pairs: int
    leaving: int
    due: int
    events: int
    known_events: int
