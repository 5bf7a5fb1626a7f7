"""The admin API as a service: its ports, and the seeding of an empty Redis."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Self

import uvicorn
from fastapi import FastAPI

from affray_combat.content.loader import default_pack_dir, load_pack
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError
from affray_services.admin.app import create_app
from affray_services.admin.backend import Backend
from affray_services.admin.settings import AdminServerSettings
from affray_services.errors import StartupError, binding
from affray_services.listening import listening_socket
from affray_services.logs import hide_from_logs
from affray_services.metrics import Metrics
from affray_services.ops import serve_ops
from affray_services.plugins import load_plugins
from affray_services.store import Conflict, Store, StoreError
from affray_services.store.typed import keep_levels, live_pack, publish_pack
from affray_services.store.writable import WriteWatch
from affray_services.version_notes import STARTING_PACK, note_of
from affray_services.zone.calls import ZoneCalls

PING_INTERVAL_S = 1.0
DRAIN_TIMEOUT_S = 10

_log = logging.getLogger(__name__)


class AdminServer:
    """Entering starts it, or raises `StartupError`. It is `ready` while Redis answers."""

    def __init__(self, settings: AdminServerSettings) -> None:
        self.settings = settings
        self.metrics = Metrics("admin")
        self.port = 0
        self.ops_port: int | None = None
        self.ready = False

    async def __aenter__(self) -> Self:
        settings, counters = self.settings, self.metrics.counters
        hide_from_logs(settings.secrets)
        load_plugins(settings.plugins)
        folder = settings.content_dir or default_pack_dir()
        try:
            pack = load_pack(folder)
        except PackError as error:
            raise StartupError(f"the content pack was refused:\n{error}") from None
        async with AsyncExitStack() as stack:
            enter = stack.enter_async_context
            listener = stack.enter_context(_listen(settings.host, settings.port))
            self.port = listener.getsockname()[1]
            store = Store(settings.redis_url, counters)
            writes = WriteWatch(store.connection, self.metrics)
            place = (settings.host, settings.ops_port)
            ops = serve_ops(*place, lambda: self.ready, self.metrics, obstacle=writes.refusal)
            self.ops_port = await enter(ops)
            await enter(store)
            await enter(writes)
            try:
                await _seed(store, pack, folder)
            except StoreError as error:
                raise StartupError(str(error)) from None
            calls = await enter(ZoneCalls(store, settings.link_secret, counters))
            backend = self.backend = Backend(
                settings, store, calls, self.metrics, tuple(pack.levels.values())
            )
            await enter(_serve(create_app(backend), listener))
            await enter(self._watch(store))
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()

    @asynccontextmanager
    async def _watch(self, store: Store) -> AsyncIterator[None]:
        async def ping_for_ever() -> None:
            while True:
                await asyncio.sleep(PING_INTERVAL_S)
                try:
                    await store.ping()
                    self.ready = True
                except StoreError:
                    self.ready = False

        self.ready = True
        task = asyncio.create_task(ping_for_ever())
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])
            self.ready = False


async def _seed(store: Store, pack: Pack, folder: Path) -> None:
    if not await store.content.version():
        with suppress(Conflict):
            note = await asyncio.to_thread(note_of, None, pack, STARTING_PACK)
            await publish_pack(store, pack, 0, note=note)
            _log.info("seeded the empty Redis with the pack in %s", folder)
            return
    if live := await live_pack(store):
        await keep_levels(store, [live[1]], live[0])  # The folder may have one that Redis has lost.
        if live[1].model_dump() != pack.model_dump():
            _log.info(
                "the files in %s differ from content version %d in Redis, which stays live; "
                "`affray content diff` shows how",
                folder,
                live[0],
            )


def _listen(host: str, port: int) -> socket.socket:
    """Bound here, because uvicorn ends the process when it can't bind."""
    with binding("the admin API", host, port):
        return listening_socket(host, port)


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Signals belong to whoever runs the service."""
        yield


@asynccontextmanager
async def _serve(app: FastAPI, listener: socket.socket) -> AsyncIterator[None]:
    config = uvicorn.Config(
        app,
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=DRAIN_TIMEOUT_S,
    )
    server = _Uvicorn(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        while not server.started:
            if (await asyncio.wait([task], timeout=0.005))[0]:
                raise StartupError(f"the admin API did not start: {task.exception()}")
        yield
    finally:
        server.should_exit = True
        await task
