"""Changing the content of a running world. What is under way keeps the version it began with."""

from affray_combat import entities
from affray_combat.content.pack import Pack
from affray_combat.inputs import SetContent
from affray_combat.kernels.columns import SLOT_MASK, enlarge
from affray_combat.records import Changed
from affray_combat.skills import casts
from affray_combat.space import Space
from affray_combat.state import COLUMN_GROUPS, State


def set_content(world: State, command: SetContent) -> None:
    pack = Pack.from_json(command.pack)
    if world.zone_id not in pack.zones or command.version in world.packs:
        return
    retuned = _adopt_archetypes(world, pack, command.version)
    world.packs[command.version] = pack
    use_version(world, command.version)

    count, bodies = world.slot_count, world.bodies
    bodies.x[:count].clip(max=world.zone.width, out=bodies.x[:count])
    bodies.z[:count].clip(max=world.zone.depth, out=bodies.z[:count])
    kinds = world.slots.kind[:count].tolist()
    for entity in bodies.id[:count].tolist():
        if entity and (kinds[entity & SLOT_MASK] in retuned or entity in world.actors):
            entities.derive(world, entity)
    for entity in world.actors:
        casts.destroy_kept(world, entity)
        world.touch(entity, Changed.SKILLS)
    in_use = _versions_in_use(world)
    world.packs = {version: kept for version, kept in world.packs.items() if version in in_use}


def use_version(world: State, version: int) -> None:
    """Point the world, and all that it derives from its zone, at a version that it holds."""
    world.version = version
    world.pack = world.packs[version]
    world.zone = world.pack.zones[world.zone_id]
    reserve(world, world.zone.max_entities)


def reserve(world: State, capacity: int) -> None:
    """Make the columns at least `capacity` long, and a grid to suit them and the zone."""
    if capacity > len(world.bodies.id):
        for group in COLUMN_GROUPS:
            setattr(world, group, enlarge(getattr(world, group), capacity))
    world.space = Space(world.bodies, world.zone)
    world.space.moved(world.slot_count)


def _adopt_archetypes(world: State, pack: Pack, version: int) -> set[int]:
    """Move each kind to the new version if that has it, and return those that differ in it."""
    retuned = set()
    for index, kind in enumerate(world.kinds):
        archetype = pack.archetypes.get(kind.archetype)
        if archetype is not None:
            old = world.packs.get(kind.version)
            same = old and old.archetypes[kind.archetype] == archetype
            if not (old and same and old.attributes == pack.attributes):
                retuned.add(index)
            kind.version = version
    return retuned


def _versions_in_use(world: State) -> set[int]:
    count = world.slot_count
    kinds = set(world.slots.kind[:count][world.bodies.id[:count] != 0].tolist())
    versions = {world.version} | {world.kinds[index].version for index in kinds}
    for actor in world.actors.values():
        versions.update(swing.version for swing in actor.swings.values())
        versions.update(cast.context.version for cast in actor.casts.values())
    return versions
