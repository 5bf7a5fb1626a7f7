"""A level's named nodes in a zone, and what the checks say of a zone with a level."""

import pytest

from affray_combat.content.checks import level_zones
from affray_combat.content.checks.walk import Parts
from affray_combat.content.levels import Marker
from affray_combat.content.parse import PackError, describe
from affray_combat.core.character import Profile
from affray_combat.core.inputs import Join
from affray_combat.encounters import spawners
from tests.support import levels
from tests.support.fight import Fight, merged, pack_with

GATE = {"gate": levels.box((10, 0, -2), (10.2, 3, 2))}
DEN = {"members": {"dummy": 2}}


def marked(*markers):
    return levels.solid(levels.BRIDGE, GATE, markers=markers)


def node(kind, name="", x=0, y=0, z=0, **fields):
    return Marker(kind=kind, name=name, x=x, y=y, z=z, **fields)


def pack(level, zone=None, **sections):
    return pack_with(**merged(levels.sections(level, **zone or {}), sections))


def spawned(fight):
    world = fight.world
    ids = filter(None, world.bodies.id.tolist())
    return sorted((spawners.origin(world, each), *world.feet(each)) for each in ids)


def test_players_appear_at_their_teams_spawn_nodes():
    fight = Fight.in_level(marked(node("spawn", z=-1), node("spawn", "red", y=5, z=2)))
    for team in (None, "red"):
        fight.send(Join(Profile(str(team), "name", "recruit", team)))
    fight.step()
    feet = [fight.world.feet(each) for each in fight.world.players.values()]
    assert feet == [(0, 0, -1), (0, 5, 2)]


def test_a_node_places_a_spawner_or_makes_one_of_an_archetype():
    nodes = node("spawner", "den", -1, 5), node("spawner", "dummy", 1, properties={"count": 1.0})
    fight = Fight.in_level(marked(*nodes), {"spawners": {"den": DEN}})
    fight.step()
    assert spawned(fight) == [("den", -1, 5, 0), ("den", -1, 5, 0), ("dummy", 1, 0, 0)]


def test_each_node_of_one_name_is_a_spawner_and_a_stage_switches_them_all():
    level = marked(node("spawner", "dummy", -9), node("spawner", "dummy", -7))
    stage = {"id": "one", "until": {"boss": "dummy"}, "spawners": ["dummy"]}
    fight = Fight.in_level(level, {"encounter": {"stages": [stage]}})
    fight.advance(200)
    assert spawned(fight) == []
    fight.edit(player := fight.join(20, 20), yaw=0)
    assert fight[player].x == 20
    assert [each for each in fight.world.spawner_states.values() if not each.on] == []
    assert list(fight.world.spawner_states) == ["dummy", "dummy#2"]
    assert fight.world.entity_count == 3


def test_a_trigger_node_works_on_its_own_floor():
    plate = {"shape": {"kind": "circle", "radius": 2}, "who": "any"}
    plate["on_enter"] = [{"do": "door", "door": "gate", "open": True}]
    fight = Fight.in_level(
        marked(node("trigger", "plate", y=5), node("spawn", x=20)), areas={"plate": plate}
    )
    player = fight.join(0, 0, y=0)
    assert fight.world.open_doors == []
    fight.edit(player, y=5)
    assert fight.world.open_doors == ["gate"]


def test_a_zone_is_worked_out_once_for_a_pack_and_again_for_a_changed_copy():
    made = pack(marked(node("spawner", "dummy")))
    assert made.running("level") is made.running("level")
    assert made.running("training") is made.zones["training"]
    assert made.model_copy(update={"archetypes": {}}).running("level").spawners == {}


STAGE = {"id": "one", "until": {"ms": 50}}


@pytest.mark.parametrize(
    ("zone", "said"),
    [
        ({"width": 5}, "level.width: can't go with a `level`"),
        ({"map": {"rows": "."}}, "level.map: can't go with a `level`"),
        ({"spawn_points": [{"x": -31, "z": 0}]}, "whose level has x from -30 to 30, and z from"),
        ({"safe_areas": [{"x": 0, "z": 31, "radius": 1}]}, "safe_areas.0: is outside the zone"),
        ({"doors": {"gat": {}}}, "doors.gat: the level has no door 'gat'; did you mean 'gate'?"),
        ({"encounter": {"stages": [STAGE | {"doors": {"x": True}}]}}, "name a node `door_x`"),
        ({"level": None, "width": 5, "depth": 5, "doors": {"gate": {}}}, "only a zone with a"),
        ({"level": None, "width": 5}, "level.depth: is required"),
    ],
)
def test_a_bad_zone_is_refused_with_the_cause(zone, said):
    with pytest.raises(PackError) as caught:
        pack_with(pack(marked()), zones={"level": zone})
    [problem] = caught.value.problems
    assert said in describe(problem)


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ({"do": "door", "door": "gat"}, "no level has a door 'gat'; did you mean 'gate'?"),
        ({"do": "travel", "zone": "level", "x": 40, "z": 0}, "is outside zone 'level', whose"),
        ({"do": "travel", "zone": "training", "x": -1, "z": 0}, "is outside zone 'training'"),
        ({"do": "travel", "zone": "level", "y": 5}, "y: needs `x` and `z`"),
    ],
)
def test_a_bad_step_is_refused_with_the_cause(step, said):
    area = {"shape": {"kind": "circle", "radius": 1}, "on_enter": [step]}
    with pytest.raises(PackError) as caught:
        pack(marked(), areas={"plate": area})
    [problem] = caught.value.problems
    assert said in describe(problem)


@pytest.mark.parametrize(
    ("nodes", "zone", "said"),
    [
        ([node("spawner", "dumy", 1, 2, 3)], {}, "`spawner_dumy` at (1, 2, 3) does nothing: there"),
        ([node("trigger", "nope")], {}, "there is no area 'nope'"),
        ([node("spawner", "dummy", properties={"count": "3"})], {}, "property `count` must be"),
        ([node("spawn", x=99)], {}, "`spawn` at (99, 0, 0) is outside the level"),
        (
            [node("spawner", "den")],
            {"spawners": {"den": DEN | {"at": {"x": 1, "z": 1}}}},
            "not used",
        ),
        ([], {"step_height": 0.2}, "step_height: is 0.2, but the level was baked for 0.4"),
        ([], {"max_slope": 30}, "max_slope: is 30, but the level was baked for 45"),
        ([], {"weather": [{"weather": "thaw", "ms": 50}]}, "a level has no tiles"),
        ([node("trigger", "wall")], {}, "wall.on_enter.0: does nothing in zone 'level'"),
    ],
)
def test_what_would_do_nothing_is_warned_of(nodes, zone, said):
    shape, change = {"kind": "circle", "radius": 1}, {"ground": "wall"}
    wall = {"shape": shape, "on_enter": [{"do": "terrain", "shape": shape, "change": change}]}
    made = pack(marked(*nodes), zone, weathers={"thaw": {"change": change}}, areas={"wall": wall})
    [warning] = level_zones.warnings(Parts(made))
    assert said in describe(warning)
