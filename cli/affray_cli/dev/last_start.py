"""Remembers, in the data folder, which pack's folder the live content comes from."""

import hashlib
from itertools import takewhile
from pathlib import Path

import msgspec

from affray_cli.content.merge_base import with_saves
from affray_cli.content.record import Step
from affray_cli.content.server import Data, Server, read_version, source, versions_after
from affray_cli.errors import CommandError
from affray_cli.secrets import write_private
from affray_combat.content.pack import Pack
from affray_services.pack_merge import UNKNOWN

FILE_NAME = "content.json"
FORMAT = 2
MAX_PACKS_SET_ASIDE = 32


class Stamp(msgspec.Struct):
    version: int
    published_ms: int


class LastStart(Stamp):
    """The version is one that was live, and tells this Redis from another."""

    format: int
    is_default: bool
    folder: str | None = None
    set_aside: dict[str, Stamp] = {}
    """For each other pack that has run here, by its folder, its last version."""
    digest: str | None = None
    """Format 1 has this in place of a folder: the files as they were last published."""


def read(server: Server, data: Path) -> LastStart | None:
    """None also if it is about another Redis, or one that has since lost that version."""
    path = data / FILE_NAME
    try:
        text = path.read_bytes()
        if (found := msgspec.json.decode(text, type=dict).get("format")) not in (1, FORMAT):
            raise CommandError(f"{path} has format {found}, and this build reads {FORMAT}")
        last = msgspec.json.decode(text, type=LastStart)
    except FileNotFoundError:
        return None
    except msgspec.DecodeError as error:
        raise CommandError(f"{path} is damaged ({error}): delete it") from None
    has_dropped_out = not server.history(1, last.version + 1)
    return last if has_dropped_out or is_kept(server, last) else None


def write(data: Path, last: LastStart) -> None:
    last.set_aside = dict(list(last.set_aside.items())[-MAX_PACKS_SET_ASIDE:])
    write_private(data / FILE_NAME, msgspec.json.encode(last))


def is_kept(server: Server, stamp: Stamp) -> bool:
    found = [(it["version"], it["published_ms"]) for it in server.history(1, stamp.version + 1)]
    return found == [(stamp.version, stamp.published_ms)]


def step_of_format_1(server: Server, last: LastStart, pack: Pack) -> Step | None:
    """What the files were then, which is their last start with each save since."""
    base: Data = source(pack)
    if last.digest != hashlib.sha256(pack.model_dump_json(exclude_unset=True).encode()).hexdigest():
        versions = [each for each in versions_after(server, 0) if each["version"] <= last.version]
        later = list(takewhile(lambda each: each["token"], versions))
        numbers = [each["version"] for each in versions[len(later) :]]
        # After a gap, it is no start but a version that a zone server put back, with its tuning.
        if not numbers or (numbers[0] > 1 and numbers[0] - 1 not in numbers):
            return None
        if (base := with_saves(server, read_version(server, numbers[0], base), later)) is UNKNOWN:
            return None
    return Step(server.url, last.version, last.published_ms, base)
