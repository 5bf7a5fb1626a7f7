"""Which Redis process a command goes to: the only one, Sentinel's primary, or a slot's owner."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from redis import exceptions
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from affray_services.store.node import Node, Words
from affray_services.store.url import Address, RedisUrl, show

SENTINEL_POLL_S = 1.0


class Standalone:
    def __init__(self, url: RedisUrl) -> None:
        self._url = url
        self._nodes: dict[Address, Node] = {}

    async def node_for(self, words: Words) -> Node:
        return self._node(self._url.addresses[0])

    def redirected(self, redirection: exceptions.AskError) -> Node:
        raise exceptions.ResponseError("it is a Cluster, which needs a redis+cluster:// URL")

    async def relocate(self) -> None:
        """Look again for the right processes, after a failure."""

    async def close(self) -> None:
        for node in list(self._nodes.values()):
            await node.disconnect()

    def _node(self, address: Address) -> Node:
        if address not in self._nodes:
            self._nodes[address] = Node(address, self._url.tls, db=self._url.db, **self._url.login)
        return self._nodes[address]


class _Discovered(Standalone):
    """Asks one guide after another, beginning with the last that answered."""

    def __init__(self, url: RedisUrl, ask: Callable[[Address], Awaitable[None]]) -> None:
        super().__init__(url)
        self._ask = ask
        self._guides = list(url.addresses)
        self._search: asyncio.Task[exceptions.RedisError | None] | None = None

    async def relocate(self) -> None:
        # If no guide answers, the processes that were right before may well be so still.
        with suppress(exceptions.RedisError):
            await self._locate()

    async def close(self) -> None:
        if self._search is not None:
            self._search.cancel()
            await asyncio.wait([self._search])
            self._search = None
        await super().close()

    async def _locate(self) -> None:
        search = self._start_search()
        await asyncio.wait([search])  # Others share it, so a caller's cancellation leaves it be.
        if failure := exceptions.RedisError("closed") if search.cancelled() else search.result():
            raise failure

    def _start_search(self) -> asyncio.Task[exceptions.RedisError | None]:
        if self._search is None or self._search.done():
            self._search = asyncio.create_task(self._ask_each())
        return self._search

    async def _ask_each(self) -> exceptions.RedisError | None:
        causes = []
        for guide in list(self._guides):
            try:
                await self._ask(guide)
            except (exceptions.RedisError, OSError) as error:
                causes.append(f"{show(guide)}: {error}")
            else:
                self._guides.sort(key=lambda each: each != guide)
                return None
        return exceptions.RedisError("; ".join(causes))

    async def _keep_only(self, addresses: set[Address]) -> None:
        for node in [self._nodes.pop(address) for address in self._nodes.keys() - addresses]:
            await node.disconnect()


class Sentinel(_Discovered):
    def __init__(self, url: RedisUrl) -> None:
        super().__init__(url, self._ask_sentinel)
        self._sentinels = {address: Node(address, url.tls) for address in url.addresses}
        self._primary: Node | None = None
        self._next_poll = 0.0

    async def node_for(self, words: Words) -> Node:
        # A deposed primary takes writes until it hears of that, and they are all lost.
        if (now := time.monotonic()) >= self._next_poll:
            self._next_poll = now + SENTINEL_POLL_S
            self._start_search()
        if self._primary is None:
            await self._locate()
        assert self._primary is not None
        return self._primary

    async def close(self) -> None:
        await super().close()
        for sentinel in list(self._sentinels.values()):
            await sentinel.disconnect()

    async def _ask_sentinel(self, guide: Address) -> None:
        question = ("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._url.primary)
        try:
            answer = await self._sentinels[guide].call(*question)
        except exceptions.AuthenticationError:
            # Only now, since a Sentinel without a password refuses those who bring one.
            self._sentinels[guide] = Node(guide, self._url.tls, **self._url.sentinel_login)
            answer = await self._sentinels[guide].call(*question)
        if answer is None:
            raise exceptions.ResponseError(f"it knows no primary named {self._url.primary!r}")
        address = (answer[0].decode(), int(answer[1]))
        if self._primary is not None and self._primary.address == address:
            return
        try:
            hello = await self._node(address).call("HELLO", 2)  # Unlike ROLE, open to every user.
            if hello[hello.index(b"role") + 1] != b"master":
                raise exceptions.ResponseError(f"it names {show(address)}, which is a replica")
            self._primary = self._node(address)
        finally:
            await self._keep_only({self._primary.address} if self._primary else set())


class Cluster(_Discovered):
    def __init__(self, url: RedisUrl) -> None:
        super().__init__(url, self._ask_member)
        self._owners: list[Address | None] = [None] * REDIS_CLUSTER_HASH_SLOTS

    async def node_for(self, words: Words) -> Node:
        slot = _slot(words)
        if self._owners[slot] is None:
            await self._locate()
        if (owner := self._owners[slot]) is None:
            raise exceptions.RedisError(f"no node of the Cluster serves slot {slot}")
        return self._node(owner)

    def redirected(self, redirection: exceptions.AskError) -> Node:
        before = self._owners[redirection.slot_id] or self._guides[0]
        address = (redirection.host or before[0], redirection.port)
        if isinstance(redirection, exceptions.MovedError):
            self._owners[redirection.slot_id] = address
            self._start_search()  # Slots seldom move alone.
        return self._node(address)

    async def _ask_member(self, guide: Address) -> None:
        ranges = await self._node(guide).call("CLUSTER", "SLOTS")
        if not ranges:
            raise exceptions.ResponseError("it knows of no slots")
        members = []
        for first, last, *servers in ranges:
            # No host means the one that was asked.
            addresses = [(host.decode() if host else guide[0], port) for host, port, *_ in servers]
            self._owners[first : last + 1] = [addresses[0]] * (last + 1 - first)
            members += addresses
        self._guides = list(dict.fromkeys([guide, *members, *self._url.addresses]))
        await self._keep_only(set(self._guides))


def _slot(words: Words) -> int:
    """The slot of a command's first key. A wrong guess costs only a redirection."""
    place = 3 if words[0] in ("EVAL", "EVALSHA") else 1
    key = words[place] if place < len(words) else ""
    return key_slot(key if isinstance(key, bytes) else str(key).encode())


def topology_of(url: RedisUrl) -> Standalone:
    return {"": Standalone, "sentinel": Sentinel, "cluster": Cluster}[url.kind](url)
