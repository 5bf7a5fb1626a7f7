"""Steps that are valid, but that nothing in the pack gives anything to do."""

from affray_combat.content.checks.walk import Parts
from affray_combat.content.interactions import Interaction
from affray_combat.content.problems import Problem, Problems, suggest

_ONLY_ON_PLAYERS = ("travel", "message")


def warnings(parts: Parts) -> Problems:
    pack = parts.pack
    steps = [
        ((*each.path, index), step.do, vars(step))
        for each in parts.step_lists
        for index, step in enumerate(each.steps)
    ]
    slots = {fields["slot"] for _, do, fields in steps if do == "summon_pet"}
    passives = {name for archetype in pack.archetypes.values() for name in archetype.passives}
    only_held = passives - {fields["effect"] for _, do, fields in steps if do == "apply"}
    for path, do, fields in steps:
        if do in ("dismiss_pet", "pick_pets") and (slot := fields["slot"]) not in (None, *slots):
            message = f"no `summon_pet` step fills the slot {slot!r}{suggest(slot, slots)}"
            yield Problem((*path, "slot"), message)
        if do == "remove" and fields["effect"] in only_held:
            message = (
                f"{fields['effect']!r} is a passive, which can't be removed; "
                "have another passive `apply` it in `on_apply`"
            )
            yield Problem((*path, "effect"), message)
    yield from _aimed_at_a_thing(parts)


def _aimed_at_a_thing(parts: Parts) -> Problems:
    """An archetype with skills is taken for a class, whose players may well be the target."""
    for path, owner, steps in parts.step_lists:
        if not isinstance(owner, Interaction) or parts.pack.archetypes[str(path[1])].skills:
            continue
        on_it = {"picked", "target"}
        for index, step in enumerate(steps):
            if step.do in _ONLY_ON_PLAYERS and not on_it.isdisjoint(step.roles):
                message = f"acts on the {path[1]!r}, which is no player; say `to: self`"
                yield Problem((*path, index), message)
            if step.picks:
                on_it.discard("picked")
