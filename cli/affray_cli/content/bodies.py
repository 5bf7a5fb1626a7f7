"""The two ways to send a pack to the admin API."""

from affray_cli.content.server import Data
from affray_combat.content.inheritance import INHERITING, inherits
from affray_services.merging.renumbering import misplaced
from affray_services.pack_merge import ABSENT, differing, entry_at, with_entries


def as_edits(live: Data, pack: Data) -> list[Data] | None:
    """Just the entries that differ, which is far quicker for a large pack.

    None if edits can't say it, as they neither change a level nor put entries in another order,
    and the server would renumber their positions.
    """
    if misplaced(live, pack):
        return None
    paths = differing(live, pack)
    edited = with_entries(live, {path: entry_at(pack, path) for path in paths})
    if any(path[0] == "levels" for path in paths) or _order(edited) != _order(pack):
        return None
    edits = []
    for path in paths:
        sides = {"before": entry_at(live, path), "after": entry_at(pack, path)}
        edits.append({"path": path} | {name: it for name, it in sides.items() if it is not ABSENT})
    return edits


def as_whole(live: Data, pack: Data) -> Data:
    # An older server doesn't know a newer section, even an empty one.
    whole = {name: part for name, part in pack.items() if part != {}}
    # Or else it would be renumbered, or pass for a resolved one if it drops its last template.
    has_heirs = any(any(map(inherits, live[section].values())) for section in INHERITING)
    return whole | {"inheritance": None} if has_heirs else whole


def _order(pack: Data) -> list[list[str]]:
    return [list(pack.get(section, ())) for section in INHERITING]
