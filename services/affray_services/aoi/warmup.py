"""Compiling every kernel before a zone server reports ready, so that no tick has to."""

from affray_combat import teams
from affray_combat.character import Profile
from affray_combat.content.pack import Pack
from affray_combat.inputs import Join, Move
from affray_combat.world import World
from affray_services.aoi import queries
from affray_services.aoi.replicator import Replicator

_PACK = {
    "defaults": {"zone": "zone", "archetype": "player"},
    "archetypes": {"player": {}},
    "zones": {"zone": {"width": 10, "depth": 10, "max_entities": 10}},
}


def compile_kernels() -> None:
    """Run a small world through each kernel. It takes seconds the first time on a machine."""
    world = World("zone", Pack.model_validate(_PACK), 1, 0)
    replicator = Replicator(world)
    output = world.step([Join(Profile("player", "player", "player"))])
    entity = world.players["player"]
    replicator.watch(entity, 0, 0)
    replicator.build(output)
    replicator.build(world.step([Move(entity, 1, 1, 0, 0, world.tick + 2)]))
    replicator.build(world.step())
    queries.find(world, queries.CircleQuery(0, 0, 1), 1)
    teams.accepts(world, teams.side(world, entity, "any"), entity)
