"""The admin server's process is killed in the middle of a publish, on a real Redis."""

import asyncio
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

from playwright.async_api import expect

from bench.processes import free_port
from tests.console.studio import ADMIN_TOKENS
from tests.support.admin import ADMIN_TOKEN, LINK_SECRET, TOKEN_SECRET, admin_api
from tests.support.stack import Command

IN_A_PUBLISH = b'"changed_count"'


class Wire:
    """Between the admin server and Redis. `at_publish` gets the sending of the next publish."""

    def __init__(self, redis_url):
        self.redis_port = urlsplit(redis_url).port
        self.at_publish = None

    async def serve(self, from_admin, to_admin):
        from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self.redis_port)

        async def answer():
            while data := await from_redis.read(1 << 16):
                to_admin.write(data)

        async def send(data):
            to_redis.write(data)
            while more := await from_admin.read(1 << 16):
                to_redis.write(more)

        answering, last = asyncio.create_task(answer()), b""
        with suppress(ConnectionError):
            while data := await from_admin.read(1 << 16):
                if self.at_publish and IN_A_PUBLISH in last + data:
                    answering.cancel()
                    interrupt, self.at_publish = self.at_publish, None
                    await interrupt(lambda: send(data))
                    break
                to_redis.write(data)
                last = data[-len(IN_A_PUBLISH) :]
        answering.cancel()
        await asyncio.gather(answering, return_exceptions=True)
        to_redis.close()
        to_admin.close()


async def test_the_draft_is_neither_lost_nor_applied_twice(studio, studio_redis_url, tmp_path):
    wire, first = Wire(studio_redis_url), await studio.version()
    servers, port, ops_port = [], free_port(), free_port()

    async def start():
        settings = {
            "AFFRAY_REDIS_URL": f"redis://127.0.0.1:{listener.sockets[0].getsockname()[1]}/0",
            "AFFRAY_HOST": "127.0.0.1",
            "AFFRAY_PORT": str(port),
            "AFFRAY_OPS_PORT": str(ops_port),
            "AFFRAY_ADMIN_TOKEN": ADMIN_TOKEN,
            "AFFRAY_ADMIN_TOKENS": ADMIN_TOKENS,
            "AFFRAY_LINK_SECRET": LINK_SECRET,
            "AFFRAY_TOKEN_SECRET": TOKEN_SECRET,
        }
        servers.append(running.enter_context(Command("admin", cwd=tmp_path, **settings)))
        await asyncio.to_thread(servers[-1].wait_ready, ops_port)

    async def die_before(_):
        servers[-1].process.kill()
        await asyncio.to_thread(servers[-1].wait)

    async def die_after(send):
        sending = asyncio.create_task(send())
        while await studio.version() == first:
            await asyncio.sleep(0.02)
        sending.cancel()
        await die_before(send)

    async def crash(when, button):
        wire.at_publish = when
        await ann.button(button).click()
        await asyncio.to_thread(servers[-1].wait)
        await expect(ann.region("Publish")).to_contain_text("It may or may not be live")

    async with await asyncio.start_server(wire.serve, "127.0.0.1", 0) as listener:
        with ExitStack() as running:
            await start()
            ann = await studio.console(url=f"http://127.0.0.1:{port}")
            await ann.edit("skills", "bash")
            await ann.button("Add to steps").click()
            await ann.field("Kind of step 4").select_option("wait")
            await ann.field("Cooldown").fill("1500")
            await ann.review()

            await crash(die_before, "Publish")
            assert await studio.version() == first
            await start()
            await ann.reload()
            await expect(ann.changes).to_contain_text("1500")
            await crash(die_after, "Publish again")

    async with admin_api(studio_redis_url, admin_tokens=ADMIN_TOKENS, port=port):
        await expect(ann.notice).to_contain_text("has all of your changes already")
        await expect(ann.page.get_by_text("The draft is empty")).to_be_visible()
        await ann.page.close()
    bash = await studio.read("skills/bash")
    assert (bash["cooldown_ms"], len(bash["steps"]), await studio.version()) == (1500, 4, first + 1)
