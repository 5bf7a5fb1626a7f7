"""One player's socket, on asyncio and `websockets`."""

import asyncio
import logging
import math
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress
from typing import Self
from urllib.parse import urlsplit

from websockets import ConnectionClosed, Subprotocol, WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from affray import protocol
from affray.client.errors import Disconnected, RequestError
from affray.client.session import Numbered, Session, check
from affray.client.tiles import Tiles
from affray.protocol.events import AreaShown, EncounterChanged, Event, Result
from affray.protocol.messages import Entity, Error, Frame, Message, OwnState, SkillInfo, Welcome
from affray.protocol.requests import Cancel, Hello, Move, NormalAttack, Ping, Request, SkillAttack

# Well inside the second of silence after which the server lets go of a held move.
PING_EVERY_S = 0.3
MAX_EVENTS = 4096
MAX_UNSETTLED = 256
MAX_UNSENT = 256
MAX_MESSAGE_BYTES = 16 * 2**20

log = logging.getLogger("affray.client")


class Client:
    """A player: `async with Client("ws://127.0.0.1:8001", token) as player`.

    Entering returns once the player is in its zone, or raises `Disconnected`. A client is good
    for one connection, which lasts through travel and failovers, as do its pending requests.
    """

    def __init__(self, url: str, token: str, *, binary: bool = True, timeout_s: float = 10) -> None:
        parts = urlsplit(url)
        if parts.scheme not in ("ws", "wss") or not parts.hostname:
            raise ValueError(f"{url!r} is not a ws:// or wss:// address")
        self._url = parts._replace(path=protocol.PATH).geturl() if parts.path in ("", "/") else url
        self._loopback = parts.hostname in ("localhost", "127.0.0.1", "::1")
        self._token = token
        self._binary = binary
        self._timeout_s = timeout_s
        self._session = Session()
        self._socket: ClientConnection | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._unsent: asyncio.Queue[bytes] = asyncio.Queue(MAX_UNSENT)
        self._unsettled: dict[int, asyncio.Future[Result]] = {}
        self._events: deque[Event] = deque(maxlen=MAX_EVENTS)
        self._changed = asyncio.Event()
        self._ended: Disconnected | None = None
        self._left = False
        self.dropped_events = 0
        """How many events were dropped, oldest first, because nobody read them."""

    async def __aenter__(self) -> Self:
        if self._socket is not None or self._ended is not None:
            raise RuntimeError("a Client connects once: make a new one")
        try:
            async with asyncio.timeout(self._timeout_s):
                await self._join()
        except BaseException as error:
            await self.close()
            if isinstance(error, TimeoutError):
                reason = f"no welcome from {self._url} within {self._timeout_s:g} s"
                raise Disconnected(None, reason) from None
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Send what is queued and leave. Safe to repeat."""
        if self._ended is None:
            self._left = True
            self._end(Disconnected(1000, "the client left"))
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._socket is None:
            return
        try:
            async with asyncio.timeout(self._timeout_s):
                while not self._unsent.empty():
                    await self._socket.send(self._unsent.get_nowait(), text=not self._binary)
                await self._socket.close()
        except (ConnectionClosed, TimeoutError):
            self._socket.transport.abort()

    @property
    def entity(self) -> int:
        """The player's own entity id, as events name it. It changes with the zone."""
        return self._welcome.entity

    @property
    def zone(self) -> str:
        return self._welcome.zone

    @property
    def state(self) -> OwnState:
        """The player's own entity as the server last told it, with nothing predicted."""
        return self._session.mirror.self

    @property
    def entities(self) -> Mapping[int, Entity]:
        """Everyone else in view. It changes while you await."""
        return self._session.mirror.entities

    @property
    def areas(self) -> Mapping[int, AreaShown]:
        """The areas and auras in view. It changes while you await."""
        return self._session.mirror.areas

    @property
    def map(self) -> Tiles | None:
        """The zone's tiles, if it has any. They arrive just after the player does."""
        return self._session.mirror.map

    @property
    def weather(self) -> str | None:
        """The id of the zone's weather, or None while it is clear."""
        return self._session.mirror.weather

    @property
    def encounter(self) -> EncounterChanged | None:
        """How the zone's encounter stands, if it has one."""
        return self._session.mirror.encounter

    @property
    def gauges(self) -> Mapping[str, float]:
        """The value that each of the player's gauges has now."""
        return self._session.mirror.gauges(self.time_ms)

    @property
    def skills(self) -> Mapping[str, SkillInfo]:
        return self._session.prediction.skills

    @property
    def content_version(self) -> int:
        return self._session.content_version

    @property
    def degraded(self) -> bool:
        """Whether the last frame came before the server could store it: a crash may undo it."""
        return self._session.degraded

    @property
    def time_ms(self) -> int:
        """An estimate of the zone's clock now."""
        return self._session.clock.now_ms(_local_ms())

    @property
    def mana(self) -> float:
        """Mana, less what the casts still in flight are predicted to cost."""
        return self._session.prediction.mana

    def cooldown_left_ms(self, skill_id: str) -> int:
        """How long until a skill is ready, counting casts still in flight. 0 if it is."""
        return max(0, self._session.prediction.ready_at_ms(skill_id) - self.time_ms)

    def charges(self, skill_id: str) -> int:
        """How many casts of a skill are stored, counting those still in flight."""
        return self._session.prediction.charges(skill_id, self.time_ms)

    def move(self, x: float, z: float, yaw: float | None = None) -> None:
        """Hold a direction until the next move; `move(0, 0)` stops. Faces it, if given no yaw."""
        if yaw is None:
            yaw = math.degrees(math.atan2(x, z)) if x or z else self._session.facing
        self._send(Move(self._session.next_seq, x, z, yaw))

    def attack(self, *, yaw: float | None = None, combo: int = 0) -> asyncio.Future[Result]:
        """Swing. The request goes out whether or not you await its result."""
        return self._request(NormalAttack(self._session.next_seq, combo, yaw))

    def cast(
        self,
        skill_id: str,
        *,
        yaw: float | None = None,
        pitch: float | None = None,
        target: int | None = None,
        point: tuple[float, float] | None = None,
    ) -> asyncio.Future[Result]:
        """Use a skill. `mana` and `cooldown_left_ms` show the prediction when this returns."""
        seq = self._session.next_seq
        return self._request(SkillAttack(seq, skill_id, yaw, pitch, target, point))

    def cancel(self) -> None:
        """End the request that is waiting or, if there is none, the cast under way."""
        self._send(Cancel(self._session.next_seq))

    async def events(self) -> AsyncIterator[Event]:
        """The events not yet read, oldest first, each to one reader.

        Ends after `close`. Raises `Disconnected` if the connection ends in any other way.
        """
        while True:
            try:
                await self.wait_until(lambda: self._events)
            except Disconnected:
                if self._left:
                    return
                raise
            yield self._events.popleft()

    async def wait_until(self, condition: Callable[[], object]) -> None:
        """Return once `condition()` is true. It is tried now and as messages arrive."""
        while not condition():
            self._require_open()
            self._changed.clear()
            await self._changed.wait()

    @property
    def _welcome(self) -> Welcome:
        if self._session.welcome is None:
            raise Disconnected(None, "not connected: use `async with Client(...)`")
        return self._session.welcome

    def _require_open(self) -> None:
        if self._ended is not None:
            raise Disconnected(self._ended.code, self._ended.reason)
        if self._socket is None:
            raise Disconnected(None, "not connected: use `async with Client(...)`")

    def _request(self, request: NormalAttack | SkillAttack) -> asyncio.Future[Result]:
        if len(self._unsettled) >= MAX_UNSETTLED:
            raise RequestError("backlog", f"{MAX_UNSETTLED} requests still have no result")
        self._send(request)
        future = self._unsettled[request.seq] = asyncio.get_running_loop().create_future()
        return future

    def _send(self, request: Numbered) -> None:
        self._require_open()
        check(request)
        if self._unsent.full():
            raise RequestError("backlog", f"{MAX_UNSENT} requests have not been sent yet")
        self._unsent.put_nowait(self._encode(request))
        self._session.sent(request, _local_ms())

    def _encode(self, request: Request) -> bytes:
        return protocol.encode_request(request) if self._binary else protocol.to_json(request)

    async def _join(self) -> None:
        name = protocol.BINARY_SUBPROTOCOL if self._binary else protocol.JSON_SUBPROTOCOL
        try:
            self._socket = await connect(
                self._url,
                subprotocols=[Subprotocol(name)],
                compression=None,
                open_timeout=None,
                max_size=MAX_MESSAGE_BYTES,
                proxy=None if self._loopback else True,
            )
        except (OSError, WebSocketException) as error:
            raise Disconnected(None, f"cannot connect to {self._url}: {error}") from None
        self._unsent.put_nowait(self._encode(Hello(self._token)))
        self._tasks.append(asyncio.create_task(self._read(self._socket)))
        self._tasks.append(asyncio.create_task(self._write(self._socket)))
        await self.wait_until(lambda: self._session.welcome)
        self._tasks.append(asyncio.create_task(self._ping()))

    async def _write(self, socket: ClientConnection) -> None:
        # The reader reports why the socket closed.
        with suppress(ConnectionClosed):
            while True:
                await socket.send(await self._unsent.get(), text=not self._binary)

    async def _ping(self) -> None:
        while self._ended is None:
            if self._unsent.empty():
                self._unsent.put_nowait(self._encode(Ping(_local_ms())))
            await asyncio.sleep(PING_EVERY_S)

    async def _read(self, socket: ClientConnection) -> None:
        decode = protocol.Decoder().decode if self._binary else protocol.message_from_json
        try:
            while True:
                self._receive(decode(await socket.recv(decode=False)))
        except ConnectionClosed as closed:
            if closed.rcvd is None:
                self._end(Disconnected(None, "the connection was lost"))
            else:
                self._end(Disconnected(closed.rcvd.code, closed.rcvd.reason))
        except Exception as error:
            # Every later delta would build on the one that was missed.
            self._end(Disconnected(None, f"cannot read the server's message: {error}"))
            await socket.close(1002)

    def _receive(self, message: Message) -> None:
        self._session.receive(message, _local_ms())
        if isinstance(message, Frame):
            self.dropped_events += max(0, len(self._events) + len(message.events) - MAX_EVENTS)
            self._events.extend(message.events)
            for event in message.events:
                if isinstance(event, Result):
                    self._settle(event.seq, event)
        elif isinstance(message, Error):
            if message.seq in self._unsettled:
                self._settle(message.seq, RequestError(message.code, message.message))
            else:
                log.warning("The server refused a message: %s: %s", message.code, message.message)
        self._changed.set()

    def _settle(self, seq: int, outcome: Result | Exception) -> None:
        future = self._unsettled.pop(seq, None)
        if future is None or future.cancelled():
            return
        if isinstance(outcome, Result):
            future.set_result(outcome)
        else:
            future.set_exception(outcome)
            # Not awaiting a result is normal, and asyncio would log it as a mistake.
            future.exception()

    def _end(self, why: Disconnected) -> None:
        self._ended = why
        for seq in list(self._unsettled):
            self._settle(seq, Disconnected(why.code, why.reason))
        self._changed.set()


def _local_ms() -> float:
    return time.monotonic() * 1000
