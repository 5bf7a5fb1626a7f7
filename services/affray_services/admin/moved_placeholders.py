"""Finding a description that an edit has left naming another step than it did."""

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


def check(old: Pack, new: Pack) -> Problems:
    """Whoever changes a description is taken to have read all of it."""
    for section in (each for each in dict.fromkeys(new.tooltips) if each in old.tooltips):
        before = {(path[1], id): it for path, id, it in tooltips.with_braces(old, section)}
        for path, id, entry in tooltips.with_braces(new, section):
            was = before.get((path[1], id))
            if was and was.description == entry.description:
                for part in dict.fromkeys(parse(entry.description)):
                    if isinstance(part, Placeholder):
                        turns = _turns(old, id, was, part), _turns(new, id, entry, part)
                        if message := _moved(part, *turns):
                            yield Problem((*path, "description"), message)


def _turns(pack: Pack, id: str, entry: Entry, part: Placeholder) -> list[Turn]:
    try:
        return look_up(pack, id, entry, part.path, Learned()).turns
    except TextError:  # The live pack may be damaged, and this edit may mend it.
        return []


def _moved(part: Placeholder, before: list[Turn], after: list[Turn]) -> str | None:
    for old, new in zip(before, after, strict=False):
        if old.items[old.position] == new.items[new.position]:
            continue
        if max(len(old.items), len(new.items)) > MAX_MATCHED_ITEMS:
            continue
        matching = match(_plain(old.items), _plain(new.items))
        went = matching.pairs.get(old.position)
        if went == new.position:
            continue
        listed = ".".join(part.path[: new.part])
        keep = "or change the description in any other way to accept that"
        if went is not None:
            advice = _renamed(part, new, went)
            return (
                f"`{part.written}` would name another item, since the one that it named is now "
                f"`{listed}.{went}`; write `{advice}`, {keep}"
            )
        if new.position in matching.pairs.values():
            return (
                f"`{part.written}` would name another item of `{listed}`, since the one that it "
                f"named is gone; take it out, {keep}"
            )
        return None  # It was replaced where it stood.
    return None


def _renamed(part: Placeholder, turn: Turn, position: int) -> str:
    """By its kind where that can be, which the next insertion is less likely to upset."""
    kinds = [kind_of(item) for item in turn.items]
    kind = kinds[position]
    key = kind if kind and kinds.index(kind) == position else str(position)
    path = (*part.path[: turn.part], key, *part.path[turn.part + 1 :])
    return part.written.replace(".".join(part.path), ".".join(path), 1)


def _plain(items: Sequence[Any]) -> list[Any]:
    return [to_jsonable_python(item) for item in items]
