"""The live pack in Redis itself, for the start of `affray dev`, when there is no admin API yet."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from msgspec import structs

from affray_cli.content.api import Invalid, Stale
from affray_cli.content.server import Data, Live, source
from affray_cli.errors import CommandError
from affray_combat.content import interning
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError
from affray_services.pack_diff import diff, outline
from affray_services.plugins import parse_watched
from affray_services.store import Conflict, Store, StoreError
from affray_services.store.typed import publish_pack
from affray_services.version_notes import note_of

T = TypeVar("T")


class Unreadable(CommandError):
    """A version that is gone, or that this build can't read."""


class StoreServer:
    """A `Server`. Make it on the store's event loop, and use it on another thread."""

    url = "redis"

    def __init__(self, store: Store) -> None:
        self._store, self._loop = store, asyncio.get_running_loop()

    def history(self, limit: int, before: int | None = None) -> list[Data]:
        return [
            {"version": each.version, "published_ms": each.published_ms} | structs.asdict(each.note)
            for each in self._run(self._store.content.history(limit, before))
        ]

    def pack(self, version: int) -> Pack:
        if stored := self._run(self._store.content.get(version)):
            try:
                return interning.read(stored.pack)
            except ValueError:
                raise Unreadable(f"this build cannot read content version {version}") from None
        raise Unreadable(f"content version {version} is no longer kept")

    def source(self, version: int) -> Data:
        return source(self.pack(version))

    def changes(self, version: int) -> list[Data]:
        before = [each["version"] for each in self.history(1, version)]
        old, new = (outline(self.pack(each)) for each in (*before, version, version)[:2])
        return [change.model_dump() for change in diff(old, new)]

    def publish(self, pack: Data, over: Live, **options: str | bool | None) -> int:
        try:
            checked = parse_watched(pack)
        except PackError as error:
            raise Invalid("the pack is not valid", str(error).replace("\n", "\n  ")) from None
        return self.replace(checked, over.version, str(options["author"]), str(options["comment"]))

    def replace(self, pack: Pack, over: int, author: str, comment: str) -> int:
        try:
            old = self.pack(over) if over else None
        except Unreadable:
            old = None
        note = note_of(old, pack, comment, author)
        return self._run(publish_pack(self._store, pack, over, note=note))

    def _run(self, call: Coroutine[Any, Any, T]) -> T:
        try:
            return asyncio.run_coroutine_threadsafe(call, self._loop).result()
        except Conflict as error:
            raise Stale(str(error)) from None
        except StoreError as error:
            raise CommandError(str(error)) from None
