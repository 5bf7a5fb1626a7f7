"""One player's conversation: `hello`, the wait for `welcome`, then requests in and frames out."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

from picows import WSMsgType

from affray.protocol import (
    CloseCode,
    Decoder,
    Error,
    Hello,
    Move,
    Ping,
    Pong,
    ProtocolError,
    decode_request,
    encode_message,
    request_from_json,
    to_json,
)
from affray_gateway.limits import MAX_HELD_REQUESTS
from affray_gateway.peer import INTERNAL_ERROR, INVALID_TEXT, Peer
from affray_gateway.round_trip import RoundTripMeter
from affray_gateway.sockets import Sockets
from affray_services.link.messages import Forwarded

if TYPE_CHECKING:
    from affray_gateway.uplink import Uplink

Sender = Callable[[WSMsgType, bytes], None]
"""Takes a zone's binary message. Shaped like picows's `send`, so that it can be that very call."""

_log = logging.getLogger(__name__)


class Connection(Peer):
    """`on_hello` must see to it that the connection is either attached or closed."""

    __slots__ = (
        "_decoder",
        "_held",
        "_meter",
        "_on_hello",
        "_playing",
        "_uplink",
        "number",
        "zone",
    )

    def __init__(self, sockets: Sockets, on_hello: Callable[["Connection", str], None]) -> None:
        super().__init__(sockets)
        self.number = 0
        self.zone = ""
        self._on_hello = on_hello
        self._decoder: Decoder | None = Decoder()  # Only a JSON client needs frames decoded.
        self._held: list[tuple[float, Forwarded]] | None = None  # A list from `hello` to `welcome`.
        self._uplink: Uplink | None = None
        self._playing = False
        self._meter = RoundTripMeter()

    def use_binary(self) -> None:
        self._decoder = None

    def on_attached(self, uplink: "Uplink", number: int, zone: str) -> Sender:
        """Returns what takes the zone's first message, which is the `welcome`."""
        self._uplink = uplink
        self.number = number
        self.zone = zone
        return self._welcome

    def on_message(self, payload: bytes, is_text: bool, now: float) -> None:
        try:
            if self._decoder is not None:
                request = request_from_json(payload.decode() if is_text else payload)
            elif is_text:
                payload.decode()
                raise ProtocolError("malformed", "the binary subprotocol takes no text frames")
            else:
                request = decode_request(payload)
        except UnicodeDecodeError:
            self.close(INVALID_TEXT, "a text frame is not valid UTF-8")
            return
        except ProtocolError as error:
            self._error(error.code, error.message)
            return

        if type(request) is Move and self._playing and self._uplink:
            self._uplink.forward(self.number, self.zone, now, request)
        elif isinstance(request, Hello):
            self._hello(request.token)
        elif self._playing:
            self._forward(now, request)
        elif self._held is None:
            self._error("hello_first", "the first message must be `hello`", request)
        elif len(self._held) < MAX_HELD_REQUESTS:
            self._held.append((now, request))
        else:
            self.sockets.counters["held_request_overflows"] += 1
            self._error("not_ready", "too many requests before `welcome`", request)

    def on_pong(self, round_trip_ms: int) -> None:
        news_ms = self._meter.add(round_trip_ms)
        self.schedule_heartbeat(soon=not self._meter.settled)
        if news_ms is not None and self._uplink is not None:
            self._uplink.report_round_trip(self.number, news_ms)

    def on_due(self) -> None:
        if self._playing or self.closing:
            super().on_due()
        elif self._held is None:
            self.refuse("hello_timeouts", CloseCode.BAD_TOKEN, "no hello came in time")
        else:
            self.refuse("join_timeouts", CloseCode.UNAVAILABLE, "the zone did not answer in time")

    def on_closing(self) -> None:
        self._playing = False
        self._held = self._decoder = None
        if self._uplink is not None:
            self._uplink.detach(self.number)
            self._uplink = None

    def _hello(self, token: str) -> None:
        if self._playing or self._held is not None:
            self._error("hello_again", "this socket has already said `hello`")
            return
        self._held = []
        self.due_s = self.sockets.after(self.sockets.limits.join_timeout_ms / 1000)
        self._on_hello(self, token)

    def _welcome(self, kind: WSMsgType, message: bytes) -> None:
        assert self._uplink is not None and self._held is not None
        held, self._held = self._held, None
        send = self.transport.send if self._decoder is None else self._send_as_json
        self._uplink.senders[self.number] = send
        self._playing = True
        self.schedule_heartbeat(soon=True)
        send(kind, message)
        for arrived_s, request in held:
            self._forward(arrived_s, request)

    def _forward(self, arrived_s: float, request: Forwarded) -> None:
        uplink = self._uplink
        if uplink is None:
            return  # A write just before this one overflowed.
        uplink.forward(self.number, self.zone, arrived_s, request)
        if type(request) is Ping:
            self._reply(Pong(request.t, uplink.zone_time_ms(self.zone)))

    def _send_as_json(self, _: WSMsgType, message: bytes) -> None:
        assert self._decoder is not None
        try:
            self.transport.send(WSMsgType.TEXT, to_json(self._decoder.decode(message)))
        except ProtocolError as error:
            # A newer zone may send a newer kind of message. A frame can't be left out.
            if error.code != "unknown_type":
                _log.error("zone %s sent a message that can't be read: %s", self.zone, error)
                self.refuse("corrupt_zone_messages", INTERNAL_ERROR, "the zone's stream is corrupt")

    def _error(self, code: str, message: str, request: object = None) -> None:
        self.sockets.counters["bad_messages"] += 1
        self._reply(Error(code, message, getattr(request, "seq", None)))

    def _reply(self, message: Error | Pong) -> None:
        if self._decoder is None:
            self.transport.send(WSMsgType.BINARY, encode_message(message))
        else:
            self.transport.send(WSMsgType.TEXT, to_json(message))
