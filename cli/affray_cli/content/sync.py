"""Push, pull and diff. Each compares the files, the live pack, and what they last shared."""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from affray_cli.content import levels
from affray_cli.content.api import Api, Data, Stale
from affray_cli.content.folder import plan_files, read_files, write_files
from affray_cli.content.merge import UNKNOWN, merge
from affray_cli.content.record import Record
from affray_cli.content.show import conflict_lines, count, print_changes
from affray_cli.errors import CommandError
from affray_cli.packs import read_pack
from affray_combat.content.pack import Pack
from affray_combat.content.parse import PackError, parse_model, parse_pack
from affray_services.pack_diff import diff, keys_of

MAX_ATTEMPTS = 5
MAX_DIFFS_READ = 100
_PAGE = 200


def push(api: Api, folder: Path, *, force: bool, dry_run: bool, **note: str | None) -> None:
    """Publish what the files have changed. `force` makes the live pack the files' exactly."""
    pack = read_pack(folder)  # It keeps its levels open.
    files, record = plain(pack), Record(folder, api)
    for attempt in range(1, MAX_ATTEMPTS + 1):
        live = read_live(api)
        base = live["pack"] if force else _base(api, record, live, files)
        merged = merge(base, files, live["pack"])
        if merged.conflicts:
            raise CommandError(
                "nothing was published, as it would overwrite these live edits:\n"
                f"{conflict_lines(merged.conflicts, 'in the files', 'live')}\n"
                "Give the files the live values, or push --force to discard every live edit."
            )
        levels.upload_missing(api, merged.data, dry_run=dry_run)
        if not (changes := diff(live["pack"], merged.data)):
            break
        try:
            version = api.publish(merged.data, live["version"], dry_run=dry_run, **note)
            break
        except Stale:
            if force or attempt == MAX_ATTEMPTS:
                raise
    if not changes:
        print(f"Nothing to push: version {live['version']} has all that the files changed.")
    elif dry_run:
        print_changes(f"Would publish {count(changes)} over version {version}:", changes)
    else:
        print_changes(f"Published version {version}, with {count(changes)}:", changes)
        live = api.history(1, version + 1)[0]
    kept = diff(files, merged.data)
    print_changes("These live edits stay; `affray content pull` puts them in the files:", kept)
    if not dry_run:
        remember(record, live, files)


def pull(api: Api, folder: Path, *, force: bool, dry_run: bool) -> None:
    """Write the live edits into the files. `force` makes the files the live pack's exactly."""
    if folder.exists() and not folder.is_dir():
        raise CommandError(f"{folder} is not a folder")
    old, record, live = read_files(folder), Record(folder, api), read_live(api)
    absent = parse_model(Pack, live["pack"]).levels if "levels" in live["pack"] else {}
    files = plain(read_pack(folder, absent)) if old else {}
    base = files if force or not old else _base(api, record, live)
    merged = merge(base, live["pack"], files)
    if merged.conflicts:
        raise CommandError(
            "no file was changed, as it would overwrite these edits in the files:\n"
            f"{conflict_lines(merged.conflicts, 'live', 'in the files')}\n"
            "Give the files the live values, or pull --force to discard every edit in the files."
        )
    try:
        pack = parse_pack(merged.data)
    except PackError as error:
        cause = "the live pack and the files don't make a valid pack together"
        raise CommandError(f"no file was changed, as {cause}:\n{error}") from None
    changes = diff(files, merged.data)
    new = plan_files(folder, old, pack).files if changes else {}
    wanted, replaced = levels.outdated(folder, pack, files.get("levels", {}), force=force)
    if not dry_run:
        fetched = {path: levels.fetch(api, entry.digest).data for path, entry in wanted.items()}
        write_files(old | replaced, fetched | new)
        remember(record, live, live["pack"])
    if not (changes or wanted):
        print(f"Nothing to pull: the files have all that version {live['version']} changed.")
    elif old:
        verb = "Would pull" if dry_run else "Pulled"
        print_changes(f"{verb} {count(changes)} from version {live['version']}:", changes)
    for path in (*new, *wanted):
        print(f"{'Would write' if dry_run else 'Wrote'} {path}")
    kept = diff(live["pack"], merged.data)
    print_changes("These edits in the files stay; `affray content push` publishes them:", kept)


def show_diff(api: Api, folder: Path) -> bool:
    """Print what differs, by the side that changed it. Says whether anything does."""
    files, live = plain(read_pack(folder)), read_live(api)
    if files == live["pack"]:
        print(f"{folder} and version {live['version']} say the same.")
        return False
    base = _base(api, Record(folder, api), live, files)
    for_push, for_pull = merge(base, files, live["pack"]), merge(base, live["pack"], files)
    print(f"{folder} and version {live['version']} differ.")
    print_changes("Changed in the files, for push:", diff(live["pack"], for_pull.data))
    print_changes("Changed live, for pull:", diff(files, for_push.data))
    if for_push.conflicts:
        print(f"Changed in both:\n{conflict_lines(for_push.conflicts, 'in the files', 'live')}")
    return True


def plain(pack: Pack) -> Data:
    return pack.model_dump(mode="json")


def read_live(api: Api) -> Data:
    live = api.live()
    return live | {"pack": _filled(live["pack"], f"version {live['version']}")}


def remember(record: Record, live: Data, pack: Data) -> None:
    """The work is done by now, so a folder that can't be written is no failure."""
    try:
        record.save(live, pack)
    except OSError as error:
        print(f"affray: cannot note that the files are in step: {error}", file=sys.stderr)


def _filled(pack: Data, what: str) -> Data:
    """With this build's defaults, so that a field that a release adds is no difference."""
    try:
        return plain(parse_model(Pack, pack))
    except PackError as error:
        raise CommandError(f"this Affray can't read {what}; upgrade it:\n{error}") from None


def _base(api: Api, record: Record, live: Data, to_push: Data | None = None) -> Any:
    """What both sides descend from. Files that were never in step descend from version 1."""
    if record.last is not None:
        return _filled(record.last.pack, "the pack that the files were last in step with")
    if not api.history(1, 2):
        return UNKNOWN
    base = _filled(api.version(1)["pack"], "version 1")
    if to_push is None:
        return base
    # Files may be a copy of a later version, and pushing those must not undo a rollback.
    edited = {change.field for change in diff(base, to_push)}
    versions = list(islice(_versions_touching(api, edited), MAX_DIFFS_READ + 1))
    if len(versions) > MAX_DIFFS_READ:
        return UNKNOWN
    touched = {field for version in versions for field in api.changed_fields(version)}
    for field in edited:
        if any(_overlap(field, other) for other in touched):
            parent, (key, *rest) = base, keys_of(field)
            while rest and isinstance(parent.get(key), dict):
                parent, key = parent[key], rest.pop(0)
            parent[key] = UNKNOWN
    return base


def _versions_touching(api: Api, fields: set[str]) -> Iterator[int]:
    """Those after the first that may have changed one of these fields."""
    before = None
    while fields and (page := api.history(_PAGE, before)):
        for each in page:
            is_listed = each["token"] and each["changed_count"] == len(each["changed"])
            touches = any(_overlap(entry, field) for entry in each["changed"] for field in fields)
            if each["version"] > 1 and (touches or not is_listed):
                yield each["version"]
        before = page[-1]["version"]


def _overlap(one: str, other: str) -> bool:
    return f"{one}.".startswith(f"{other}.") or f"{other}.".startswith(f"{one}.")
