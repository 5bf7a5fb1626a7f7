"""The link to one zone server: requests go up in batches, and each tick's frames fan out."""

import asyncio
import itertools
import logging
import struct
from collections import Counter, defaultdict
from time import monotonic
from typing import NamedTuple

from picows import WSMsgType

from affray.protocol import CloseCode, Move
from affray_gateway.connection import Connection, Sender
from affray_gateway.limits import FLUSH_INTERVAL_S, MAX_BATCH_REQUESTS
from affray_services.link.client import Link, connect
from affray_services.link.messages import (
    PACKED_MOVE,
    Attach,
    Close,
    Detach,
    Forwarded,
    Frames,
    Inputs,
    Moves,
    ToGateway,
)

# A tick. If no frames follow by then the zone has stalled, and its clock stands still.
_MAX_CLOCK_GUESS_MS = 50

_pack_move = PACKED_MOVE.pack

_log = logging.getLogger(__name__)


class _LastTick(NamedTuple):
    epoch: int
    time_ms: int
    received_at: float


class Uplink:
    """Use it once `open` has returned. When it is `closed`, so are all its connections."""

    def __init__(self, address: str, counters: Counter[str]) -> None:
        self.address = address
        self.senders: dict[int, Sender] = {}
        self._counters = counters
        self._connections: dict[int, Connection] = {}
        self._numbers = itertools.count(1)
        self._ticks: dict[str, _LastTick] = {}
        self._batch_size = 0
        self._moves: dict[str, tuple[list[int], list[bytes]]] = defaultdict(lambda: ([], []))
        self._requests: list[tuple[int, int, Forwarded]] = []
        self._requesters: set[int] = set()
        self._round_trips: dict[int, int] = {}
        self._link: Link

    @property
    def closed(self) -> bool:
        return self._link.closed

    async def open(self, secret: str) -> None:
        """Raises `LinkError`."""
        self._link = await connect(
            self.address, secret, ToGateway, self._on_message, self._on_lost, self._counters
        )

    async def close(self) -> None:
        self._link.close()
        await self._link.wait_closed()

    def attach(self, connection: Connection, zone: str, sub: str, session: int) -> None:
        number = next(self._numbers)
        self._connections[number] = connection
        self.senders[number] = connection.on_attached(self, number, zone)
        self._flush()  # What the character's older socket asked for comes first.
        self._link.send(Attach(number, zone, sub, session))

    def detach(self, number: int) -> None:
        if self._forget(number) is not None:
            self._flush()
            self._link.send(Detach(number))

    def forward(self, number: int, zone: str, arrived_s: float, request: Forwarded) -> None:
        """Add a request to the next batch. `arrived_s` is on the monotonic clock."""
        if type(request) is Move and number not in self._requesters:
            numbers, packed = self._moves[zone]
            numbers.append(number)
            packed.append(
                _pack_move(request.seq, request.tick or 0, request.x, request.z, request.yaw)
            )
        else:
            self._requesters.add(number)
            self._requests.append((number, int(arrived_s * 1000), request))
        self._batch_size = size = self._batch_size + 1
        if size == 1:
            asyncio.get_running_loop().call_later(FLUSH_INTERVAL_S, self._flush)
        if size >= MAX_BATCH_REQUESTS:
            self._counters["full_batches"] += 1
            self._flush()

    def report_round_trip(self, number: int, round_trip_ms: int) -> None:
        """Tell the zone with the next batch."""
        if not self._batch_size and not self._round_trips:
            asyncio.get_running_loop().call_later(FLUSH_INTERVAL_S, self._flush)
        self._round_trips[number] = round_trip_ms

    def zone_time_ms(self, zone: str) -> int:
        """The clock of a zone that has sent frames."""
        last = self._ticks[zone]
        return last.time_ms + min(int((monotonic() - last.received_at) * 1000), _MAX_CLOCK_GUESS_MS)

    def drop_older(self, zone: str, epoch: int) -> None:
        """`zone` has a holder with this epoch. Send it the players of any earlier one."""
        if zone in self._ticks and self._ticks[zone].epoch < epoch:
            del self._ticks[zone]
            for connection in list(self._connections.values()):
                if connection.zone == zone:
                    connection.refuse("deposed_sockets", CloseCode.RESTARTING, "the zone has moved")

    def _flush(self) -> None:
        if not self._batch_size and not self._round_trips:
            return
        self._counters["requests_forwarded"] += self._batch_size
        moves = [Moves(numbers, b"".join(packed)) for numbers, packed in self._moves.values()]
        batch = Inputs(int(monotonic() * 1000), self._requests, moves, self._round_trips)
        self._batch_size, self._requests, self._round_trips = 0, [], {}
        self._moves.clear()
        self._requesters.clear()
        self._link.send(batch)

    def _forget(self, number: int) -> Connection | None:
        self.senders.pop(number, None)
        return self._connections.pop(number, None)

    def _on_message(self, message: ToGateway) -> None:
        if isinstance(message, Frames):
            self._fan_out(message)
        elif isinstance(message, Close) and (connection := self._forget(message.connection)):
            connection.close(message.code, message.reason)

    def _fan_out(self, frames: Frames) -> None:
        self._ticks[frames.zone] = _LastTick(frames.epoch, frames.time_ms, monotonic())
        array = f"<{len(frames.ends) // 4}I"
        numbers, ends = struct.unpack(array, frames.connections), struct.unpack(array, frames.ends)
        # The gateway's hottest loop. For a binary client it runs no Python but these lines.
        sender_of, data, binary = self.senders.get, frames.data, WSMsgType.BINARY
        start = 0
        for number, end in zip(numbers, ends, strict=True):
            send = sender_of(number)
            if send is not None:
                send(binary, data[start:end])
            start = end
        self._counters["zone_messages"] += len(numbers)
        self._counters["zone_message_bytes"] += len(data)

    def _on_lost(self, reason: str) -> None:
        if self._connections:
            _log.warning("lost the zone server at %s: %s", self.address, reason)
            self._counters["links_lost"] += 1
        for connection in list(self._connections.values()):
            connection.close(CloseCode.UNAVAILABLE, "the zone is unavailable")
