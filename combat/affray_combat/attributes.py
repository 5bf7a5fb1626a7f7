"""Current attributes, always recomputed from base values and modifiers, so they never drift."""

from collections.abc import Iterable, Mapping

from affray_combat.content.attributes import AttributeDef, Modifier
from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.records import Actor, Changed
from affray_combat.state import State


def refresh(world: State, entity: int) -> None:
    """Recompute after a change of archetype, base or modifiers, and copy to the columns."""
    actor = world.actors.get(entity)
    if actor is not None:
        kind = world.kind(entity)
        pack = world.packs[kind.version]
        base = pack.base_attributes[kind.archetype]
        modifiers = modifiers_of(actor)
        actor.attributes = None
        if actor.base or modifiers:
            actor.attributes = combine(pack.all_attributes, base | actor.base, modifiers)
    values = world.attributes(entity)
    slot, vitals = entity & SLOT_MASK, world.vitals
    vitals.max_health[slot] = values["max_health"]
    vitals.max_mana[slot] = values["max_mana"]
    vitals.health_regen[slot] = values["health_regen"]
    vitals.mana_regen[slot] = values["mana_regen"]
    vitals.health[slot] = min(vitals.health.item(slot), values["max_health"])
    vitals.mana[slot] = min(vitals.mana.item(slot), values["max_mana"])
    world.walking.speed[slot] = values["move_speed"]
    world.touch(entity, Changed.ATTRIBUTES)


def modifiers_of(actor: Actor) -> list[Modifier]:
    if actor.player is None:
        return []
    sets = actor.player.profile.modifiers
    return [modifier for name in sorted(sets) for modifier in sets[name]]


def combine(
    specs: Mapping[str, AttributeDef], base: Mapping[str, float], modifiers: Iterable[Modifier]
) -> dict[str, float]:
    """Every attribute in `specs`, modified and then clamped to its bounds."""
    by_attribute: dict[str, list[Modifier]] = {}
    for modifier in _strongest_of_groups(modifiers):
        by_attribute.setdefault(modifier.attribute, []).append(modifier)
    values = {}
    for name, spec in specs.items():
        value = _modified(base[name], by_attribute[name]) if name in by_attribute else base[name]
        values[name] = float(min(max(value, spec.min), spec.max))
    return values


def _strongest_of_groups(modifiers: Iterable[Modifier]) -> Iterable[Modifier]:
    kept: dict[object, Modifier] = {}
    for index, modifier in enumerate(modifiers):
        key = (modifier.attribute, modifier.op, modifier.group) if modifier.group else index
        if key not in kept or abs(modifier.value) > abs(kept[key].value):
            kept[key] = modifier
    return kept.values()


def _modified(base: float, modifiers: list[Modifier]) -> float:
    percent, factor, override = 0.0, 1.0, None
    for modifier in modifiers:
        if modifier.op == "flat":
            base += modifier.value
        elif modifier.op == "percent":
            percent += modifier.value
        elif modifier.op == "compound":
            # The cap keeps a long product finite, and so never infinity times zero.
            factor = min(factor * max(100 + modifier.value, 0) / 100, 1e100)
        else:
            override = modifier.value
    return base * max(100 + percent, 0) / 100 * factor if override is None else override
