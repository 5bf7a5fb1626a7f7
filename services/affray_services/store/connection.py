"""Calls to a Redis of any kind, and the rules that every record follows."""

import asyncio
import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from redis import exceptions

from affray_services.store.node import MAX_CONNECTIONS as MAX_CONNECTIONS
from affray_services.store.node import Argument as Argument
from affray_services.store.node import Node, PoolTimeout, Words
from affray_services.store.topology import topology_of
from affray_services.store.url import parse_url, show

FORMAT = 1
MAX_REDIRECTIONS = 5

# After these, a new connection or another process may well do better.
_PASSING = (
    exceptions.ConnectionError,
    exceptions.TimeoutError,
    exceptions.ReadOnlyError,
    exceptions.ClusterDownError,
    exceptions.TryAgainError,
)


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


def read_record(flat: Sequence[bytes], what: str, newest: int = FORMAT) -> dict[str, bytes]:
    """The fields of a hash, from its names and values in turn. Empty if there is no such hash."""
    record = {name.decode(): value for name, value in zip(flat[::2], flat[1::2], strict=True)}
    if record and record.get("format") not in [b"%d" % n for n in range(FORMAT, newest + 1)]:
        found = record.get("format", b"none").decode(errors="replace")
        raise StoreError(f"{what} is stored in format {found}, and this build reads {newest}")
    return record


class Connection:
    """A call that fails on the way is sent once more, and then raises `StoreError`."""

    def __init__(self, url: str, counters: Counter[str]) -> None:
        parsed = parse_url(url)
        self._topology = topology_of(parsed)
        self._place = ",".join(map(show, parsed.addresses))
        self.counters = counters

    async def command(self, *words: Argument) -> Any:
        """Run a command that is safe to repeat, and return its raw RESP2 reply."""
        return await self._execute(words, None)

    async def run(self, script: Script, keys: Sequence[str], *arguments: Argument) -> Any:
        """Run a script. Its keys must share a `tag`."""
        return await self._execute(("EVALSHA", script.digest, len(keys), *keys, *arguments), script)

    async def run_each(self, script: Script, calls: Sequence[Sequence[Argument]]) -> list[Any]:
        """Run a script for each call, a key and then arguments, in one round trip to each node."""
        commands = [("EVALSHA", script.digest, 1, *call) for call in calls]
        replies: dict[int, Any] = {}

        async def send(node: Node, places: list[int]) -> None:
            batch: list[Words] = [commands[place] for place in places]
            batch[0] = ("EVAL", script.source, *batch[0][2:])  # This loads it too.
            try:
                answers = await node.exchange(batch)
            except _PASSING:
                await node.disconnect()
                raise
            for place, answer in zip(places, answers, strict=True):
                if isinstance(answer, exceptions.AskError | exceptions.NoScriptError):
                    answer = await self._send(commands[place], script)
                elif isinstance(answer, exceptions.ResponseError):
                    await node.disconnect()
                    raise _named(answer)
                replies[place] = answer

        async def send_the_rest() -> None:
            shares = defaultdict(list)
            for place, words in enumerate(commands):
                if place not in replies:
                    shares[await self._topology.node_for(words)].append(place)
            sends = (send(node, places) for node, places in shares.items())
            for failure in await asyncio.gather(*sends, return_exceptions=True):
                if failure is not None:
                    raise failure

        try:
            try:
                await send_the_rest()
            except _PASSING:
                await self._topology.relocate()
                await send_the_rest()
        except (exceptions.RedisError, OSError) as error:
            raise self._failure(error) from error
        return [replies[place] for place in range(len(commands))]

    async def close(self) -> None:
        await self._topology.close()

    async def _execute(self, words: Words, script: Script | None) -> Any:
        try:
            try:
                return await self._send(words, script)
            except _PASSING:
                await self._topology.relocate()
                return await self._send(words, script)
        except (exceptions.RedisError, OSError) as error:
            raise self._failure(error) from error

    async def _send(self, words: Words, script: Script | None) -> Any:
        node = await self._topology.node_for(words)
        preface: tuple[Words, ...] = ()
        try:
            for _ in range(MAX_REDIRECTIONS):
                reply = (await node.exchange((*preface, words)))[-1]
                if not isinstance(reply, exceptions.ResponseError):
                    return reply
                if isinstance(reply, exceptions.NoScriptError) and script is not None:
                    words = ("EVAL", script.source, *words[2:])
                elif isinstance(reply, exceptions.AskError):
                    node = self._topology.redirected(reply)
                    preface = () if isinstance(reply, exceptions.MovedError) else (("ASKING",),)
                else:
                    raise _named(reply)
        except _PASSING:
            # Its other connections are as likely to date from before a restart or a failover.
            await node.disconnect()
            raise
        raise exceptions.TryAgainError("the Cluster's nodes disagree about a slot")

    def _failure(self, error: Exception) -> StoreError:
        self.counters[
            "store_pool_timeouts" if isinstance(error, PoolTimeout) else "store_errors"
        ] += 1
        refused = isinstance(error, exceptions.ResponseError | exceptions.AuthenticationError)
        cause = " ".join(str(error).split())
        return StoreError(f"cannot {'use' if refused else 'reach'} Redis at {self._place}: {cause}")


def _named(error: exceptions.ResponseError) -> exceptions.ResponseError:
    """Before version 7, Redis reports a script's write to a replica as a fault of the script."""
    return exceptions.ReadOnlyError(str(error)) if "-READONLY" in str(error) else error
