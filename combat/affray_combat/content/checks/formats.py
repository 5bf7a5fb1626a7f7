"""Names that a format 1 pack uses as its own, and that format 2 would give a meaning."""

from affray_combat.content.checks.walk import Parts
from affray_combat.content.formats import ADDED_ATTRIBUTES, ADDED_TAGS
from affray_combat.content.problems import Problem, Problems

_ADVICE = "with `format: 2`; in this format 1 pack it has only the meaning that the pack gives it"


def warnings(parts: Parts) -> Problems:
    pack = parts.pack
    if pack.format > 1:
        return
    for name in pack.attributes:
        if name in ADDED_ATTRIBUTES:
            yield Problem(("attributes", name), f"{name!r} is a built-in attribute {_ADVICE}")
    given = [(("effects", name, "grants"), each.grants) for name, each in pack.effects.items()]
    given += [(("archetypes", name, "tags"), each.tags) for name, each in pack.archetypes.items()]
    for path, tags in given:
        for index, tag in enumerate(tags):
            if tag in ADDED_TAGS:
                yield Problem((*path, index), f"{tag!r} is a built-in tag {_ADVICE}")
