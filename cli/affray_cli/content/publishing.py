"""Publishes what the files have changed. A push, a save and a start of `affray dev` all do this."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from affray_cli.content.api import Invalid, Stale
from affray_cli.content.conflicts import Keep, merge_choosing
from affray_cli.content.merge_base import DEV_AUTHOR, doubting_old_edits, merge_base
from affray_cli.content.record import Record
from affray_cli.content.server import Data, Live, Server, read_live
from affray_cli.errors import CommandError
from affray_combat.content.parse import describe
from affray_services.merging.renumbering import misplaced
from affray_services.pack_diff import Change, diff
from affray_services.pack_merge import merge

MAX_ATTEMPTS = 5
MAX_POSITIONS_LISTED = 20


@dataclass(frozen=True)
class Options:
    """`force` makes the live pack the files' exactly."""

    keep: Keep = field(default_factory=Keep)
    force: bool = False
    dry_run: bool = False
    comment: str | None = None
    author: str | None = None


@dataclass(frozen=True)
class Published:
    """`version` is the live one. `kept` are the live edits that the files lack."""

    version: int
    changes: list[Change]
    kept: list[Change]


class Clash(CommandError):
    """Each side is valid, but the two together are not."""


class Misplaced(Clash):
    """A template's list has changed, and entries that extend it still have their old positions."""


def publish_files(
    server: Server,
    record: Record,
    files: Data,
    options: Options,
    upload_levels: Callable[[Data], None] = lambda _: None,
) -> Published:
    """Raises `Conflicted`, `Clash` or another `CommandError`, having published nothing."""
    for _ in range(1, 1 if options.force else MAX_ATTEMPTS):
        try:
            return _attempt(server, record, files, options, upload_levels)
        except Stale:
            continue
    return _attempt(server, record, files, options, upload_levels)


def _attempt(
    server: Server, record: Record, files: Data, options: Options, upload: Callable[[Data], None]
) -> Published:
    live = read_live(server).beside(files)
    base = live.pack if options.force else merge_base(server, record, files)
    # No colleague's edit reaches one's own `affray dev` before it reaches one's files.
    if not (options.force or (options.author == DEV_AUTHOR and record.last)):
        base = doubting_old_edits(server, record.last, base, files, live.pack)
    merged = merge_choosing(base, files, live.pack, options.keep).data
    if not options.force:
        _check_positions(base, files, live.pack, merged)
    upload(merged)
    changes, kept = diff(live.pack, merged), diff(files, merged)
    if changes:
        if not options.dry_run:
            record.expect(live, files, merged)
        note = {"comment": options.comment, "author": options.author}
        try:
            version = server.publish(merged, live, dry_run=options.dry_run, **note)
        except Invalid as error:
            if not kept:
                raise
            raise Clash(
                "the files and the live edits don't make a valid pack together:\n"
                f"  {error.detail}\n"
                "Change the files or the live pack so that they do. `affray content diff` shows"
                " the edits of each."
            ) from None
        live = Live(version, server.history(1, version + 1)[0]["published_ms"], merged)
    if not options.dry_run:
        record.save(record.after_push(live, files, is_whole=not kept, is_own=bool(changes)))
    return Published(live.version, changes, kept)


def _check_positions(base: Any, files: Data, live: Data, pack: Data) -> None:
    """The server would renumber them, and then run something else than the files say."""
    if problems := misplaced(live, pack):
        # Whoever settled a conflict over a list has seen its positions.
        settled = {each.path for each in merge(base, files, live).conflicts}
        problems = [each for each in problems if each.path[:-1] not in settled]
    if problems:
        lines = list(map(describe, problems[:MAX_POSITIONS_LISTED]))
        lines += [f"and {len(problems) - len(lines):,} more"] * (len(problems) > len(lines))
        raise Misplaced(
            "a template's list has changed under these positions:\n  "
            + "\n  ".join(lines)
            + "\nChange them in the files. Or make the template's change in the console, which"
            " renumbers them, and pull.\nIf they are as you mean them, pull, and push with --force."
        )
