"""Reconnection against a scripted server. tests/e2e kills a real gateway."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count

import pytest

from affray import Client, Disconnected
from affray.client import backoff, game
from affray.client.backoff import Backoff
from tests.client.test_connection import Peer, listening
from tests.support.client_messages import frame, result, welcome

pytestmark = pytest.mark.timeout(60)


@pytest.fixture
def _hasty(monkeypatch):
    monkeypatch.setattr(backoff, "FIRST_DELAY_MS", 1)


@asynccontextmanager
async def playing(token="token", refusals=(), **options):
    """Yields the client and a queue of its sockets. After the first, `refusals` close the next."""
    peers, codes = asyncio.Queue(), iter([None, *refusals])

    async def handler(websocket):
        peer = Peer(websocket)
        peer.token = (await peer.next("hello"))["token"]
        if code := next(codes, None):
            await websocket.close(code)
            return
        await peer.send(welcome(last_seq=10))
        peers.put_nowait(peer)
        await websocket.wait_closed()

    async with listening(handler) as url, Client(url, token, binary=False, **options) as client:
        yield client, peers


async def test_what_is_unanswered_is_resent_in_order_with_a_fresh_token(_hasty):
    numbers = count(1)

    async def token():
        if (number := next(numbers)) == 2:
            raise OSError("the login service is away")
        return f"token {number}"

    async with playing(token, [1013, 4001]) as (client, peers):
        first = await peers.get()
        answered, fire = client.cast("portal"), client.cast("fire", point=(1, 2))
        await first.send(frame(events=[result(11)]))
        await answered
        await first.websocket.close(1012)
        await client.wait_until(lambda: not client.connected)
        frost = client.cast("frost")
        client.move(1, 0)
        second = await peers.get()
        resent = [await second.next("skill_attack") for _ in range(2)]
        assert [(each["seq"], each.get("point")) for each in resent] == [(12, [1, 2]), (13, None)]
        assert ((await second.next("move"))["x"], second.token) == (1, "token 5")
        await second.send(frame(events=[result(12), result(13, reason="busy")]))
        assert ((await fire).ok, (await frost).reason, client.connected) == (True, "busy", True)


@pytest.mark.parametrize(
    ("code", "refusals", "options", "last_code"),
    [
        (4002, [], {}, 4002),
        (4004, [], {}, 4004),
        (1012, [4001], {}, 4001),
        (1012, [4001, 4001], {"token": lambda: "token"}, 4001),
        (1012, [], {"reconnect_s": 0}, 1012),
        (1013, [1013] * 100, {"reconnect_s": 0.1}, 1013),
    ],
)
async def test_giving_up_fails_what_is_pending(_hasty, code, refusals, options, last_code):
    async with playing(refusals=refusals, **options) as (client, peers):
        fire = client.cast("fire")
        await (await peers.get()).websocket.close(code)
        with pytest.raises(Disconnected) as caught:
            await fire
        assert (caught.value.code, client.connected, peers.empty()) == (last_code, False, True)


async def test_a_socket_that_has_gone_silent_is_replaced(_hasty, monkeypatch):
    monkeypatch.setattr(game, "PING_EVERY_MS", 1)
    async with playing() as (_, peers):
        first, _ = await peers.get(), await peers.get()
        await first.websocket.wait_closed()


async def test_closing_while_away_stops_trying():
    async with playing(refusals=[1013] * 100) as (client, peers):
        fire = client.cast("fire")
        await (await peers.get()).websocket.close(1013)
        await client.wait_until(lambda: not client.connected)
    with pytest.raises(Disconnected, match="the client left"):
        await fire
    assert asyncio.all_tasks() == {asyncio.current_task()}


async def test_a_token_hook_that_fails_at_first_says_so():
    with pytest.raises(Disconnected, match="the token hook failed: ZeroDivisionError"):
        async with playing(lambda: 1 / 0):
            pass


def test_the_delay_doubles_up_to_a_limit_and_starts_over_after_a_welcome():
    policy = Backoff(has_token_hook=False)
    assert [policy.delay_ms(None, 0, 1) for _ in range(7)] == [
        250,
        500,
        1000,
        2000,
        4000,
        5000,
        5000,
    ]
    assert policy.delay_ms(None, 60_000, 1) is None
    policy.welcomed()
    assert [policy.delay_ms(1012, 70_000, 0) for _ in range(2)] == [0, 250]
