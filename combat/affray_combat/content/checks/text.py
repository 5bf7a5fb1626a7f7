"""Descriptions that players read: each placeholder must name something."""

from affray_combat.content.base import Entry
from affray_combat.content.checks.walk import Parts
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Problem, Problems
from affray_combat.content.text import tooltips
from affray_combat.content.text.lookup import field_names
from affray_combat.content.text.placeholders import Placeholder, TextError, parse


def check(parts: Parts) -> Problems:
    pack = parts.pack
    for section in dict.fromkeys(pack.tooltips):
        for path, entry_id, entry in tooltips.with_braces(pack, section):
            for message in faults(pack, entry_id, entry):
                yield Problem((*path, "description"), message)


def faults(pack: Pack, entry_id: str, entry: Entry) -> list[str]:
    """All that keeps one description from being filled in."""
    try:
        parts = parse(entry.description)
    except TextError as error:
        return [str(error)]
    length, found = 0, []
    for part in parts:
        try:
            text = part if isinstance(part, str) else tooltips.fill_one(pack, entry_id, entry, part)
            length += len(text)
        except TextError as error:
            found.append(str(error))
    if length > tooltips.MAX_LENGTH:
        found.append(f"fills in to {length:,} characters, and the most is {tooltips.MAX_LENGTH:,}")
    return list(dict.fromkeys(found))


def warnings(parts: Parts) -> Problems:
    """For each section, the first note that seems to be meant as a tooltip."""
    pack = parts.pack
    for section in (each for each in tooltips.SHOWN if each not in pack.tooltips):
        for path, _, entry in tooltips.with_braces(pack, section):
            if written := _own_placeholder(entry):
                message = (
                    f"`{written}` is not filled in, and players don't see this description, "
                    f"unless the pack has `tooltips: [{', '.join((*pack.tooltips, section))}]`"
                )
                yield Problem((*path, "description"), message)
                break


def _own_placeholder(entry: Entry) -> str | None:
    try:
        placeholders = [each for each in parse(entry.description) if isinstance(each, Placeholder)]
    except TextError:
        return None
    return next((it.written for it in placeholders if it.path[0] in field_names(entry)), None)
