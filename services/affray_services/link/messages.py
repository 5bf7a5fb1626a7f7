"""What a gateway and a zone server say to each other.

A `connection` is a number that the gateway gives one player's socket and never uses again.
"""

from msgspec import Struct

from affray.protocol import Cancel, Move, NormalAttack, Ping, SkillAttack

Forwarded = Move | NormalAttack | SkillAttack | Cancel | Ping


class _LinkMessage(Struct, tag=True, array_like=True):
    pass


class Attach(_LinkMessage):
    """Put this socket's character in `zone`. Of two sockets, the higher `session` wins."""

    connection: int
    zone: str
    sub: str
    session: int


class Detach(_LinkMessage):
    """The socket closed. Its character stops, and stays in the world for a while."""

    connection: int


class Inputs(_LinkMessage):
    """Checked requests in order of arrival, as (connection, arrived_ms, request).

    `arrived_ms` and `sent_ms` are on the gateway's own monotonic clock.
    """

    sent_ms: int
    requests: list[tuple[int, int, Forwarded]]


class Frames(_LinkMessage):
    """One tick of one zone: binary server messages, to be sent in this order.

    `connections` and `ends` are little-endian u32 arrays. Message `i` goes to `connections[i]`
    and is `data[ends[i - 1]:ends[i]]`. A connection's first message is its `welcome`.
    """

    zone: str
    epoch: int
    time_ms: int
    connections: bytes
    ends: bytes
    data: bytes


class Close(_LinkMessage):
    """Close this socket. The zone has already forgotten it, and needs no `Detach`."""

    connection: int
    code: int
    reason: str


ToZone = Attach | Detach | Inputs
ToGateway = Frames | Close
