"""Replays recordings for one admin API, one at a time, in a worker process."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Sequence
from contextlib import AsyncExitStack
from typing import Final

import msgspec

from affray_services import worker_process
from affray_services.admin.errors import ApiError
from affray_services.replay.worker import Piece, Question, Reply
from affray_services.worker_process import Worker, WorkerError

MAX_REPLAYS_HELD: Final = 5
MAX_REPLAY_S: Final = 120
IDLE_S: Final = 60
"""The worker takes seconds to start, so it stays this long for the next question."""

_ELSEWHERE: Final = "download the recording, and use `affray replay`"


class Replayer:
    def __init__(self, plugins: Sequence[str], nice: int, counters: Counter[str]) -> None:
        self._plugins, self._nice, self._counters = plugins, nice, counters
        self._turn = asyncio.Lock()
        self._held = 0
        self._exit = AsyncExitStack()
        self._worker: Worker | None = None
        self._loaded: Hashable = None
        self._idle: asyncio.Task[None] | None = None

    async def ask(
        self,
        question: Question,
        key: Hashable,
        pieces: AsyncIterator[bytes],
        is_abandoned: Callable[[], Awaitable[bool]],
    ) -> bytes:
        """The answer's JSON. `pieces` are read unless the last question had the same `key`."""
        if self._held >= MAX_REPLAYS_HELD:
            self._counters["replays_refused"] += 1
            raise ApiError(429, f"{MAX_REPLAYS_HELD} replays are running or queued; try again")
        self._held += 1
        try:
            async with self._turn:
                if await is_abandoned():
                    raise ApiError(408, "the caller left before the replay began")
                reply = await self._bounded(question, key, pieces)
        finally:
            self._held -= 1
        if reply.refusal:
            raise ApiError(422, reply.refusal)
        return bytes(reply.answer)

    async def close(self) -> None:
        if self._idle:
            self._idle.cancel()
        await self._stop()

    async def _bounded(
        self, question: Question, key: Hashable, pieces: AsyncIterator[bytes]
    ) -> Reply:
        if self._idle:
            self._idle.cancel()
        reply = None
        try:
            async with asyncio.timeout(MAX_REPLAY_S):
                reply = await self._exchange(question, key, pieces)
        except TimeoutError:
            self._counters["replays_timed_out"] += 1
            raise ApiError(409, f"the replay took over {MAX_REPLAY_S} s; {_ELSEWHERE}") from None
        except WorkerError as error:
            self._counters["replays_failed"] += 1
            raise ApiError(409, f"{error}; {_ELSEWHERE}") from None
        finally:
            if reply is None:  # Its answer would be taken for the next question's.
                await self._stop()
        self._idle = asyncio.create_task(self._stop_when_idle())
        return reply

    async def _exchange(
        self, question: Question, key: Hashable, pieces: AsyncIterator[bytes]
    ) -> Reply:
        if self._worker is None:
            start = worker_process.running("affray_services.replay.worker", self._nice)
            self._worker = await self._exit.enter_async_context(start)
            await self._worker.send(msgspec.json.encode(self._plugins))
        if key != self._loaded:
            async for data in pieces:
                await self._worker.send(msgspec.json.encode(Piece(data)))
        await self._worker.send(msgspec.json.encode(question))
        reply = msgspec.json.decode(await self._worker.receive(), type=Reply)
        self._loaded = None if reply.refusal else key  # It may be the file that was refused.
        return reply

    async def _stop_when_idle(self) -> None:
        await asyncio.sleep(IDLE_S)
        async with self._turn:
            await self._stop()

    async def _stop(self) -> None:
        self._worker = self._loaded = None
        await self._exit.aclose()
