"""Characters joining, lingering after a drop, leaving, and being saved."""

from msgspec import structs

from affray_combat import controls, damage, entities, gauges, life, retelling, teams, timers
from affray_combat.character import CharacterState, Profile
from affray_combat.effects import saving, shields
from affray_combat.inputs import Disconnect, Join, Leave, RoundTrip, SetProfile
from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.notices import Departed, Joined, JoinRefused
from affray_combat.records import Player
from affray_combat.state import State

SEQ_RESTARTS_FROM = 2**32 - 2**28


def join(world: State, command: Join) -> None:
    profile = command.profile
    entity = world.players.get(profile.sub)
    if entity is not None:
        player = _player(world, entity)
        player.leave_at_ms = None
        if command.told_ms is None:
            controls.stop(world, entity)
        retelling.come_back(world, entity, command)
        _set_profile(world, entity, profile)
    elif profile.archetype not in world.pack.archetypes:
        world.output.append(JoinRefused(profile.sub, "unknown_archetype"))
        return
    elif (entity := _create(world, profile, command.state)) is None:
        world.counters["players_refused"] += 1
        world.output.append(JoinRefused(profile.sub, "zone_full"))
        return
    elif command.state and command.state.last_seq < SEQ_RESTARTS_FROM:
        retelling.arrive(world, entity, command.state.results, command)
    _player(world, entity).stay = command.stay
    world.output.append(Joined(profile.sub, entity))


def disconnect(world: State, command: Disconnect) -> None:
    entity = world.players.get(command.sub)
    if entity is not None and (player := _player(world, entity)).leave_at_ms is None:
        controls.stop(world, entity)
        player.leave_at_ms = world.now_ms + world.rules.linger_ms
        timers.schedule(world, player.leave_at_ms, "lingered", entity)


def leave(world: State, command: Leave) -> None:
    entity = world.players.pop(command.sub, None)
    if entity is None:
        return
    life.withdraw(world, entity)
    state, journey = save(world, entity), world.journeys.pop(command.sub, None)
    state = structs.replace(state, results=retelling.to_carry(world, entity))
    if journey and journey.point:
        state = structs.replace(state, zone=journey.zone, x=journey.point[0], z=journey.point[1])
    to_zone = journey.zone if journey else None
    world.output.append(Departed(command.sub, entity, state, stay_of(world, entity), to_zone))
    life.remove(world, entity)


def set_off(world: State) -> None:
    """Those who took a portal in the last tick leave now, before any request of theirs is heard."""
    for sub in list(world.journeys):
        leave(world, Leave(sub))
        timers.settle(world)


def stay_of(world: State, entity: int) -> str:
    return _player(world, entity).stay


def profile_of(world: State, entity: int) -> Profile:
    return _player(world, entity).profile


def set_profile(world: State, command: SetProfile) -> None:
    entity = world.players.get(command.profile.sub)
    if entity is not None:
        _set_profile(world, entity, command.profile)


def measured(world: State, trip: RoundTrip) -> None:
    actor = world.actors.get(trip.entity)
    if actor and actor.player:
        actor.player.round_trip_ms = max(trip.ms, 0)


def save(world: State, entity: int) -> CharacterState:
    """A player's lasting state, with deadlines on the zone's clock."""
    slot, actor = entity & SLOT_MASK, world.actor(entity)
    return CharacterState(
        world.zone_id,
        *world.position(entity),
        yaw=world.facing(entity),
        health=world.vitals.health.item(slot),
        mana=world.vitals.mana.item(slot),
        last_seq=world.walking.last_seq.item(slot),
        attack_ready_at_ms=actor.attack_ready_at_ms,
        cooldowns={skill: at for skill, at in actor.cooldowns.items() if at > world.now_ms},
        respawn_at_ms=actor.respawn_at_ms,
        base=dict(actor.base),
        recharges={skill: list(times) for skill, times in actor.recharges.items()},
        effects=saving.save(world, entity),
        diminished=dict(actor.diminished),
        gauges=gauges.values(world, entity),
        thresholds=gauges.passed(world, entity),
    )


@timers.handles("lingered")
def _lingered(world: State, entity: int, _: int) -> None:
    player = _player(world, entity)
    if player.leave_at_ms == world.now_ms:
        leave(world, Leave(player.profile.sub))


def _player(world: State, entity: int) -> Player:
    player = world.actors[entity].player
    assert player is not None
    return player


def _set_profile(world: State, entity: int, profile: Profile) -> None:
    player = _player(world, entity)
    became = profile.archetype != player.profile.archetype
    player.profile = profile
    world.actor(entity).team = profile.team
    if became and profile.archetype in world.pack.archetypes:
        entities.set_archetype(world, entity, profile.archetype)
    else:
        entities.derive(world, entity)


def _create(world: State, profile: Profile, state: CharacterState | None) -> int | None:
    if len(world.players) >= world.zone.max_players:
        return None
    if state and state.zone == world.zone_id:
        x, z = state.x, state.z
    else:
        team = profile.team or teams.usual_team(world.pack.archetypes[profile.archetype])
        x, z = entities.spawn_place(world, team or world.zone.player_team)
    entity = entities.spawn(world, profile.archetype, x, z, state.yaw if state else 0.0)
    if entity is None:
        return None
    world.players[profile.sub] = entity
    actor = world.actor(entity)
    actor.player = Player(profile)
    actor.base = dict(state.base) if state else {}
    _set_profile(world, entity, profile)
    entities.fill(world, entity)
    shields.renew(world, entity)
    timers.follow_up(world, "dress", entity)
    if state:
        _restore(world, entity, state)
    return entity


def _restore(world: State, entity: int, state: CharacterState) -> None:
    slot, actor, vitals = entity & SLOT_MASK, world.actor(entity), world.vitals
    saving.restore(world, entity, state.effects)
    vitals.health[slot] = min(state.health, vitals.max_health.item(slot))
    vitals.mana[slot] = min(state.mana, vitals.max_mana.item(slot))
    # A client that used up the numbers would otherwise lock its character out for ever.
    world.walking.last_seq[slot] = state.last_seq if state.last_seq < SEQ_RESTARTS_FROM else 0
    actor.attack_ready_at_ms = max(state.attack_ready_at_ms, 0)
    actor.cooldowns = {skill: at for skill, at in state.cooldowns.items() if at > world.now_ms}
    for skill, times in state.recharges.items():
        actor.recharges[skill] = [at for at in times if at > world.now_ms]
    actor.diminished = {key: row for key, row in state.diminished.items() if row[1] > world.now_ms}
    gauges.restore(world, entity, state)
    if state.health <= 0:
        damage.mark_dead(world, entity, max(state.respawn_at_ms or 0, world.now_ms))
