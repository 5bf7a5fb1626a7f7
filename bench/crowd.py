"""The players of a measurement: the bots of `affray bots`, watched more closely."""

import asyncio
import gc
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from random import Random
from time import perf_counter

from picows import WSFrame, WSMsgType, WSTransport

from affray.protocol import Damage, Frame, Move, Result
from affray_cli.bots.bot import Bot
from affray_cli.bots.report import Report, Tally, summarise
from affray_cli.bots.swarm import JOINING_AT_ONCE, Swarm
from bench.processes import BenchError

WITNESSES = 3
"""So many bots keep all that they are sent, to be decoded once the measuring is over."""


class Sparrer(Bot):
    """`heard` is None unless it is a witness."""

    def __init__(self, crowd: "Crowd", token: str, random: Random) -> None:
        super().__init__(crowd, token, random, decode_all=False)
        self.heard: list[bytes] | None = None
        self._watcher = crowd
        self._ready_at_ms = {True: 0, False: 0}

    def halt(self) -> None:
        self.playing = False
        self._send(Move(self._seq + 1, 0, 0, 0))

    @property
    def unanswered(self) -> int:
        return len(self._sent)

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if self.heard is not None and frame.msg_type == WSMsgType.BINARY:
            self.heard.append(frame.get_payload_as_bytes())
        super().on_ws_frame(transport, frame)

    def _on_events(self, frame: Frame, tally: Tally) -> None:
        crowd = self._watcher
        for event in frame.events:
            if type(event) is Damage:
                crowd.hits_dealt += event.source == self._entity
                crowd.hits_taken += event.target == self._entity
            elif type(event) is Result and event.seq in self._sent:
                sent_at, was_attack = self._sent[event.seq]
                # One that came early waited, and so started at the deadline before.
                if event.time_ms > self._ready_at_ms[was_attack]:
                    crowd.latencies_ms[round((perf_counter() - sent_at) * 1000)] += 1
                self._ready_at_ms[was_attack] = event.ready_at_ms
        super()._on_events(frame, tally)


class Crowd(Swarm):
    """Hits are counted from the first join, and the rest from the last `start_window`."""

    def __init__(self, url: str, tokens: Sequence[str]) -> None:
        super().__init__(url, tokens, observers=0)
        self.hits_dealt = self.hits_taken = 0
        self.witnesses: list[Sparrer] = []
        self._asked = 0
        self.start_window()

    @property
    def sparrers(self) -> list[Sparrer]:
        return [bot for bot in self._bots if isinstance(bot, Sparrer)]

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[None]:
        """No garbage is collected meanwhile, since the pause would count as the server's."""
        stepping = asyncio.create_task(self._step_all())
        gc.disable()
        try:
            yield
        finally:
            gc.enable()
            stepping.cancel()
            await self._leave()

    async def grow_to(self, count: int, at_once: int = JOINING_AT_ONCE) -> None:
        tokens, self._asked = self._tokens[self._asked : count], count
        await self._join_all(tokens, at_once)
        if len(self._bots) < count:
            raise BenchError(f"{len(self._bots)} of {count} joined: {self._first_failure}")

    def start_window(self) -> None:
        self.tally, self._started = Tally(), perf_counter()
        self.latencies_ms: Counter[int] = Counter()

    def report(self) -> Report:
        return summarise(
            self.tally,
            count=self._asked,
            joined=len(self._bots),
            seconds=perf_counter() - self._started,
            closes=self._closes,
            first_failure=self._first_failure,
        )

    def _new_sparrer(self, token: str) -> Sparrer:
        return Sparrer(self, token, self._random)

    def _new_bot(self, index: int, token: str) -> Bot:
        bot = self._new_sparrer(token)
        if len(self.witnesses) < WITNESSES:
            bot.heard = []
            self.witnesses.append(bot)
        return bot
