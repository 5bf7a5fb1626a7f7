"""What an edit does to descriptions: those that it withholds, and those that it may make untrue."""

from collections.abc import Sequence
from typing import Any

from pydantic_core import to_jsonable_python

from affray_combat.content.base import Entry
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Problem, Problems
from affray_combat.content.text import tooltips
from affray_combat.content.text.lookup import Learned, Turn, kind_of, look_up
from affray_combat.content.text.placeholders import Placeholder, TextError, parse
from affray_services.merging.matching import MAX_MATCHED_ITEMS, match


def caused(old: Pack, new: Pack) -> Problems:
    """The warnings of `new` that `old` lacks."""
    for section in dict.fromkeys(new.tooltips):
        shown = tooltips.with_braces(old, section) if section in old.tooltips else ()
        before = {(path[1], id): it for path, id, it in shown}
        for path, id, entry in tooltips.with_braces(new, section):
            was = before.get((path[1], id))
            if not (withheld := tooltips.why_withheld(new, id, entry)):
                messages = moved(old, new, id, was, entry)
            else:
                is_old = was and tooltips.why_withheld(old, id, was) == withheld
                messages = [] if is_old else [withheld]
            yield from (Problem((*path, "description"), message) for message in messages)


def moved(old: Pack, new: Pack, id: str, was: Entry | None, entry: Entry) -> list[str]:
    """Positions that name another item now. Whoever changes a description has read all of it."""
    if not was or was.description != entry.description:
        return []
    found = (
        _moved(part, _turns(old, id, was, part), _turns(new, id, entry, part))
        for part in dict.fromkeys(parse(entry.description))
        if isinstance(part, Placeholder) and any(map(str.isdigit, part.path))
    )
    return list(filter(None, found))


def _turns(pack: Pack, id: str, entry: Entry, part: Placeholder) -> list[Turn]:
    try:
        return look_up(pack, id, entry, part.path, Learned()).turns
    except TextError:
        return []


def _moved(part: Placeholder, before: list[Turn], after: list[Turn]) -> str | None:
    for old, new in zip(before, after, strict=False):
        if not part.path[new.part].isdigit() or old.items[old.position] == new.items[new.position]:
            continue
        if max(len(old.items), len(new.items)) > MAX_MATCHED_ITEMS:
            continue
        matching = match(_plain(old.items), _plain(new.items))
        went = matching.pairs.get(old.position)
        if went == new.position:
            continue
        listed = ".".join(part.path[: new.part])
        said = f"may be untrue: `{part.written}` now names another item, as the one that it named"
        if went is not None:
            return f"{said} has become `{listed}.{went}`; write `{_renamed(part, new, went)}`"
        if new.position in matching.pairs.values():
            return f"{said} is gone from `{listed}`"
        return None  # It was replaced where it stood.
    return None


def _renamed(part: Placeholder, turn: Turn, position: int) -> str:
    """By its kind where that can be, which an insertion does not upset."""
    kinds = [kind_of(item) for item in turn.items]
    kind = kinds[position]
    key = kind if kind and kinds.count(kind) == 1 else str(position)
    path = (*part.path[: turn.part], key, *part.path[turn.part + 1 :])
    return part.written.replace(".".join(part.path), ".".join(path), 1)


def _plain(items: Sequence[Any]) -> list[Any]:
    return [to_jsonable_python(item) for item in items]
