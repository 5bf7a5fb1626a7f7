"""A small walled zone, and a class that knows whatever skills a test defines."""

from tests.support.fight import Fight


def tile_map(walls, size=40):
    """A square map of 1 m tiles, with a mark at each (x, z) of `walls`."""
    lines = ("".join(walls.get((x, z), ".") for x in range(size)) for z in reversed(range(size)))
    return {"rows": "\n".join(lines), "legend": {"-": "fence"}}


WALLS = {(20, z): "#" if z < 30 else "-" for z in range(10, 40)}
"""From x = 20 to 21: a wall from z = 10 to 30, and then a fence 1.5 high."""


def yard(kind=Fight, zone=None, **sections):
    """A fight in which `hero` knows every skill given. A list stands for a skill's steps."""
    skills = {
        name: {"steps": skill} if isinstance(skill, list) else skill
        for name, skill in sections.pop("skills", {}).items()
    }
    hero = {"attributes": {"max_health": 1000, "move_speed": 5}, "skills": list(skills)}
    fight = kind(
        zone="yard",
        zones={"yard": {"width": 40, "depth": 40, "map": tile_map(WALLS)} | (zone or {})},
        tiles={"fence": {"wall_height": 1.5}},
        archetypes={"hero": hero} | sections.pop("archetypes", {}),
        skills=skills,
        **sections,
    )
    fight.hero = lambda x, z, yaw=0, **profile: fight.join(x, z, yaw, "hero", **profile)
    return fight


def at(fight, entity):
    return fight.world.position(entity)


def lost(fight, *entities):
    """The health that each has lost."""
    return [fight[each].attributes["max_health"] - fight[each].health for each in entities]
