"""Spawners: keeping populations up, and calling waves."""

from bisect import bisect_right
from collections import deque
from typing import Final

from affray_combat import entities, stages
from affray_combat.content.encounters import Spawner, Waves
from affray_combat.events import WaveWarning
from affray_combat.kernels.columns import SLOT_MASK
from affray_combat.monsters import bands
from affray_combat.records import Nest, Squad
from affray_combat.state import State

MAX_SPAWNS_PER_TICK: Final = 150
"""A large population or wave takes several ticks to appear, so that none of them runs long."""
SPAWNS_PER_TURN: Final = 10
"""A monster's slot sets the ticks in which it looks for foes. If two squads took turns of one,
each would have every other slot, and all of one archetype would attack in the same ticks."""
FULL_ZONE_RETRY_MS: Final = 1000


def managed(world: State) -> set[str]:
    """The spawners that the encounter switches."""
    encounter = world.zone.encounter
    if encounter is None:
        return set()
    return {*encounter.spawners, *(name for stage in encounter.stages for name in stage.spawners)}


def switch(world: State) -> None:
    """Make the records match the content, and turn on the spawners that should be."""
    stage, encounter, spawners = stages.current(world), world.zone.encounter, world.zone.spawners
    off = managed(world)
    if stage and encounter:
        off -= {*encounter.spawners, *stage.spawners}
    world.nests = {name: world.nests.get(name) or Nest() for name in spawners}
    for name, nest in world.nests.items():
        _match(world, name, nest, spawners[name])
        if nest.on == (name in off):
            nest.on, nest.waves_sent, nest.wave_at_ms = name not in off, 0, None
            for serial in nest.squads.values():
                world.squads[serial].owed, world.squads[serial].losses = 0, []
    kept = {serial for nest in world.nests.values() for serial in nest.squads.values()}
    world.squads = {serial: squad for serial, squad in world.squads.items() if serial in kept}


def _match(world: State, name: str, nest: Nest, spawner: Spawner) -> None:
    """The squad of an archetype that was tuned away is kept, since some may still be alive."""
    for archetype in spawner.members:
        if archetype not in nest.squads:
            nest.squads[archetype] = world.next_serial()
            world.squads[nest.squads[archetype]] = Squad(name)
    for archetype, serial in nest.squads.items():
        squad = world.squads[serial]
        squad.owed = min(squad.owed, spawner.members.get(archetype, 0))
    if spawner.waves is None:
        nest.wave_at_ms = None


def update(world: State) -> None:
    owing: deque[tuple[Nest, Spawner, str]] = deque()
    for name, nest in world.nests.items():
        if not nest.on:
            continue
        spawner = world.zone.spawners[name]
        if spawner.waves:
            _call_wave(world, name, nest, spawner, spawner.waves)
        for archetype, count in spawner.members.items():
            squad = world.squads[nest.squads[archetype]]
            if not spawner.waves:
                del squad.losses[: bisect_right(squad.losses, world.now_ms - spawner.respawn_ms)]
                squad.owed = max(count - squad.living - len(squad.losses), 0)
            if squad.owed:
                owing.append((nest, spawner, archetype))
    _pay(world, owing)


def _pay(world: State, owing: deque[tuple[Nest, Spawner, str]]) -> None:
    """Squads take turns, so that a horde doesn't hold up a boss. One that is refused stays owed."""
    enough = world.entity_count + MAX_SPAWNS_PER_TICK
    while owing and world.entity_count < enough:
        nest, spawner, archetype = turn = owing.popleft()
        if world.now_ms < nest.retry_at_ms:
            continue
        squad = world.squads[nest.squads[archetype]]
        if _spawn(world, spawner, archetype, nest.squads[archetype]):
            squad.owed, squad.living = squad.owed - 1, squad.living + 1
            if squad.owed % SPAWNS_PER_TURN:
                owing.appendleft(turn)
            elif squad.owed:
                owing.append(turn)
        else:
            nest.retry_at_ms = world.now_ms + FULL_ZONE_RETRY_MS


def _call_wave(world: State, name: str, nest: Nest, spawner: Spawner, waves: Waves) -> None:
    squads = {archetype: world.squads[serial] for archetype, serial in nest.squads.items()}
    if nest.wave_at_ms is None:
        standing = sum(squad.living + squad.owed for squad in squads.values())
        if standing >= waves.when_below or (waves.count and nest.waves_sent >= waves.count):
            return
        nest.waves_sent += 1
        nest.wave_at_ms = world.now_ms + waves.warning_ms
        world.output.append(warning(world, name))
    if world.now_ms >= nest.wave_at_ms:
        nest.wave_at_ms = None
        for archetype, count in spawner.members.items():
            squads[archetype].owed = count


def warning(world: State, name: str) -> WaveWarning:
    """Of the wave that a spawner has called and not yet sent."""
    nest, spawner = world.nests[name], world.zone.spawners[name]
    place = [spawner.at.x, spawner.at.z] if spawner.at else None
    return WaveWarning(
        world.now_ms, name, nest.waves_sent, nest.wave_at_ms or 0, place, spawner.radius
    )


def _spawn(world: State, spawner: Spawner, archetype: str, squad: int) -> bool:
    at = spawner.at
    place = entities.scatter(world, at.x, at.z, spawner.radius) if at else entities.anywhere(world)
    entity = bands.spawn(world, archetype, *place, float(int(world.random() * 360)), spawner.team)
    if entity is None:
        return False
    minds, actor = world.minds, world.actors.get(entity)
    for member in (entity, *(actor.followers if actor else ())):
        slot = member & SLOT_MASK
        minds.squad[slot] = squad if member == entity else -squad
        if spawner.march_to:
            minds.marches[slot] = True
            minds.home_x[slot], minds.home_z[slot] = spawner.march_to.x, spawner.march_to.z
    return True


def origin(world: State, entity: int) -> str | None:
    """The spawner that an entity, or its leader, came from."""
    squad = world.squads.get(abs(world.minds.squad.item(entity & SLOT_MASK)))
    return squad.spawner if squad else None


def lose(world: State, entity: int) -> None:
    """An entity has died for good or is going, and no longer counts as one of the living."""
    slot = entity & SLOT_MASK
    serial = world.minds.squad.item(slot)
    if squad := world.squads.get(serial):
        world.minds.squad[slot] = -serial
        squad.living -= 1
        if not world.zone.spawners[squad.spawner].waves:
            squad.losses.append(world.now_ms)
