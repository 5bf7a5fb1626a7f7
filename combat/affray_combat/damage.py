"""How a hit becomes damage. Every source of damage and healing comes through here."""

from affray_combat import timers
from affray_combat.events import Damage, Death, Heal
from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.records import Changed, Context
from affray_combat.state import State


def deal(
    world: State,
    context: Context,
    target: int,
    amount: float,
    power_scale: float = 1,
    can_crit: bool = True,
) -> None:
    """Attack power, then a critical hit, then armour, then health. The dead are not hit."""
    if not world.is_alive(target):
        return
    attacker, defender = world.attributes(context.source), world.attributes(target)
    amount += attacker["attack_power"] * power_scale
    crit_chance = attacker["crit_chance"]
    critical = can_crit and crit_chance > 0 and world.random() < crit_chance
    if critical:
        amount *= attacker["crit_multiplier"]
    amount *= 100 / (100 + defender["armour"])

    slot = target & SLOT_MASK
    health = max(world.vitals.health.item(slot) - amount, 0.0)
    world.vitals.health[slot] = health
    world.output.append(
        Damage(world.now_ms, context.source, target, amount, health, critical, context.skill_id)
    )
    if health == 0:
        kill(world, target, context.source)


def heal(
    world: State, context: Context, target: int, amount: float, power_scale: float = 1
) -> None:
    """Restore health, up to the maximum. The event tells what was really restored."""
    if not world.is_alive(target):
        return
    amount += world.attributes(context.source)["attack_power"] * power_scale
    slot, vitals = target & SLOT_MASK, world.vitals
    before = vitals.health.item(slot)
    health = vitals.health[slot] = min(before + amount, vitals.max_health.item(slot))
    world.output.append(
        Heal(world.now_ms, context.source, target, health - before, health, context.skill_id)
    )


def kill(world: State, entity: int, killer: int | None) -> None:
    """Mark a living entity dead. What its death sets off runs afterwards, in `life`."""
    actor = world.actor(entity)
    delay_ms = world.archetype(entity).respawn_ms
    if delay_ms is None and actor.player:
        delay_ms = world.zone.respawn_ms
    mark_dead(world, entity, None if delay_ms is None else world.now_ms + delay_ms)
    world.output.append(Death(world.now_ms, entity, killer, actor.respawn_at_ms))
    timers.follow_up(world, "died", entity)


def mark_dead(world: State, entity: int, respawn_at_ms: int | None) -> None:
    """Make an entity a corpse until it respawns or, with no such time, is cleared away."""
    slot, actor = entity & SLOT_MASK, world.actor(entity)
    world.bodies.alive[slot] = False
    world.vitals.health[slot] = 0
    actor.respawn_at_ms = respawn_at_ms
    actor.death = world.next_serial()
    due_ms = world.now_ms + world.zone.corpse_ms if respawn_at_ms is None else respawn_at_ms
    timers.schedule(world, due_ms, "rest_over", entity, actor.death)
    world.touch(entity, Changed.LIFE)
