"""At each start, merges the pack's files with the tuning that is live in Redis."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from affray_cli.content.conflicts import Conflicted
from affray_cli.content.merge_base import DEV_AUTHOR
from affray_cli.content.publishing import Clash, Misplaced, Options, publish_files
from affray_cli.content.record import Record, Step
from affray_cli.content.server import source
from affray_cli.content.show import count, count_changes
from affray_cli.dev import last_start
from affray_cli.dev.last_start import LastStart, Stamp
from affray_cli.dev.store_server import StoreServer, Unreadable
from affray_cli.errors import CommandError
from affray_combat.content.loader import default_pack_dir
from affray_combat.content.pack import SECTIONS, Pack
from affray_services.store import Store, StoreError
from affray_services.version_notes import STARTING_PACK


@dataclass(frozen=True)
class Settled:
    """`said` is a phrase for what was done. `runs_files` is false if another pack was kept."""

    said: str
    live: Pack
    runs_files: bool = True


async def settle_content(redis_url: str, data: Path, pack: Pack, folder: Path | None) -> Settled:
    """Publish what the files have changed. A `folder` of None is the default pack's."""
    try:
        async with Store(redis_url) as store:
            return await asyncio.to_thread(_Start(StoreServer(store), data, pack, folder).settle)
    except StoreError as error:
        raise CommandError(str(error)) from None


class _Start:
    def __init__(self, server: StoreServer, data: Path, pack: Pack, folder: Path | None) -> None:
        self._server, self._data, self._pack = server, data, pack
        self._is_default = folder is None
        self._folder = folder or default_pack_dir()
        self._place = str(self._folder.resolve())
        self._name = "the default pack" if folder is None else str(folder)
        self._set_aside: dict[str, Stamp] = {}

    def settle(self) -> Settled:
        if not (live := self._live()):
            return self._settled(self._replace(0, STARTING_PACK))
        last = last_start.read(self._server, self._data)
        if self._is_default and not (last and last.is_default):
            said = f"kept version {live.version}, which is not from the default pack"
            return Settled(f"{said}; --content replaces it", self._server.pack(live.version), False)
        self._set_aside = last.set_aside if last else {}
        try:
            running = self._server.pack(live.version)
        except Unreadable:
            said = self._replace(live.version, "In place of a version that can't be read")
            return self._settled(f"{said}, as this build can't read version {live.version}")
        record = self._record(self._folder)
        if last and last.folder == self._place:
            return self._settled(self._merge(record))
        if last and not last.folder:
            # Format 1 doesn't name the folder, but each save was noted in both places.
            if record.last and record.last.version >= last.version:
                return self._settled(self._merge(record))
            if self._is_default or _is_alike(self._pack, running):
                step = last_start.step_of_format_1(self._server, last, self._pack)
                return self._settled(self._merge(record, step))
        elif self._place not in self._set_aside and _is_alike(self._pack, running):
            return self._settled(self._merge(record, self._inherited_step(record, last)))
        return self._settled(self._switch(record, last, live))

    def _inherited_step(self, record: Record, last: LastStart | None) -> Step | None:
        """The pack that runs is this one, which was moved or copied."""
        if last and last.folder and (Path(last.folder).exists() or not record.last):
            return self._record(Path(last.folder)).last
        return None

    def _switch(self, record: Record, last: LastStart | None, live: Stamp) -> str:
        """Another pack runs. Its tuning is set aside, and this one's is brought back."""
        left = f"; version {live.version} of the other pack stays in the history"
        if last and last.folder:
            self._set_aside[last.folder] = live
        own = self._set_aside.pop(self._place, None)
        if not (own and last_start.is_kept(self._server, own)):
            return self._replace(live.version, "The starting pack of another folder") + left
        comment = f"Back to version {own.version}, the last of this folder"
        self._server.replace(self._server.pack(own.version), live.version, DEV_AUTHOR, comment)
        self._note()
        return self._merge(record) + left

    def _merge(self, record: Record, step: Step | None = None) -> str:
        """`step` is a better merge base than the record's."""
        if step:
            record.save(step)
        options = Options(author=DEV_AUTHOR, comment="Edited while affray dev was stopped")
        kept = f"kept version {self._live_version()}"
        try:
            done = publish_files(self._server, record, source(self._pack), options)
        except Conflicted as error:
            return (
                f"{kept}, as {self._name} has {count(error.conflicts, 'conflict')} with its tuning"
            )
        except Misplaced:
            return f"{kept}, as {self._name} has positions that a template's change has moved"
        except Clash:
            return f"{kept}, as {self._name} and its tuning don't make a valid pack together"
        if not done.changes:
            return f"{kept} with any live tuning, as {self._name} has not changed"
        said = f"published {count_changes(done.changes)} in {self._name} as version {done.version}"
        return said + ", and kept the live tuning" * bool(done.kept)

    def _replace(self, over: int, comment: str) -> str:
        version = self._server.replace(self._pack, over, DEV_AUTHOR, comment)
        at = self._server.history(1, version + 1)[0]["published_ms"]
        self._record(self._folder).save(Step(self._server.url, version, at, source(self._pack)))
        return f"published {self._name} as version {version}"

    def _settled(self, said: str) -> Settled:
        self._note()
        return Settled(said, self._server.pack(self._live_version()))

    def _note(self) -> None:
        live = self._live()
        assert live is not None
        place = (self._is_default, self._place, self._set_aside)
        last_start.write(
            self._data, LastStart(live.version, live.published_ms, last_start.FORMAT, *place)
        )

    def _record(self, folder: Path) -> Record:
        return Record(folder, self._server, self._data, is_dev=True)

    def _live(self) -> Stamp | None:
        return next(
            (Stamp(it["version"], it["published_ms"]) for it in self._server.history(1)), None
        )

    def _live_version(self) -> int:
        return int(self._server.history(1)[0]["version"])


def _is_alike(pack: Pack, running: Pack) -> bool:
    """Whether the pack has most of the entries of the one that runs."""
    found = [id in getattr(pack, name) for name in SECTIONS for id in getattr(running, name)]
    return 2 * sum(found) > len(found)
