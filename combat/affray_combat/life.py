"""What follows a death: things stop, and the entity comes back or goes."""

from affray_combat import attacks, entities, teams, timers
from affray_combat.events import Respawn
from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.records import Changed
from affray_combat.skills import casts
from affray_combat.state import State


@timers.handles("died")
def _died(world: State, entity: int, _: int) -> None:
    attacks.cancel_swings(world, entity)
    casts.cancel_all(world, entity, "dead")


@timers.handles("rest_over")
def _rest_over(world: State, entity: int, death: int) -> None:
    actor = world.actor(entity)
    if actor.death != death:
        return
    if actor.respawn_at_ms is None:
        remove(world, entity)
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
    world.touch(entity, Changed.LIFE)
    world.output.append(Respawn(world.now_ms, entity))


def remove(world: State, entity: int) -> None:
    """Take an entity out of the world, with all that it had under way."""
    if entity in world.actors:
        casts.cancel_all(world, entity, "left")
        casts.destroy_kept(world, entity)
    entities.release(world, entity)
