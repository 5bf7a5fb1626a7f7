"""Push, pull and diff. Each compares the files, the live pack, and what they last shared."""

import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from affray_cli.content import levels
from affray_cli.content.api import Api
from affray_cli.content.conflicts import Conflicted, Keep, merge_choosing
from affray_cli.content.folder import plan_files, read_files, write_files
from affray_cli.content.local import LOCAL_DATA, LOCAL_URL
from affray_cli.content.merge_base import doubting_old_edits, merge_base
from affray_cli.content.publishing import Clash, Options, publish_files
from affray_cli.content.record import Record, Step
from affray_cli.content.server import Data, read_live, source
from affray_cli.content.show import conflict_lines, count_changes, print_changes
from affray_cli.errors import CommandError
from affray_cli.packs import read_pack
from affray_combat.content.levels import LevelInfo
from affray_combat.content.parse import PackError, parse_model, parse_pack
from affray_services.pack_diff import diff
from affray_services.pack_merge import entry_at, entry_of, merge, with_entries


@dataclass(frozen=True)
class Link:
    """A pack's folder and a server. `data` is the folder of `affray dev`, if there is one."""

    api: Api
    folder: Path
    data: Path

    def record(self, *, is_dev: bool = False) -> Record:
        return Record(self.folder, self.api, self.data, is_dev=is_dev)

    def explain(self, error: Conflicted, outcome: str) -> str:
        url = ("--url", self.api.url) * (self.api.url != LOCAL_URL)
        return error.explained(
            outcome, self.folder, (*url, *("--data", self.data) * (self.data != LOCAL_DATA))
        )


def push(link: Link, options: Options) -> None:
    """Publish what the files have changed."""
    record = link.record()
    pack = read_pack(link.folder, warns=True)  # The pack keeps its levels open.
    upload = partial(levels.upload_missing, link.api, dry_run=options.dry_run)
    try:
        done = publish_files(link.api, record, source(pack), options, upload)
    except Conflicted as error:
        raise CommandError(link.explain(error, "nothing was published")) from None
    except Clash as error:
        raise CommandError(f"nothing was published, as {error}") from None
    counted = count_changes(done.changes)
    if not done.changes:
        print(f"Nothing to push: version {done.version} has all that the files changed.")
    elif options.dry_run:
        print_changes(f"Would publish {counted} over version {done.version}:", done.changes)
    else:
        print_changes(f"Published version {done.version}, with {counted}:", done.changes)
    print_changes("These live edits stay; `affray content pull` puts them in the files:", done.kept)
    for warning in link.api.warnings if done.changes else ():
        print(f"warning: {warning}", file=sys.stderr)


def pull(link: Link, keep: Keep, *, force: bool, dry_run: bool) -> None:
    """Write the live edits into the files. `force` makes the files the live pack's exactly."""
    api, folder = link.api, link.folder
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is not a folder")
    record, old = link.record(), read_files(folder)
    live = read_live(api)
    absent = {path: parse_model(LevelInfo, it) for path, it in live.pack.get("levels", {}).items()}
    own = read_pack(folder, absent) if old else None
    files = source(own) if own else {}
    theirs = live.beside(files).pack
    base = files if force or not old else merge_base(api, record, files)
    if record.last and not force:
        base = doubting_old_edits(api, record.last, base, files, theirs)
    try:
        merged = merge_choosing(base, files, theirs, keep).data
        pack = parse_pack(merged)
    except Conflicted as error:
        raise CommandError(link.explain(error, "no file was changed")) from None
    except PackError as error:
        cause = "the live pack and the files don't make a valid pack together"
        raise CommandError(f"no file was changed, as {cause}:\n{error}") from None
    plan = plan_files(folder, old, pack) if diff(files, merged) else None
    new, by_hand, written = (plan.files, plan.by_hand, plan.source) if plan else ({}, [], merged)
    wanted, replaced = levels.outdated(folder, pack, files.get("levels", {}), force=force)
    if not dry_run:
        fetched = {path: levels.fetch(api, entry.digest).data for path, entry in wanted.items()}
        shared = _still_to_pull(theirs, merged, written) if by_hand else theirs
        write_files(old | replaced, fetched | new)
        record.save(Step(api.url, live.version, live.published_ms, shared))
    changes = diff(files, written if by_hand else merged)
    if not (changes or wanted or by_hand):
        print(f"Nothing to pull: the files have all that version {live.version} changed.")
    elif old:
        verb = "Would pull" if dry_run else "Pulled"
        print_changes(f"{verb} {count_changes(changes)} from version {live.version}:", changes)
    for path in (*new, *wanted):
        print(f"{'Would write' if dry_run else 'Wrote'} {path}")
    if by_hand:
        print("Pull doesn't change workbooks. Make these changes yourself:", *by_hand, sep="\n  ")
    kept = diff(theirs, merged)
    print_changes("These edits in the files stay; `affray content push` publishes them:", kept)


def _still_to_pull(live: Data, wanted: Data, written: Data) -> Data:
    """The next merge base: `live`, but with the files' value wherever pull couldn't change that.

    That value is then no edit of the files, and the live one is still an edit to pull.
    """
    merged = merge(wanted, written, live)
    unclear = {entry_of(each.path) for each in merged.conflicts}
    return with_entries(merged.data, {path: entry_at(written, path) for path in unclear})


def show_diff(link: Link) -> bool:
    """Print what differs, by the side that changed it. Says whether anything does."""
    record, files = link.record(), source(read_pack(link.folder))
    live = read_live(link.api).beside(files)
    if not diff(files, live.pack):
        print(f"{link.folder} and version {live.version} say the same.")
        return False
    base = merge_base(link.api, record, files)
    base = doubting_old_edits(link.api, record.last, base, files, live.pack)
    merged = merge(base, files, live.pack)
    yielding = merge(base, files, live.pack, {each.id: "theirs" for each in merged.conflicts})
    print(f"{link.folder} and version {live.version} differ.")
    print_changes("Changed in the files, for push:", diff(live.pack, yielding.data))
    print_changes("Changed live, for pull:", diff(files, merged.data))
    if merged.conflicts:
        print(f"Changed in both:\n{conflict_lines(merged.conflicts)}")
    return True
