"""Zones that run on a level: what can't go with one, their doors, and the level's markers."""

from collections.abc import Iterator

from affray_combat.content.checks.walk import Parts
from affray_combat.content.checks.zones import changing_weathers
from affray_combat.content.levels import LevelInfo, Marker
from affray_combat.content.pack import Pack
from affray_combat.content.problems import Path, Problem, Problems, suggest
from affray_combat.content.zones import MAX_SPAWNERS, MAX_TRIGGERS, ZoneDef


def check(parts: Parts) -> Problems:
    pack = parts.pack
    for name, zone in pack.zones.items():
        path = ("zones", name)
        if not zone.level:
            for at, _ in _doors(path, zone):
                yield Problem(at, "only a zone with a `level` has doors")
            continue
        for field in ("width", "depth", "map"):
            if getattr(zone, field):
                yield Problem((*path, field), "can't go with a `level`, which is the zone's ground")
        if level := pack.levels.get(zone.level):
            for at, door in _doors(path, zone):
                if door not in level.doors:
                    hint = suggest(door, level.doors) or f"; name a node `door_{door}` and bake it"
                    yield Problem(at, f"the level has no door {door!r}{hint}")
            for field, most in (("spawners", MAX_SPAWNERS), ("triggers", MAX_TRIGGERS)):
                if (count := len(getattr(pack.running(name), field))) > most:
                    message = f"its nodes bring the zone to {count} {field}; the most is {most}"
                    yield Problem((*path, "level"), message)


def _doors(path: Path, zone: ZoneDef) -> Iterator[tuple[Path, str]]:
    yield from (((*path, "doors", door), door) for door in zone.doors)
    for index, stage in enumerate(zone.encounter.stages if zone.encounter else ()):
        at = (*path, "encounter", "stages", index, "doors")
        yield from (((*at, door), door) for door in stage.doors)


def warnings(parts: Parts) -> Problems:
    """For a pack that has passed its checks."""
    pack = parts.pack
    zones = {name: zone.level for name, zone in pack.zones.items() if zone.level}
    for name, level in zones.items():
        yield from _markers(pack, name, pack.levels[level])
        yield from _agent(("zones", name), pack.zones[name], pack.levels[level])
        yield from _weather(pack, name)
    if zones:
        yield from _terrain_steps(parts, list(zones))


def _markers(pack: Pack, name: str, level: LevelInfo) -> Problems:
    path, zone = ("zones", name), pack.zones[name]
    unused = pack.marked(name).unused
    for marker, cause in unused:
        yield Problem((*path, "level"), f"{_show(marker)} does nothing: {cause}")
    for marker in level.markers:
        if not pack.covers(zone, marker.x, marker.z):
            yield Problem((*path, "level"), f"{_show(marker)} is outside the level")
    for spawner, declared in zone.spawners.items():
        if declared.at and declared.at is not pack.running(name).spawners[spawner].at:
            message = f"is not used, since the level's node `spawner_{spawner}` gives the place"
            yield Problem((*path, "spawners", spawner, "at"), message)


def _show(marker: Marker) -> str:
    node = f"{marker.kind}_{marker.name}".rstrip("_")
    return f"the node `{node}` at ({marker.x:g}, {marker.y:g}, {marker.z:g})"


def _agent(path: Path, zone: ZoneDef, level: LevelInfo) -> Problems:
    for field in ("step_height", "max_slope"):
        own, baked = getattr(zone, field), getattr(level.agent, field)
        if own < baked:
            message = (
                f"is {own:g}, but the level was baked for {baked:g}, "
                "so monsters will walk where players can't"
            )
            yield Problem((*path, field), message)


def _weather(pack: Pack, name: str) -> Problems:
    for at, weather in changing_weathers(pack, pack.zones[name]):
        message = f"the `change` of {weather!r} does nothing here: a level has no tiles"
        yield Problem(("zones", name, *at), message)


def _terrain_steps(parts: Parts, zones: list[str]) -> Problems:
    """Those that a level's own triggers and monsters run. Any, if no zone of the pack has a map."""
    homes: dict[Path, str] = {}
    pack = parts.pack
    for name in zones:
        zone = pack.running(name)
        homes |= {("areas", trigger.area): name for trigger in zone.triggers}
        for member in {member for each in zone.spawners.values() for member in each.members}:
            homes["archetypes", member] = name
            homes |= {("skills", skill): name for skill in pack.archetypes[member].skills}
    anywhere = None if any(zone.map for zone in pack.zones.values()) else zones[0]
    for path, _, steps in parts.step_lists:
        for index, step in enumerate(steps):
            if step.do == "terrain" and (home := homes.get(path[:2], anywhere)):
                message = f"does nothing in zone {home!r}: a level has no tiles"
                yield Problem((*path, index), message)
