"""All the bots, and the game master who moves some of them between zones."""

import asyncio
from random import Random
from time import monotonic

from affray.tokens import sign_token
from bench.chaos import pack
from bench.chaos.bot import STEP_S, Bot
from bench.chaos.cluster import Cluster, until
from bench.chaos.ledger import Ledger, Role

RECOVERY_TIMEOUT_S = 30.0

_RESIDENTS: tuple[Role, ...] = ("resident",) * 5
_ROLES: tuple[Role, ...] = ("walker", "passenger", *_RESIDENTS)
_SLICES = 10
_MOVE_INTERVAL_S = 0.2
_IN_FLIGHT_S = 0.3


class Crowd:
    def __init__(self, cluster: Cluster, count: int, seed: int) -> None:
        self.fighting = False
        self.bots: list[Bot] = []
        self._cluster = cluster
        self._random = Random(f"{seed} moves")
        self._unconfirmed: set[Bot] = set()
        for number in range(count):
            book = Ledger(f"bot{number}", _ROLES[number % len(_ROLES)])
            token = sign_token(
                cluster.token_secret, book.sub, zone=pack.ZONES[number % 2], ttl_s=86_400
            )
            gateway = cluster.gateways[number // 2 % 2]
            self.bots.append(Bot(book, token, gateway, Random(f"{seed} {book.sub}")))

    async def run(self) -> None:
        """Until cancelled."""
        async with asyncio.TaskGroup() as tasks:
            for bot in self.bots:
                tasks.create_task(bot.stay_connected(self._cluster.gateways))
            tasks.create_task(self._step())
            tasks.create_task(self._move_passengers())

    async def playing(self) -> bool:
        """Wait until every bot gets stored frames, and not just those that were on their way."""
        since = monotonic() + _IN_FLIGHT_S
        return await until(
            lambda: all(bot.firm_frame_at > since for bot in self.bots), RECOVERY_TIMEOUT_S
        )

    def spread(self) -> None:
        """Send bots back to their usual gateway, or after one fault they would all share one."""
        for bot in self.bots:
            if bot.socket and bot.socket.gateway is not bot.usual_gateway.life:
                bot.socket.end()

    def settled(self) -> bool:
        """Whether every request has a result, and every passenger has arrived."""
        return not self._unconfirmed and not any(
            bot.pending or bot.ledger.sent_to not in (None, bot.zone) for bot in self.bots
        )

    async def _step(self) -> None:
        while True:
            for first in range(_SLICES):
                for bot in self.bots[first::_SLICES]:
                    bot.step(self.bots, fighting=self.fighting)
                await asyncio.sleep(STEP_S / _SLICES)

    async def _move_passengers(self) -> None:
        """One move at a time for each, repeated until it is confirmed, so its end is known."""
        passengers = [bot for bot in self.bots if bot.ledger.role == "passenger"]
        while True:
            await asyncio.sleep(_MOVE_INTERVAL_S)
            bot = self._random.choice(passengers)
            if self.fighting and bot.ledger.sent_to in (None, bot.zone):
                bot.ledger.sent_to = pack.other_zone(bot.zone)
                self._unconfirmed.add(bot)
                path, body = f"/characters/{bot.ledger.sub}", {"zone": bot.ledger.sent_to}
                while not (got := await self._cluster.call("PATCH", path, body)) or got.is_error:
                    await asyncio.sleep(_MOVE_INTERVAL_S)
                self._unconfirmed.remove(bot)
