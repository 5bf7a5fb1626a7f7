"""A bounded pool of connections to one Redis process.

It uses the library's connections but not its client, whose retries and bookkeeping cost more
than the call itself, and whose one timeout would have to suit both a ping and a snapshot.
"""

import asyncio
import time
from collections.abc import Sequence
from typing import Any

from redis import exceptions
from redis.asyncio.connection import (
    AbstractConnection,
    Connection,
    SSLConnection,
    UnixDomainSocketConnection,
)

from affray_services.store.url import Address

MAX_CONNECTIONS = 16
POOL_WAIT_S = 10.0
REPLY_TIMEOUT_S = 2.0
LONGEST_REPLY_S = 30.0
SLOWEST_BYTES_PER_S = 2_000_000

Argument = str | bytes | int
Words = Sequence[Argument]


class PoolTimeout(exceptions.RedisError):
    """No connection came free in time."""


class Node:
    def __init__(self, address: Address, tls: dict[str, Any] | None, **options: Any) -> None:
        self.address = host, port = address
        self._kind: type[AbstractConnection] = SSLConnection if tls else Connection
        place: dict[str, Any] = {"host": host, "port": port}
        if not port:
            self._kind, place = UnixDomainSocketConnection, {"path": host}
        # With a timeout of its own, the library would write through `asyncio.wait_for`, which
        # on Python 3.11 can lose a cancellation.
        fixed = {"socket_timeout": None, "socket_connect_timeout": None, "driver_info": None}
        self._options: dict[str, Any] = place | fixed | (tls or {}) | options | {"protocol": 2}
        self._idle: list[AbstractConnection] = []
        self._generation = 0
        self._turns = asyncio.Semaphore(MAX_CONNECTIONS)

    async def call(self, *words: Argument) -> Any:
        (reply,) = await self.exchange((words,))
        if isinstance(reply, exceptions.ResponseError):
            raise reply
        return reply

    async def exchange(self, commands: Sequence[Words]) -> list[Any]:
        """Send the commands together. A command that Redis refuses has its error as its reply."""
        if self._turns.locked():
            try:
                async with asyncio.timeout(POOL_WAIT_S):
                    await self._turns.acquire()
            except TimeoutError:
                raise PoolTimeout("it is too slow to keep up") from None
        else:
            await self._turns.acquire()
        try:
            return await self._exchange(commands)
        except TimeoutError:
            raise exceptions.TimeoutError("it did not answer in time") from None
        finally:
            self._turns.release()

    async def disconnect(self) -> None:
        """Close the idle connections now, and the others as they end. A later call opens anew."""
        self._generation += 1
        idle, self._idle = self._idle, []
        for wire in idle:
            await wire.disconnect(nowait=True)

    async def _exchange(self, commands: Sequence[Words]) -> list[Any]:
        generation, reusable = self._generation, False
        wire = self._idle.pop() if self._idle else self._kind(**self._options)
        try:
            packed = wire.pack_commands(commands)
            patience_s = REPLY_TIMEOUT_S + sum(map(len, packed)) / SLOWEST_BYTES_PER_S
            async with asyncio.timeout(patience_s):
                if not wire.is_connected:
                    await wire.connect()  # type: ignore[no-untyped-call]
                await wire.send_packed_command(packed, check_health=False)
            replies = [await _read(wire, patience_s) for _ in commands]
            reusable = generation == self._generation
            return replies
        finally:
            if reusable:
                self._idle.append(wire)
            else:
                await wire.disconnect(nowait=True)


async def _read(wire: AbstractConnection, patience_s: float) -> Any:
    """Give up soon on silence, but wait for a large reply that has begun to arrive."""
    deadline = time.monotonic() + LONGEST_REPLY_S
    while True:
        try:
            async with asyncio.timeout(patience_s):
                return await wire.read_response(disconnect_on_error=False)
        except exceptions.ResponseError as error:
            return error
        except TimeoutError:
            if time.monotonic() > deadline or not await wire.can_read():
                raise
