"""Gauges. One is a value, a time and a rate, so it costs nothing until it meets a threshold."""

import math

from affray_combat import timers
from affray_combat.content.base import MAX_MS
from affray_combat.content.gauges import GaugeDef, Threshold
from affray_combat.effects import holding
from affray_combat.records import Changed, Gauge
from affray_combat.state import TICK_MS, State


def value_of(world: State, gauge_id: str, gauge: Gauge) -> float:
    value = gauge.value + gauge.rate * (world.now_ms - gauge.at_ms) / 1000
    return min(max(value, 0.0), world.pack.gauges[gauge_id].max)


def values(world: State, entity: int) -> dict[str, float]:
    actor = world.actors.get(entity)
    held = actor.gauges.items() if actor else ()
    return {name: value_of(world, name, gauge) for name, gauge in held if name in world.pack.gauges}


def add(world: State, entity: int, gauge_id: str, amount: float) -> None:
    """Raise or lower a gauge, if the entity is alive and has it."""
    actor = world.actors.get(entity)
    if (
        actor
        and gauge_id in actor.gauges
        and gauge_id in world.pack.gauges
        and world.is_alive(entity)
    ):
        gauge = actor.gauges[gauge_id]
        value = min(
            max(value_of(world, gauge_id, gauge) + amount, 0), world.pack.gauges[gauge_id].max
        )
        gauge.value, gauge.at_ms = value, world.now_ms
        world.touch(entity, Changed.GAUGES)
        settle(world, entity)


@timers.handles("gauges")
def settle(world: State, entity: int, _: object = None) -> None:
    """Bring an entity's gauges up to date with its archetype, its rates and their thresholds."""
    actor, alive = world.actor(entity), world.is_alive(entity)
    wanted = [name for name in world.archetype(entity).gauges if name in world.pack.gauges]
    if len(wanted) != len(actor.gauges):
        world.touch(entity, Changed.GAUGES)
    actor.gauges = {name: actor.gauges[name] for name in wanted if name in actor.gauges}
    effects, due_ms = [], MAX_MS
    for name in wanted:
        definition = world.pack.gauges[name]
        gauge = actor.gauges.setdefault(name, Gauge(definition.start, world.now_ms, math.nan))
        value = (
            definition.start
            if not alive or math.isnan(gauge.rate)
            else value_of(world, name, gauge)
        )
        rate = world.attributes(entity).get(f"{name}_rate", 0.0) if alive else 0.0
        if rate != gauge.rate or (not alive and gauge.value != value):
            gauge.value, gauge.at_ms, gauge.rate = value, world.now_ms, rate
            world.touch(entity, Changed.GAUGES)
        gauge.passed = [
            index
            for index, threshold in enumerate(definition.thresholds)
            if alive
            and (
                value >= threshold.above or (index in gauge.passed and value > _release(threshold))
            )
        ]
        effects += [definition.thresholds[index].effect for index in gauge.passed]
        due_ms = min(due_ms, _next_crossing_ms(definition, gauge, value))
    # Last, since these effects may change a rate, and so call for another round.
    holding.hold_only(world, entity, holding.GAUGES, effects)
    due_ms += world.now_ms
    if due_ms < world.now_ms + MAX_MS and not world.now_ms < actor.gauges_due_ms <= due_ms:
        actor.gauges_due_ms = due_ms
        timers.schedule(world, due_ms, "gauge_alarm", entity)


@timers.handles("gauge_alarm")
def _alarm(world: State, entity: int, _: int) -> None:
    if world.actor(entity).gauges_due_ms == world.now_ms:
        settle(world, entity)


def _release(threshold: Threshold) -> float:
    return threshold.above if threshold.until_below is None else threshold.until_below


def _next_crossing_ms(definition: GaugeDef, gauge: Gauge, value: float) -> int:
    """The time until a threshold starts or ends. It is never under a tick, so none can flicker."""
    gaps = [
        value - _release(threshold) if index in gauge.passed else threshold.above - value
        for index, threshold in enumerate(definition.thresholds)
        if (gauge.rate < 0 if index in gauge.passed else gauge.rate > 0)
    ]
    if not gaps:
        return MAX_MS
    return max(math.ceil(min(min(gaps) / abs(gauge.rate) * 1000, MAX_MS)), TICK_MS)
