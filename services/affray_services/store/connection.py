"""A bounded pool of Redis connections, and the rules that every record follows."""

import asyncio
import hashlib
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar
from urllib.parse import quote, urlsplit

from redis import exceptions
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from affray_services.errors import StartupError

FORMAT = 1
MAX_CONNECTIONS = 16
POOL_WAIT_S = 10.0
REPLY_TIMEOUT_S = 2.0

Argument = str | bytes | int
T = TypeVar("T")


class StoreError(Exception):
    """Redis didn't answer, or holds what this build can't read. A write may have been made."""


class Conflict(Exception):
    """Somebody else wrote first, and nothing was changed. `current` is the number they left."""

    def __init__(self, what: str, current: int) -> None:
        super().__init__(f"{what} is now {current}")
        self.current = current


class Script:
    """Lua that must be safe to run twice, since a call that gets no answer is sent again."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.digest = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


def tag(name: str) -> str:
    """`name` as a Cluster hash tag, escaped so that no name can reach into another key."""
    return "{" + quote(name, safe="") + "}"


def read_record(flat: Sequence[bytes], what: str) -> dict[str, bytes]:
    """The fields of a hash, from its names and values in turn. Empty if there is no such hash."""
    record = {name.decode(): value for name, value in zip(flat[::2], flat[1::2], strict=True)}
    if record and record.get("format") != b"%d" % FORMAT:
        found = record.get("format", b"none").decode(errors="replace")
        raise StoreError(f"{what} is stored in format {found}, and this build reads {FORMAT}")
    return record


async def _cancellable(send: Callable[[], Awaitable[T]]) -> T:
    """Raise a cancellation that the library lost, or a loop that polls Redis would never stop.

    It writes through `asyncio.wait_for`, which on Python 3.11 drops one that comes as a write ends.
    """
    task = asyncio.current_task()
    assert task is not None
    asked_before = task.cancelling()
    try:
        return await send()
    finally:
        if task.cancelling() > asked_before:
            raise asyncio.CancelledError


class Connection:
    def __init__(self, url: str, counters: Counter[str]) -> None:
        try:
            parts = urlsplit(url)
            self._redis = Redis.from_url(
                url,
                protocol=2,
                legacy_responses=True,
                retry=Retry(NoBackoff(), 0),
                max_connections=MAX_CONNECTIONS,
                socket_timeout=REPLY_TIMEOUT_S,
                socket_connect_timeout=REPLY_TIMEOUT_S,
            )
        except ValueError:
            # The library's own message may quote a part of the password.
            raise StartupError("the Redis URL must look like redis://host:6379/0") from None
        self._redis.response_callbacks.clear()
        self._place = parts.netloc.rpartition("@")[2] or parts.path
        self.counters = counters
        # The library's pool raises when it is empty. Callers queue here instead, in order.
        self._turns = asyncio.Semaphore(MAX_CONNECTIONS)

    async def command(self, *words: Argument) -> Any:
        """Run a command that is safe to repeat, and return its raw RESP2 reply."""
        return await self._execute(lambda: self._send(words, None))

    async def run(self, script: Script, keys: Sequence[str], *arguments: Argument) -> Any:
        words = ("EVALSHA", script.digest, len(keys), *keys, *arguments)
        return await self._execute(lambda: self._send(words, script))

    async def run_each(self, script: Script, calls: Sequence[Sequence[Argument]]) -> list[Any]:
        """Run a script for each call, a key and then arguments, in one round trip."""

        async def send() -> list[Any]:
            pipeline: Any = self._redis.pipeline(transaction=False)
            pipeline.execute_command("EVAL", script.source, 1, *calls[0])  # This loads it too.
            for call in calls[1:]:
                pipeline.execute_command("EVALSHA", script.digest, 1, *call)
            return list(await pipeline.execute())

        return await self._execute(send) if calls else []

    async def close(self) -> None:
        await self._redis.aclose()

    async def _execute(self, send: Callable[[], Awaitable[T]]) -> T:
        try:
            async with asyncio.timeout(POOL_WAIT_S):
                await self._turns.acquire()
        except TimeoutError:
            self.counters["store_pool_timeouts"] += 1
            raise StoreError(f"Redis at {self._place} is too slow to keep up") from None
        try:
            try:
                return await _cancellable(send)
            except (exceptions.ConnectionError, exceptions.TimeoutError):
                # A pooled connection may simply be older than Redis's last restart.
                return await _cancellable(send)
        except (exceptions.RedisError, OSError) as error:
            self.counters["store_errors"] += 1
            verb = "use" if isinstance(error, exceptions.ResponseError) else "reach"
            raise StoreError(f"cannot {verb} Redis at {self._place}: {error}") from error
        finally:
            self._turns.release()

    async def _send(self, words: Sequence[Argument], script: Script | None) -> Any:
        redis: Any = self._redis
        try:
            return await redis.execute_command(*words)
        except exceptions.NoScriptError:
            assert script is not None
            return await redis.execute_command("EVAL", script.source, *words[2:])
