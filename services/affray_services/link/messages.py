"""What a gateway and a zone server say to each other.

A `connection` is a number that the gateway gives one player's socket and never uses again.
"""

import struct
from collections.abc import Iterator

from msgspec import Struct

from affray.protocol import Cancel, Move, NormalAttack, Ping, SkillAttack

Forwarded = Move | NormalAttack | SkillAttack | Cancel | Ping

PACKED_MOVE = struct.Struct("<qqddd")
"""`seq`, `tick` (0 for none), `x`, `z` and `yaw`: the form in which a world takes moves too."""


class _LinkMessage(Struct, tag=True, array_like=True):
    pass


class Attach(_LinkMessage):
    """Put this socket's character in `zone`. Of two sockets, the higher `session` wins.

    `zone` is a zone or one of its copies. A `resumed` socket has had a `welcome` before, and is
    about to have its recent requests sent again: the zone skips those that it has seen. If it was
    in this same zone, `told_ms` is the time of the last frames, not degraded, that it was sent.
    If it was in another, `left_ms` is that time, on that zone's clock.
    """

    connection: int
    zone: str
    sub: str
    session: int
    resumed: bool = False
    told_ms: int | None = None
    left_ms: int | None = None


class Detach(_LinkMessage):
    """The socket closed. Its character stops, and stays in the world for a while."""

    connection: int


class Moves(Struct, array_like=True, gc=False):
    """Moves for one zone in order of arrival, with a `PACKED_MOVE` for each of `connections`."""

    connections: list[int]
    packed: bytes

    def __post_init__(self) -> None:
        if len(self.packed) != len(self.connections) * PACKED_MOVE.size:
            raise ValueError("`packed` must hold one move for each connection")

    def unpack(self) -> Iterator[tuple[int, Move]]:
        rows = PACKED_MOVE.iter_unpack(self.packed)
        for connection, (seq, tick, x, z, yaw) in zip(self.connections, rows, strict=True):
            yield connection, Move(seq, x, z, yaw, tick or None)


class Inputs(_LinkMessage):
    """Checked requests: first `moves`, then `requests`, as (connection, arrived_ms, request).

    That is each connection's order of arrival, because a move that follows one of its
    connection's `requests` goes there too. Times are on the gateway's own monotonic clock.
    `round_trips` has the milliseconds of each connection whose round trip has changed.
    """

    sent_ms: int
    requests: list[tuple[int, int, Forwarded]]
    moves: list[Moves] = []
    round_trips: dict[int, int] = {}


class Frames(_LinkMessage):
    """One tick of one zone: binary server messages, to be sent in this order.

    `connections` and `ends` are little-endian u32 arrays. Message `i` goes to `connections[i]`
    and is `data[ends[i - 1]:ends[i]]`. A connection's first message is its `welcome`.
    They are `degraded` if the tick is not in the journal. `unheard_ms` is how long some socket's
    requests have gone unheard, since its character has left the world and is not yet saved.
    """

    zone: str
    epoch: int
    time_ms: int
    connections: bytes
    ends: bytes
    data: bytes
    degraded: bool = False
    unheard_ms: int = 0


class Close(_LinkMessage):
    """Close this socket. The zone has already forgotten it, and needs no `Detach`."""

    connection: int
    code: int
    reason: str


class Redirect(_LinkMessage):
    """Keep this socket open, find where its character belongs now, and attach it there.

    The zone has already forgotten it. The character may have travelled or been sent to a copy,
    or the zone may be on its way to another server, or not yet running on this one.
    """

    connection: int


ToZone = Attach | Detach | Inputs
ToGateway = Frames | Close | Redirect
