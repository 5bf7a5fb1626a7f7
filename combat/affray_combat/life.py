"""What stops when an entity is stunned, dies or goes, and how the dead come back."""

from affray_combat import (
    actions,
    areas,
    attacks,
    entities,
    gauges,
    motion,
    projectiles,
    spawners,
    stages,
    teams,
    timers,
)
from affray_combat.content.effects import ROOTED, SILENCED, STUNNED
from affray_combat.effects import lifecycle, shields, status
from affray_combat.events import Respawn
from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.monsters import bands, threat
from affray_combat.records import Changed
from affray_combat.skills import casts
from affray_combat.state import State

_BARRED_RETRY_MS = 500


@timers.handles("died")
def _died(world: State, entity: int, depth: int) -> None:
    attacks.cancel_swings(world, entity)
    casts.stop(world, entity, "dead")
    motion.stop(world, entity)
    areas.exit_all(world, entity)
    threat.forget(world, entity)
    bands.bereave(world, entity)
    actor = world.actor(entity)
    actor.phase = 0
    if actor.respawn_at_ms is None:
        spawners.lose(world, entity)
    if actor.gauges:
        gauges.settle(world, entity)
    lifecycle.lose_at_death(world, entity, depth)


@timers.handles("controlled")
def _controlled(world: State, entity: int, _: None) -> None:
    """An entity was stunned, silenced or rooted: stop what that forbids."""
    if world.walking.stunned.item(entity & SLOT_MASK):
        attacks.cancel_swings(world, entity)
        casts.stop(world, entity, STUNNED)
    if status.has_tag(world, entity, SILENCED):
        casts.stop(world, entity, SILENCED)
    if status.has_tag(world, entity, STUNNED) or status.has_tag(world, entity, ROOTED):
        motion.stop(world, entity, only_its_own=True)


@timers.handles("rest_over")
def _rest_over(world: State, entity: int, death: int) -> None:
    actor = world.actor(entity)
    if actor.death != death:
        return
    if actor.respawn_at_ms is None:
        remove(world, entity)
        return
    if actor.player and not stages.players_respawn(world):
        timers.schedule(world, world.now_ms + _BARRED_RETRY_MS, "rest_over", entity, death)
        return
    if actor.player:
        entities.put(world, entity, *entities.spawn_place(world, teams.team_of(world, entity)))
    entities.fill(world, entity)
    revive(world, entity)


def revive(world: State, entity: int) -> None:
    """Bring a dead entity back where it lies. The caller gives it health."""
    actor = world.actor(entity)
    actor.death = 0
    actor.respawn_at_ms = None
    world.bodies.alive[entity & SLOT_MASK] = True
    shields.renew(world, entity)
    world.touch(entity, Changed.LIFE)
    if actor.gauges:
        gauges.settle(world, entity)
    if actor.player:
        timers.follow_up(world, "dress", entity)
    world.output.append(Respawn(world.now_ms, entity))


@timers.handles("dismiss")
def remove(world: State, entity: int, _: object = None) -> None:
    """Take an entity out of the world, with all that it had under way."""
    withdraw(world, entity)
    if entity in world.actors:
        casts.destroy_kept(world, entity)
        if world.actors[entity].player:
            projectiles.recall(world, entity)
    threat.forget(world, entity)
    bands.bereave(world, entity)
    spawners.lose(world, entity)
    world.motions.pop(entity, None)
    entities.release(world, entity)


def withdraw(world: State, entity: int) -> None:
    """Run all that an entity's going sets off, while it is still there to be acted on."""
    if entity in world.actors:
        actions.drop_waiting(world, entity)
        casts.stop(world, entity, "left")
    areas.exit_all(world, entity)
    areas.end_those_of(world, entity)
    timers.settle(world)
