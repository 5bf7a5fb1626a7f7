"""Monsters that come with others: a leader's followers, and summons."""

from typing import Final

from affray_combat import contexts, entities, teams, timers
from affray_combat.content.steps import Summon
from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.monsters import threat
from affray_combat.records import Context
from affray_combat.state import State

MAX_FOLLOWERS: Final = 64


def spawn(
    world: State, archetype: str, x: float, z: float, yaw: float = 0.0, team: str | None = None
) -> int | None:
    """An entity and its followers, as far as the zone has room. Followers bring none of theirs."""
    leader = entities.spawn(world, archetype, x, z, yaw, team)
    behaviour = world.pack.archetypes[archetype].behaviour
    if leader and behaviour:
        for name, count in behaviour.followers.items():
            for _ in range(count):
                _enlist(world, leader, name, world.position(leader), behaviour.follow_distance)
    return leader


def summon(world: State, context: Context, step: Summon) -> None:
    leader, at = context.source, contexts.locate(world, context, step.at)
    if not (at and world.is_alive(leader) and step.archetype in world.pack.archetypes):
        return
    for _ in range(step.count):
        if follower := _enlist(world, leader, step.archetype, at[:2], step.radius):
            timers.schedule(world, world.now_ms + step.lasts_ms, "dismiss", follower)
            if victim := world.minds.target.item(leader & SLOT_MASK):
                threat.add(world, follower, victim)


def _enlist(
    world: State, leader: int, archetype: str, near: tuple[float, float], radius: float
) -> int | None:
    actor, minds = world.actor(leader), world.minds
    actor.followers = tuple(filter(world.exists, actor.followers))
    if sum(map(world.is_alive, actor.followers)) >= MAX_FOLLOWERS:
        world.counters["followers_refused"] += 1
        return None
    place = entities.scatter(world, *near, radius)
    follower = entities.spawn(
        world, archetype, *place, world.facing(leader), teams.team_of(world, leader)
    )
    if follower:
        actor.followers += (follower,)
        slot = follower & SLOT_MASK
        minds.leader[slot] = leader
        # A player's summons have somewhere to be, as marchers do: they never sleep or turn back.
        minds.marches[slot] = bool(actor.player) or minds.marches[leader & SLOT_MASK]
        minds.squad[slot] = -abs(minds.squad.item(leader & SLOT_MASK))
        if not teams.team_of(world, leader):
            entities.match_team(world, leader)
    return follower


def bereave(world: State, leader: int) -> None:
    """A leader is gone for good. Its followers take its home, and a player's go with it."""
    actor, minds = world.actors.get(leader), world.minds
    squad = world.squads.get(minds.squad.item(leader & SLOT_MASK))
    for follower in filter(world.exists, actor.followers if actor else ()):
        slot = follower & SLOT_MASK
        minds.leader[slot] = 0
        if actor and actor.player:
            timers.follow_up(world, "dismiss", follower)
        else:
            minds.home_x[slot] = minds.home_x[leader & SLOT_MASK]
            minds.home_z[slot] = minds.home_z[leader & SLOT_MASK]
        if squad and not minds.marches.item(slot):
            stays_ms = world.zone.spawners[squad.spawner].respawn_ms
            timers.schedule(world, world.now_ms + stays_ms, "orphaned", follower)
    if actor:
        actor.followers = ()
