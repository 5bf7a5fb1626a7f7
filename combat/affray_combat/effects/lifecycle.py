"""An effect's life on an entity: applying, stacking, ticking and ending."""

from collections.abc import Collection
from typing import Final

from affray_combat import attributes, contexts, timers
from affray_combat.content.base import MAX_MS, MAX_QUANTITY
from affray_combat.content.effects import ROOTED, SILENCED, STUNNED, EffectDef
from affray_combat.effects import diminishing, status, triggers
from affray_combat.events import Immune
from affray_combat.records import Changed, Context, Effect
from affray_combat.state import State

MAX_EFFECTS: Final = 64
PASSIVE: Final = -1
"""The holder of an archetype's passives. An area holds under its own id."""


def apply(
    world: State, context: Context, entity: int, effect_id: str, stacks: int = 1, holder: int = 0
) -> str | None:
    """Apply an effect, or say why not. With a `holder`, it stays until `release`."""
    definition = world.pack.effects.get(effect_id)
    if definition is None:
        return "it no longer exists"
    if holder != PASSIVE and (why_not := _obstacle(world, context, entity, effect_id, holder)):
        return why_not
    fresh = Effect(effect_id, context.source, context.team, context.power, depth=context.depth)
    if definition.duration_ms == 0:
        fresh.stacks = stacks
        _run_on_apply(world, context, entity, fresh, definition)
        return None

    effects = world.actor(entity).effects
    serial = _find(effects, fresh, definition, holder)
    if serial is None:
        if len(effects) >= MAX_EFFECTS:
            world.counters["effects_refused"] += 1
            return f"the entity has {MAX_EFFECTS} effects"
        serial = world.next_serial()
        effects[serial] = fresh
    effect = effects[serial]
    if holder:
        if holder not in effect.holders:
            effect.holders.append(holder)
        if effect is not fresh:
            return None
    _stack(world, entity, effect, fresh, definition, stacks)
    if definition.immune_to:
        _purge(world, entity, serial, definition.immune_to, context.depth)
    activate(world, entity, serial)
    _run_on_apply(world, context, entity, effect, definition)
    return None


def _obstacle(
    world: State, context: Context, entity: int, effect_id: str, holder: int
) -> str | None:
    definition = world.pack.effects[effect_id]
    if not world.is_alive(entity):
        return "the entity is dead"
    if not status.matches(world, entity, definition.requires, definition.blocked_by):
        return "the entity's tags rule it out"
    kinds, category = definition.tags + definition.grants, definition.diminishing
    if status.resists(world, entity, kinds, harmful=definition.harmful) or (
        category and not diminishing.factor(world, entity, category)
    ):
        if not holder:
            world.output.append(Immune(world.now_ms, context.source or None, entity, effect_id))
        return "the entity is immune"
    return None


def _find(
    effects: dict[int, Effect], fresh: Effect, definition: EffectDef, holder: int
) -> int | None:
    shared = definition.stacking.per == "target"
    for serial, effect in effects.items():
        same = effect.effect_id == fresh.effect_id and bool(effect.holders) == bool(holder)
        if same and (shared or effect.source == fresh.source):
            return serial
    return None


def _stack(
    world: State, entity: int, effect: Effect, fresh: Effect, definition: EffectDef, stacks: int
) -> None:
    """Add stacks, and set the shield and clocks. The newest source takes over a shared copy."""
    rules, now_ms = definition.stacking, world.now_ms
    effect.source, effect.team = fresh.source, fresh.team
    effect.power, effect.depth = fresh.power, fresh.depth
    effect.stacks = min(effect.stacks + stacks, rules.max_stacks)
    if shield := definition.shield:
        each = shield.amount + effect.power * shield.power_scale
        effect.shield = min(effect.shield + each * stacks, each * effect.stacks, MAX_QUANTITY)
    if definition.period_ms and (effect.tick_at_ms is None or rules.tick_clock == "reset"):
        effect.tick_at_ms = now_ms + definition.period_ms
    duration_ms, category = definition.duration_ms, definition.diminishing
    if duration_ms is None or effect.holders:
        effect.ends_at_ms = None
        return
    if category:
        duration_ms = max(round(duration_ms * diminishing.factor(world, entity, category)), 1)
        diminishing.count(world, entity, category)
    if effect.ends_at_ms is None:
        effect.ends_at_ms = now_ms + duration_ms
    elif rules.duration == "extend":
        effect.ends_at_ms = min(effect.ends_at_ms + duration_ms, now_ms + MAX_MS)
    elif rules.duration == "refresh":
        effect.ends_at_ms = max(effect.ends_at_ms, now_ms + duration_ms)
    if category:
        diminishing.restart(world, entity, category)


def _purge(world: State, entity: int, keep: int, kinds: Collection[str], depth: int) -> None:
    for serial, effect in list(world.actors[entity].effects.items()):
        other = world.pack.effects[effect.effect_id]
        purged = any(kind in kinds for kind in other.tags + other.grants)
        if purged and serial != keep and PASSIVE not in effect.holders:
            end(world, entity, serial, depth)


def _run_on_apply(
    world: State, cause: Context, entity: int, effect: Effect, definition: EffectDef
) -> None:
    if definition.on_apply:
        # An effect of a skill's is as direct as the skill. `affray check` rules out a cycle.
        context = triggers.context_of(world, entity, effect, cause.depth)
        context.direct, context.skill_id = cause.direct, cause.skill_id
        contexts.run_later(world, context, definition.on_apply)


def activate(world: State, entity: int, serial: int) -> None:
    """Make an effect that was just put on an entity, or changed, count."""
    effect = world.actors[entity].effects[serial]
    definition = world.pack.effects[effect.effect_id]
    _recount(world, entity, definition)
    _set_alarm(world, entity, serial, effect)
    if any(tag in (STUNNED, SILENCED, ROOTED) for tag in definition.grants):
        timers.follow_up(world, "controlled", entity)
    if definition.aura:
        timers.follow_up(world, "aura", entity, serial)


def _recount(world: State, entity: int, definition: EffectDef) -> None:
    if definition.grants:
        status.refresh(world, entity)
    if definition.modifiers:
        attributes.refresh(world, entity)
    world.touch(entity, Changed.EFFECTS)


def _set_alarm(world: State, entity: int, serial: int, effect: Effect) -> None:
    """One timer serves ticks and expiry. A refresh leaves it to set the next when it fires."""
    due_ms = min(
        (at for at in (effect.tick_at_ms, effect.ends_at_ms) if at is not None), default=None
    )
    if due_ms is not None and (effect.wake_at_ms is None or due_ms < effect.wake_at_ms):
        effect.wake_at_ms = due_ms
        timers.schedule(world, due_ms, "effect", entity, serial)


@timers.handles("effect")
def _wake(world: State, entity: int, serial: int) -> None:
    effect, now_ms = world.actor(entity).effects.get(serial), world.now_ms
    if effect is None or effect.wake_at_ms != now_ms:
        return
    definition = world.pack.effects[effect.effect_id]
    effect.wake_at_ms = None
    if effect.tick_at_ms == now_ms:
        effect.tick_at_ms = definition.period_ms and now_ms + definition.period_ms
        if world.is_alive(entity):
            context = triggers.context_of(world, entity, effect, effect.depth)
            contexts.run_later(world, context, definition.on_tick)
    if effect.ends_at_ms == now_ms:
        triggers.fire(world, entity, effect, "expiry", effect.depth)
        end(world, entity, serial, effect.depth)
    else:
        _set_alarm(world, entity, serial, effect)


def end(world: State, entity: int, serial: int, depth: int) -> None:
    effect = world.actors[entity].effects.pop(serial)
    definition = world.pack.effects[effect.effect_id]
    _recount(world, entity, definition)
    if definition.diminishing:
        diminishing.restart(world, entity, definition.diminishing)
    triggers.fire(world, entity, effect, "removal", depth)


def _copies(world: State, entity: int) -> list[tuple[int, Effect]]:
    actor = world.actors.get(entity)
    return list(actor.effects.items()) if actor else []


def remove(
    world: State, entity: int, effect_id: str, stacks: int | None = None, depth: int = 0
) -> None:
    """Take some stacks, or all, from each copy of an effect that nothing holds."""
    for serial, effect in _copies(world, entity):
        if effect.effect_id != effect_id or effect.holders:
            continue
        if stacks is None or stacks >= effect.stacks:
            end(world, entity, serial, depth)
        else:
            effect.shield *= 1 - stacks / effect.stacks
            effect.stacks -= stacks
            _recount(world, entity, world.pack.effects[effect_id])


def dispel(
    world: State, entity: int, harmful: bool, kinds: Collection[str], count: int | None, depth: int
) -> None:
    found = []
    for serial, effect in reversed(_copies(world, entity)):
        definition = world.pack.effects[effect.effect_id]
        wanted = not kinds or any(kind in kinds for kind in definition.tags + definition.grants)
        if (
            wanted
            and definition.dispellable
            and definition.harmful == harmful
            and not effect.holders
        ):
            found.append(serial)
    for serial in found[:count]:
        end(world, entity, serial, depth)


def release(world: State, entity: int, holder: int, keep: Collection[str] = ()) -> None:
    """Let go of what `holder` holds, but for the effects to `keep`."""
    for serial, effect in _copies(world, entity):
        if holder in effect.holders and effect.effect_id not in keep:
            effect.holders.remove(holder)
            if not effect.holders:
                end(world, entity, serial, 0)


def absorb(world: State, entity: int, amount: float, school: str) -> float:
    """Spend shields on some damage, oldest first, and return how much they took."""
    left = amount
    for serial, effect in _copies(world, entity):
        shield = world.pack.effects[effect.effect_id].shield if effect.shield else None
        if left and shield and (not shield.schools or school in shield.schools):
            taken = min(effect.shield, left)
            effect.shield -= taken
            left -= taken
            world.touch(entity, Changed.EFFECTS)
            if not effect.shield and not effect.holders:
                end(world, entity, serial, effect.depth)
    return amount - left


def lose_at_death(world: State, entity: int, depth: int) -> None:
    for serial, effect in _copies(world, entity):
        if (
            PASSIVE not in effect.holders
            and not world.pack.effects[effect.effect_id].survives_death
        ):
            end(world, entity, serial, depth)


def drop_unknown(world: State, entity: int) -> None:
    """After a change of content, forget the effects that it no longer has."""
    for serial, effect in _copies(world, entity):
        if effect.effect_id not in world.pack.effects:
            del world.actors[entity].effects[serial]


def match_content(world: State, entity: int) -> None:
    """Give an entity its archetype's passives and no others, and start what tuning has added."""
    passives = world.archetype(entity).passives
    release(world, entity, PASSIVE, keep=passives)
    for serial, effect in _copies(world, entity):
        period_ms = world.pack.effects[effect.effect_id].period_ms
        if period_ms and effect.tick_at_ms is None:
            effect.tick_at_ms = world.now_ms + period_ms
        activate(world, entity, serial)
    for effect_id in passives:
        apply(world, contexts.of(world, entity, world.version), entity, effect_id, holder=PASSIVE)
    status.refresh(world, entity)
