"""Finds the merge base: the pack that the files and the live pack both descend from."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice, product
from typing import Any

from affray_cli.content.record import Record, Step
from affray_cli.content.server import Data, Server, filled, read_version, versions_after
from affray_combat.content.inheritance import position
from affray_combat.content.problems import Path
from affray_services.merging.items import Item, itemize
from affray_services.merging.matching import differ_only_in_numbers
from affray_services.merging.values import ABSENT, text_of
from affray_services.pack_diff import by_digest
from affray_services.pack_merge import UNKNOWN, differing, entry_at, merge

MAX_VERSIONS_READ = 100
DEV_AUTHOR = "affray dev"


def merge_base(server: Server, record: Record, files: Data) -> Any:
    """Files that were never in step with this server descend from its version 1."""
    if last := record.last:
        base = filled(last.pack, files, "the pack that the files were last in step with")
    elif server.history(1, 2):
        base = read_version(server, 1, files)
    else:
        return UNKNOWN
    if record.misses_saves:
        return with_saves(server, base, versions_after(server, last.version if last else 1))
    return base


def with_saves(server: Server, base: Data, versions: Iterable[Data]) -> Any:
    """`base`, with what `affray dev` published from the files in these versions."""
    saves = sorted(each["version"] for each in versions if each["author"] == DEV_AUTHOR)
    if len(saves) > MAX_VERSIONS_READ:
        return UNKNOWN
    for version in saves:
        if not (before := server.history(1, version)):
            return UNKNOWN
        old, new = (read_version(server, each, base) for each in (before[0]["version"], version))
        base = merge(old, new, base).data
    return base


def doubting_old_edits(
    server: Server, last: Step | None, base: Any, files: Data, live: Data
) -> Any:
    """`base`, but unknown wherever an edit in the files may be one that was live and was undone.

    Version control brings a colleague's edits into the files long after they were published, and
    pushing them again must not undo a rollback, or add a step for a second time.
    """
    if base is UNKNOWN:
        return base
    in_files, in_live = _items(base, files), _items(base, live)
    is_live = {_gist(item) for item in in_live}
    edits = [item for item in in_files if _gist(item) not in is_live]
    entries = {_field(item.path[:2]) for item in edits}
    since, own = (last.since or last.version, set(last.own)) if last else (1, set())
    others = (each for each in versions_after(server, since) if each["version"] not in own)
    touching = (each["version"] for each in others if _may_touch(each, entries))
    versions = list(islice(touching, MAX_VERSIONS_READ + 1)) if edits else []
    if len(versions) <= MAX_VERSIONS_READ:
        changes = [change for version in versions for change in server.changes(version)]
        if last:
            seen = {_mark(each) for change in changes for each in change.get("items", [change])}
            edits = [item for item in edits if _mark(_as_change(item)) in seen]
        else:  # The files may be a copy of any version.
            fields = {change["field"] for change in changes}
            edits = [it for it in edits if any(_overlap(_field(it.path), one) for one in fields)]
    doubted = [item.path for item in edits]
    if not (last and last.is_dev):
        doubted += _lists_with_a_likely_copy(in_files, in_live)
    for path in doubted:
        base = _unknown_at(base, path)
    return base


def _lists_with_a_likely_copy(in_files: list[Item], in_live: list[Item]) -> Iterator[Path]:
    """Where a step that the files add may be a colleague's new one, which was then tuned."""
    ours, others = _additions(in_files), _additions(in_live)
    for key in ours.keys() & others.keys():
        shared = ours[key].keys() & others[key].keys()
        mine, theirs = (
            [side[key][it] for it in side[key].keys() - shared] for side in (ours, others)
        )
        for (item, place), (other, other_place) in product(mine, theirs):
            if place & other_place and differ_only_in_numbers(item.after, other.after):
                yield item.path[:-1]
                break


def _additions(items: list[Item]) -> dict[Path, dict[str, tuple[Item, set[int]]]]:
    """By list and by text, each new item and the old positions that it may stand before."""
    lists = defaultdict[Path, list[Item]](list)
    for item in items:
        if len(item.path) > 2 and position(item.path[-1]) is not None:
            lists[item.path[:-1]].append(item)
    found = defaultdict[Path, dict[str, tuple[Item, set[int]]]](dict)
    for path, changes in lists.items():
        removed = sorted(int(each.path[-1]) for each in changes if each.kind == "removed")
        for earlier, item in enumerate(each for each in changes if each.kind == "added"):
            first = last = int(item.path[-1]) - earlier
            for at in removed:
                first, last = first + (at < first), last + (at <= last)
            key = tuple(name for name in path if isinstance(name, str))
            found[key][text_of(item.after)] = item, set(range(first, last + 1))
    return found


def _items(before: Data, after: Data) -> list[Item]:
    before, after = by_digest(before), by_digest(after)
    paths = differing(before, after)
    return [it for p in paths for it in itemize(entry_at(before, p), entry_at(after, p), p)]


def _gist(item: Item) -> Hashable:
    """Equal for two changes that a merge will set against each other."""
    value = item.after if item.kind == "added" and isinstance(item.path[-1], int) else item.before
    return tuple(key for key in item.path if isinstance(key, str)), text_of(value)


def _as_change(item: Item) -> Data:
    before, after = (None if side is ABSENT else side for side in (item.before, item.after))
    return {"field": _field(item.path), "kind": item.kind, "before": before, "after": after}


def _mark(change: Data) -> Hashable:
    """Equal for two changes with the same result, wherever in its list an item stands."""
    field, is_removal = change["field"], change["kind"] == "removed"
    place = field if change["kind"] == "changed" else field.rstrip("0123456789")
    return place, is_removal, text_of(change["before" if is_removal else "after"])


def _may_touch(version: Data, entries: set[str]) -> bool:
    is_noted = version["token"] or version["comment"]
    is_listed = is_noted and version["changed_count"] == len(version["changed"])
    return not (is_listed and entries.isdisjoint(version["changed"]))


def _unknown_at(value: Any, path: Path) -> Any:
    """A list is unknown as a whole."""
    if not (path and isinstance(value, dict)):
        return UNKNOWN
    return value | {path[0]: _unknown_at(value.get(path[0]), path[1:])}


def _field(path: Path) -> str:
    return ".".join(map(str, path))


def _overlap(one: str, other: str) -> bool:
    return f"{one}.".startswith(f"{other}.") or f"{other}.".startswith(f"{one}.")
