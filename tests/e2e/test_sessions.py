"""One connection per character, lingering and coming back."""

import asyncio

from affray_cli.secrets import read_dev_secrets
from bench.processes import free_port
from tests.support.raw_player import BINARY, eventually, join
from tests.support.stack import Command


async def test_a_hello_through_a_second_gateway_takes_over_and_closes_the_first(stack):
    secrets = read_dev_secrets(stack.folder / ".affray")
    port, ops_port = free_port(), free_port()
    with Command(
        *("gateway", "--host", "127.0.0.1", "--port", port, "--ops-port", ops_port),
        cwd=stack.folder,
        AFFRAY_REDIS_URL=stack.redis_url,
        AFFRAY_TOKEN_SECRET=secrets.token_secret,
        AFFRAY_LINK_SECRET=secrets.link_secret,
    ) as gateway:
        gateway.wait_ready(ops_port)
        token = stack.token()
        async with join(stack.game_url, token) as first:
            stack.edit(first.entity, x=60, z=20)
            cast = await first.cast("whirlwind")
            async with join(f"ws://127.0.0.1:{port}/v1/play", token, BINARY) as second:
                assert await first.close_code() == 4002
                assert (second.entity, second.welcome["last_seq"]) == (first.entity, 1)
                assert second.own["cooldowns"]["whirlwind"] == cast["ready_at_ms"]
                assert (await second.attack())["mana"] == 98
                assert await asyncio.to_thread(gateway.stop) == 0
                assert await second.close_code() == 1012


async def test_a_dropped_character_lingers_can_be_hit_and_comes_back_as_it_left(stack):
    token = stack.token()
    async with join(stack.game_url, stack.token()) as hunter:
        stack.edit(hunter.entity, x=20, z=140)
        async with join(stack.game_url, token) as prey:
            stack.edit(prey.entity, x=20, z=141, health=100, mana=40)
        swing = await hunter.attack(yaw=0)
        await hunter.event("damage", target=prey.entity, health=90)
        async with join(stack.game_url, token) as back:
            assert (back.entity, back.own["health"]) == (prey.entity, 90)
        await eventually(lambda: prey.entity not in hunter.seen, "the linger to end", 40)
        gone = next(
            frame for frame in hunter.messages[::-1] if prey.entity in frame.get("leave", [])
        )
        assert gone["time_ms"] - swing["time_ms"] >= 10_000
        async with join(stack.game_url, token) as later:
            assert [later.own[field] for field in ("x", "z", "health", "mana")] == [20, 141, 90, 40]
