"""What differs between two packs, as plain data with the defaults filled in.

Any part may still be a model, which is turned into plain data only if it differs.
"""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel, Field

from affray_combat.content.inheritance import source_of
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Path
from affray_combat.content.reach import Reach
from affray_services.merging.items import Item, itemize
from affray_services.merging.matching import has_identities, match
from affray_services.merging.values import ABSENT, same


class ItemChange(BaseModel):
    """One change to a list. A removed item has its old position in `field`, and others their new.

    The sides of a move are positions.
    """

    field: str
    kind: Literal["added", "removed", "changed", "moved"]
    before: Any
    after: Any


class Change(BaseModel):
    """`field` is a dotted path from the top of the pack. The side that lacks it is null.

    A level changes as a whole: `field` is `levels.` and its path, and each side is its digest.
    """

    field: str
    kind: Literal["added", "removed", "changed"]
    before: Any
    after: Any
    reaches: list[str] = Field(
        default_factory=list,
        exclude_if=lambda entries: not entries,
        description="The entries that it changes too, because they inherit it.",
    )
    items: list[ItemChange] = Field(
        default_factory=list,
        exclude_if=lambda items: not items,
        description="For a list that changes as a whole, the same change item by item.",
    )


def outline(pack: Pack) -> dict[str, Any]:
    """The pack's source: plain data down to its entries, which may stay models."""
    return source_of(pack)


def plain(value: Any) -> Any:
    """An `outline`, or any part of one, as plain data throughout."""
    if isinstance(value, dict):
        return {key: plain(member) for key, member in value.items()}
    return value.model_dump(mode="json") if isinstance(value, BaseModel) else value


def diff(before: Any, after: Any) -> list[Change]:
    """A list whose items stay in place is compared item by item, and any other as a whole."""
    changes = list(_walk(by_digest(before), by_digest(after), ()))
    if isinstance(before, dict) and isinstance(after, dict):
        reach = Reach(before, after)
        for change in changes:
            change.reaches = reach.of(keys_of(change.field))
    return changes


def changed_entries(changes: list[Change]) -> list[str]:
    """Such as `skills.whirlwind`. Those that only inherit a change come last."""
    edited = (".".join(keys_of(change.field)[:2]) for change in changes)
    reached = (entry for change in changes for entry in change.reaches)
    return list(dict.fromkeys((*edited, *reached)))


def keys_of(field: str) -> list[str]:
    """No id has a dot in it, but a level's path may."""
    return field.split(".", 1 if field.startswith("levels.") else -1)


def by_digest(pack: Any) -> Any:
    """A pack or an `outline` with each level as its digest, since no part of one changes alone."""
    if not isinstance(pack, dict) or not isinstance(levels := pack.get("levels", {}), dict):
        return pack
    return pack | {"levels": {path: _digest_of(entry) for path, entry in levels.items()}}


def _digest_of(entry: Any) -> Any:
    return entry["digest"] if isinstance(entry, dict) else getattr(entry, "digest", entry)


def _walk(before: Any, after: Any, path: Path) -> Iterator[Change]:
    if before is after:
        return
    if isinstance(before, BaseModel) or isinstance(after, BaseModel):
        before, after = plain(before), plain(after)
    if same(before, after):
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            if key not in after:
                yield _change((*path, key), "removed", before[key], None)
            elif key not in before:
                yield _change((*path, key), "added", None, after[key])
            else:
                yield from _walk(before[key], after[key], (*path, key))
    elif isinstance(before, list) and isinstance(after, list):
        if _stay_in_place(before, after, path):
            for index, (old, new) in enumerate(zip(before, after, strict=True)):
                yield from _walk(old, new, (*path, index))
        else:
            change = _change(path, "changed", before, after)
            change.items = [_item(it) for it in itemize(before, after, path) if it.path != path]
            yield change
    else:
        yield _change(path, "changed", before, after)


def _stay_in_place(before: list[Any], after: list[Any], path: Path) -> bool:
    if len(before) != len(after) or not has_identities(path[-1] if path else "", before, after):
        return len(before) == len(after)
    return all(old == new for old, new in match(before, after).pairs.items())


def _item(item: Item) -> ItemChange:
    before, after = (None if side is ABSENT else side for side in (item.before, item.after))
    field = ".".join(map(str, item.path))
    return ItemChange(field=field, kind=item.kind, before=before, after=after)


def _change(path: Path, kind: Any, before: Any, after: Any) -> Change:
    return Change(
        field=".".join(map(str, path)), kind=kind, before=plain(before), after=plain(after)
    )
