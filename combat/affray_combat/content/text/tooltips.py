"""The text of an entry as players read it. Nothing else of a description may reach them."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Final, NamedTuple

from affray_combat.content.base import ClientEntry, Entry
from affray_combat.content.formulas import translation
from affray_combat.content.formulas.calculator import Calculator, compiled
from affray_combat.content.formulas.vocabulary import NUMBER
from affray_combat.content.pack import SECTIONS, Pack
from affray_combat.content.problems import Path
from affray_combat.content.text.lookup import Formula, Learned, look_up
from affray_combat.content.text.placeholders import Placeholder, TextError, number_text, parse

MAX_LENGTH: Final = 4000
"""Of a description that has been filled in."""
SHOWN: Final = [name for name, model in SECTIONS.items() if issubclass(model, ClientEntry)]
"""The sections whose text can reach clients."""

_NAME = re.compile(r"""'[^']*'|"[^"]*"|(?<![\w.])[^\W\d]\w*(?:\.\w+)?|(?<!\*)\*(?!\*)""")
_NOTHING_LEARNED: Final = Learned()


class Text(NamedTuple):
    name: str
    description: str


def text_of(
    pack: Pack, section: str, entry_id: str, entry: Entry, learned: Learned = _NOTHING_LEARNED
) -> Text:
    """With no description unless its section is under `tooltips`, and it can be filled in."""
    if section not in pack.tooltips:
        return Text(entry.name, "")
    try:
        return Text(entry.name, fill(pack, entry_id, entry, learned))
    except TextError:
        return Text(entry.name, "")


def why_withheld(pack: Pack, entry_id: str, entry: Entry) -> str | None:
    """A warning, if its description can't be filled in as the pack stands."""
    try:
        fill(pack, entry_id, entry)
    except TextError as error:
        return f"is withheld from players: {error}"
    return None


def texts(pack: Pack) -> Iterator[tuple[str, str, Text]]:
    """The section, id and text of each entry that has some, at rank 1 and with no talents."""
    for section in SHOWN:
        is_listed = section in pack.tooltips
        for entry_id, entry in getattr(pack, section).items():
            if entry.name or (is_listed and entry.description):
                yield section, entry_id, text_of(pack, section, entry_id, entry)


def with_braces(pack: Pack, section: str) -> Iterator[tuple[Path, str, Entry]]:
    """The path, id and model of what has a brace in its description. Stages go with zones."""
    for entry_id, entry in getattr(pack, section).items():
        if "{" in entry.description or "}" in entry.description:
            yield (section, entry_id), entry_id, entry
        if section == "zones" and entry.encounter:
            for index, stage in enumerate(entry.encounter.stages):
                if "{" in stage.description or "}" in stage.description:
                    yield (section, entry_id, "encounter", "stages", index), stage.id, stage


def fill(pack: Pack, entry_id: str, entry: Entry, learned: Learned = _NOTHING_LEARNED) -> str:
    """Its description, with what each placeholder names. Raises `TextError`."""
    if "{" not in entry.description and "}" not in entry.description:
        return entry.description
    text = "".join(
        part if isinstance(part, str) else _fill_one(pack, entry_id, entry, part, learned)
        for part in parse(entry.description)
    )
    if len(text) > MAX_LENGTH:
        raise TextError(f"it fills in to {len(text):,} characters, and the most is {MAX_LENGTH:,}")
    return text


def _fill_one(pack: Pack, entry_id: str, entry: Entry, part: Placeholder, learned: Learned) -> str:
    try:
        value = look_up(pack, entry_id, entry, part.path, learned).value
    except TextError as error:
        raise TextError(f"`{part.written}`: {error}") from None
    if isinstance(value, Formula):
        return _formula(pack, value, part)
    if not isinstance(value, str):
        return part.show(value)
    if part.conversions or part.decimals is not None:
        raise TextError(f"`{part.written}`: it is a name, and formats are for numbers")
    return value


class _Facts(Calculator):
    """Enough for a formula that reads only a skill's `values` and `rank`."""

    __slots__ = ()

    def fact(self, name: str) -> float:
        return self.source[name]

    @property
    def rank(self) -> float:
        return self.source["rank"]


def _formula(pack: Pack, formula: Formula, part: Placeholder) -> str:
    """Its result if that is known before a fight. Otherwise itself, with what is known put in."""
    ready = compiled(formula.text, NUMBER)
    if ready.is_sound and not ready.is_random and _inputs(formula.text) <= formula.facts.keys():
        facts = _Facts(pack.tables, formula.facts)
        return part.show(facts.bounded(ready.run(facts)))
    text = _NAME.sub(lambda name: _word(pack, name[0], formula.facts), formula.text)
    for conversion in part.conversions:
        text = f"{conversion.before}{text}{conversion.after}"
    return " ".join(text.split())


@lru_cache(4096)
def _inputs(formula: str) -> frozenset[str]:
    uses = translation.parse(formula, NUMBER).uses
    return frozenset(
        name if kind == "action" else f"{kind}.{name}" for kind, name, _ in uses if kind != "table"
    )


def _word(pack: Pack, name: str, facts: Mapping[str, float]) -> str:
    if name == "*":
        return "\u00d7"
    if name in facts:
        return number_text(facts[name])
    owner, _, attribute = name.partition(".")
    if owner == "source" and attribute in pack.all_attributes:
        return pack.all_attributes[attribute].name or attribute.replace("_", " ")
    return name
