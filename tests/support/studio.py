"""The admin API, push, pull and `affray dev`'s part in content, for tests that don't await."""

import asyncio
from contextlib import contextmanager

import httpx
from anyio.from_thread import start_blocking_portal

from affray_cli.content import sync
from affray_cli.content.api import Api
from affray_cli.content.conflicts import Keep
from affray_cli.content.publishing import Options
from affray_cli.dev.content import settle_content
from affray_cli.dev.saves import Saves
from affray_combat.content.loader import default_pack_dir, load_pack
from affray_services.store import Store
from affray_services.store.embedded import EmbeddedRedis
from tests.support.admin import ADMIN_TOKEN, admin_api


class Unanswered(Api):
    """The process ends as soon as it has published."""

    def publish(self, *args, **options):
        super().publish(*args, **options)
        raise SystemExit


class Studio:
    def __init__(self, redis_url, api, http):
        self.redis_url, self.api, self.http = redis_url, api, http
        self.unanswered = Unanswered(api.url, ADMIN_TOKEN)
        self.data = self.saves = None

    def begin(self, data):
        """With an empty Redis, and this data folder."""

        async def empty():
            async with Store(self.redis_url) as store:
                await store.content._connection.command("FLUSHALL")

        asyncio.run(empty())
        data.mkdir()
        self.data = data

    def start(self, folder):
        """Start `affray dev`, with the default pack for None, and return what it says it did."""
        pack = load_pack(folder or default_pack_dir())
        self.saves = Saves(self.link(folder or default_pack_dir()), pack)
        return asyncio.run(settle_content(self.redis_url, self.data, pack, folder)).said

    def save(self):
        self.saves.look(is_save=True)

    def link(self, folder, api=None):
        return sync.Link(api or self.api, folder, self.data)

    def push(self, folder, api=None, **keep):
        sync.push(self.link(folder, api), Options(Keep(**keep)))

    def pull(self, folder, **keep):
        sync.pull(self.link(folder), Keep(**keep), force=False, dry_run=False)

    def call(self, method, path, body=None):
        answer = self.http.request(method, f"/v1/{path}", json=body)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def newest(self):
        return self.api.history(1)[0]


@contextmanager
def running_studio():
    with (
        EmbeddedRedis() as redis,
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(admin_api(redis.url)) as admin,
        Api(str(admin.base_url), ADMIN_TOKEN) as api,
        httpx.Client(
            base_url=admin.base_url, headers=admin.headers, trust_env=False, timeout=60
        ) as http,
    ):
        studio = Studio(redis.url, api, http)
        with studio.unanswered:
            yield studio
