"""Rotations, whether an archetype has one or a balance run brings it."""

from collections.abc import Collection, Iterator, Sequence

from affray_combat.content import effects, formats
from affray_combat.content.checks import formulas
from affray_combat.content.checks.walk import Parts
from affray_combat.content.formulas.translation import parse
from affray_combat.content.formulas.vocabulary import TRUTH
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Path, Problem, Problems, suggest
from affray_combat.content.rotations import Priority, Rotation


class Known:
    """What rotations can name. It is enough that a name means something in one of `packs`."""

    def __init__(self, packs: Sequence[Pack]) -> None:
        self.packs, self.tags = packs, {effects.EVADING}
        for pack in packs:
            self.tags.update(formats.ADDED_TAGS if pack.format > 1 else ())
            self.tags.update(*(effect.grants for effect in pack.effects.values()))
            self.tags.update(*(kind.tags for kind in pack.archetypes.values()))
        self.marks = self.tags.union(*(pack.effects for pack in packs))


def check(parts: Parts) -> Problems:
    known = Known([parts.pack])
    for name, archetype in parts.pack.archetypes.items():
        if rotation := archetype.rotation:
            path = ("archetypes", name, "rotation")
            yield from problems(path, rotation, name, archetype.skills, known)


def problems(
    path: Path, rotation: Rotation, owner: str, skills: Collection[str], known: Known
) -> Problems:
    if rotation.range is not None and rotation.keep_away > rotation.range:
        yield Problem((*path, "keep_away"), "must not be more than `range`")
    for index, skill in enumerate(rotation.precombat or ()):
        yield from unknown((*path, "precombat", index), f"{owner} skill", skill, skills)
    for index, priority in enumerate(rotation.priorities or ()):
        at: Path = (*path, "priorities", index)
        yield from unknown((*at, "skill"), f"{owner} skill", priority.skill, skills)
        if priority.within is not None and priority.beyond > priority.within:
            yield Problem((*at, "beyond"), "must not be more than `within`")
        for field in ("has", "lacks", "target_has", "target_lacks"):
            for mark in getattr(priority, field):
                yield from unknown((*at, field), "effect or tag", mark, known.marks)
        having = (pack for pack in known.packs if priority.skill in pack.skills)
        found = [list(_misfits(at, priority, pack, known.tags)) for pack in having]
        if found and all(found):
            yield from found[-1]


def unknown(path: Path, what: str, name: str, known: Collection[str]) -> Problems:
    if name not in known:
        yield Problem(path, f"unknown {what} {name!r}{suggest(name, known)}")


def _misfits(at: Path, priority: Priority, pack: Pack, tags: set[str]) -> Problems:
    name, skill = priority.skill, pack.skills[priority.skill]
    if priority.hold_ms is not None and not (skill.hold or skill.channel):
        yield Problem((*at, "hold_ms"), f"{name!r} has no `hold` or `channel`")
    if priority.switch_off and not skill.toggle:
        yield Problem((*at, "switch_off"), f"{name!r} has no `toggle`")
    if priority.if_ is not None:
        faults = list(formulas.condition_faults(pack, name, priority.if_))
        for fault in faults or _unknown_tags(priority.if_, tags):
            yield Problem((*at, "if"), fault)


def _unknown_tags(text: str, tags: set[str]) -> Iterator[str]:
    for kind, name, column in parse(text, TRUTH).uses:
        if kind == "tag" and name not in tags:
            yield f"column {column}: nothing has or grants the tag {name!r}{suggest(name, tags)}"
