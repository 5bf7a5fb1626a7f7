"""Decides, at each start, between the pack's files and the tuning that is live in Redis."""

import hashlib
from pathlib import Path

import msgspec

from affray_cli.errors import CommandError
from affray_cli.secrets import write_private
from affray_combat.content.pack import Pack
from affray_services.store import Conflict, Store, StoreError
from affray_services.store.typed import live_pack, publish_pack

FILE_NAME = "content.json"
FORMAT = 1


class _Published(msgspec.Struct):
    """What was last published from files."""

    format: int
    digest: str
    is_default: bool
    version: int
    published_ms: int


async def settle_content(
    redis_url: str, data: Path, pack: Pack, folder: Path | None
) -> tuple[str, Pack]:
    """Publish `pack` if its files have changed. A `folder` of None is the default pack's.

    Returns a phrase that says what was done, and the pack that is now live.
    """
    try:
        async with Store(redis_url) as store:
            done = await _settle(store, data, pack, folder)
            live = await live_pack(store)
            assert live is not None
            return done, live[1]
    except (StoreError, Conflict) as error:
        raise CommandError(str(error)) from None


async def _settle(store: Store, data: Path, pack: Pack, folder: Path | None) -> str:
    source = "the default pack" if folder is None else str(folder)
    live = await store.content.version()
    last = await _last_published(store, data / FILE_NAME, live)
    if last is not None and last.digest == _digest(pack):
        return f"kept version {live} with any live tuning, as {source} has not changed"
    if live and folder is None and (last is None or not last.is_default):
        return f"kept version {live}, which is not from the default pack; --content replaces it"

    published = await store.content.get(await publish_pack(store, pack, live))
    assert published is not None
    note_published(data, pack, folder is None, published.version, published.published_ms)
    replaced = f", in place of version {live} and its live tuning" if live else ""
    return f"published {source} as version {published.version}{replaced}"


def note_published(data: Path, pack: Pack, is_default: bool, version: int, at_ms: int) -> None:
    """Note that a version has all that the files say, so that the next start keeps its tuning."""
    entry = _Published(FORMAT, _digest(pack), is_default, version, at_ms)
    write_private(data / FILE_NAME, msgspec.json.encode(entry))


async def runs_files(redis_url: str, data: Path, pack: Pack) -> bool:
    """Whether the live pack descends from `pack`, as it doesn't if another was kept."""
    try:
        async with Store(redis_url) as store:
            last = await _last_published(store, data / FILE_NAME, await store.content.version())
    except StoreError as error:
        raise CommandError(str(error)) from None
    return last is not None and last.digest == _digest(pack)


def _digest(pack: Pack) -> str:
    """Of what the files say: neither a comment nor a field that a later Affray adds is a change."""
    return hashlib.sha256(pack.model_dump_json(exclude_unset=True).encode()).hexdigest()


async def _last_published(store: Store, record: Path, live: int) -> _Published | None:
    """None also if the record is about another Redis, or one that has since lost the write."""
    try:
        last = msgspec.json.decode(record.read_bytes(), type=_Published)
    except FileNotFoundError:
        return None
    except msgspec.DecodeError as error:
        raise CommandError(f"{record} is damaged ({error}): delete it") from None
    if last.format != FORMAT:
        raise CommandError(f"{record} has format {last.format}, and this build reads {FORMAT}")
    if last.version > live:
        return None
    # It is absent once enough later versions have pushed it out of the history.
    stored = await store.content.get(last.version)
    return last if stored is None or stored.published_ms == last.published_ms else None
