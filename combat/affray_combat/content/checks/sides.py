"""Teams that contradict each other, and safe areas that could never work."""

from affray_combat.content.checks.walk import Parts
from affray_combat.content.checks.zones import outside
from affray_combat.content.problems import Path, Problem, Problems, suggest
from affray_combat.content.teams import MAX_TEAMS


def check(parts: Parts) -> Problems:
    pack = parts.pack
    if len(pack.teams) > MAX_TEAMS:
        yield Problem(("teams",), f"has {len(pack.teams)} teams; the most is {MAX_TEAMS}")
    hostile = {(name, other) for name, team in pack.teams.items() for other in team.hostile_to}
    for name, team in pack.teams.items():
        if name in team.hostile_to:
            at = ("teams", name, "hostile_to", team.hostile_to.index(name))
            yield Problem(at, "a team can't be its own enemy; see a zone's `free_for_all`")
        for index, other in enumerate(team.friendly_to):
            for one, two in ((name, other), (other, name)) if other != name else ():
                if (one, two) in hostile:
                    message = f"{one!r} is `hostile_to` {two!r}, so they can't be friendly too"
                    yield Problem(("teams", name, "friendly_to", index), message)
    for name, zone in pack.zones.items():
        for field in ("safe", "safe_areas"):
            if getattr(zone, field) and pack.format == 1:
                yield Problem(("zones", name, field), "needs `format: 2`, which has the tag `safe`")
        for index, area in enumerate(zone.safe_areas):
            if not pack.covers(zone, area.x, area.z):
                yield Problem(("zones", name, "safe_areas", index), outside(pack, zone))


def warnings(parts: Parts) -> Problems:
    """A team need not be declared, so only one that looks like a misspelling is mentioned."""
    pack = parts.pack
    used: list[tuple[Path, str | None]] = [
        (("archetypes", name, "team"), each.team) for name, each in pack.archetypes.items()
    ]
    for name, zone in pack.zones.items():
        used.append((("zones", name, "player_team"), zone.player_team))
        used += [(("zones", name, "spawners", k, "team"), v.team) for k, v in zone.spawners.items()]
    for path, team in used:
        if team and team not in pack.teams and (advice := suggest(team, pack.teams)):
            yield Problem(path, f"{team!r} is not under `teams`, so it is everyone's enemy{advice}")
