"""Descriptions that players read. A misspelt one is a problem, and an outdated one a warning."""

from affray_combat.content.base import Entry
from affray_combat.content.checks.walk import Parts
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Problem, Problems
from affray_combat.content.text import spelling, tooltips
from affray_combat.content.text.lookup import field_names
from affray_combat.content.text.placeholders import Placeholder, TextError, parse


def check(parts: Parts) -> Problems:
    for section in dict.fromkeys(parts.pack.tooltips):
        for path, _, entry in tooltips.with_braces(parts.pack, section):
            for message in spelling.mistakes(type(entry), entry.description):
                yield Problem((*path, "description"), message)


def warnings(parts: Parts) -> Problems:
    pack = parts.pack
    for section in dict.fromkeys(pack.tooltips):
        for path, entry_id, entry in tooltips.with_braces(pack, section):
            if message := tooltips.why_withheld(pack, entry_id, entry):
                yield Problem((*path, "description"), message)
    yield from _unlisted(pack)


def _unlisted(pack: Pack) -> Problems:
    """For each section, the first note that seems to be meant as a tooltip."""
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
