"""How close a projectile came to each body. Whom it hit is what the rules' impacts say."""

import math

from affray_combat.columns.entities import SLOT_MASK
from affray_combat.columns.projectiles import PIERCED
from affray_combat.core.state import State
from affray_combat.explain.entries import Near
from affray_combat.explain.reach import NEAR_M, why_passed_over
from affray_combat.explain.words import name_of
from affray_combat.space import overlap


class Path:
    """One projectile, from when it is launched. `aimed_at` is listed however far off it is."""

    def __init__(self, world: State, serial: int, aimed_at: int) -> None:
        self._world = world
        self._serial = serial
        self._aimed_at = aimed_at
        projectiles, row = world.projectiles, world.projectile_count - 1
        self._side = (
            projectiles.who.item(row),
            projectiles.owner.item(row),
            projectiles.team.item(row),
        )
        self._radius: float = projectiles.radius.item(row)
        self._position: list[float] = projectiles.position[row].tolist()
        self._closest: dict[int, tuple[float, Near]] = {}
        self._struck: set[int] = set()

    def flown(self) -> None:
        """Call it when projectiles have moved, before their impacts change anything."""
        world, start, projectiles = self._world, self._position, self._world.projectiles
        rows = (projectiles.id[: world.projectile_count] == self._serial).nonzero()[0]
        if len(rows):
            self._position = projectiles.position[rows[0]].tolist()
        for serial, outcome, victim, _, position, _ in world.impacts:
            if serial == self._serial:
                self._struck.add(victim)
                if outcome != PIERCED:
                    self._position = position
        end = self._position
        reach = math.dist(start, end) + self._radius + NEAR_M
        around = world.space.find((overlap.CIRCLE, end[0], end[2], 0.0, reach, 0.0, True))
        for entity in {*around, self._aimed_at} - {self._side[1]}:
            if world.exists(entity):
                self._measure(entity, start, end)

    def near(self) -> list[Near]:
        """Those that it struck, and then its target, then the rest: the closest living first."""
        found = []
        for entity, (gap, near) in self._closest.items():
            if entity in self._struck:
                near.why_not = []
            if gap <= NEAR_M or entity == self._aimed_at:
                rank = (bool(near.why_not), entity != self._aimed_at, "dead" in near.why_not)
                found.append((rank, gap, entity, near))
        return [each[-1] for each in sorted(found)]

    def _measure(self, entity: int, start: list[float], end: list[float]) -> None:
        world, bodies, slot = self._world, self._world.bodies, entity & SLOT_MASK
        x, z = world.position(entity)
        east, north = end[0] - start[0], end[2] - start[2]
        along = (x - start[0]) * east + (z - start[2]) * north
        share = min(max(along / (east * east + north * north or 1), 0), 1)
        at = [first + (last - first) * share for first, last in zip(start, end, strict=True)]
        aside = max(math.dist((x, z), at[::2]) - bodies.radius.item(slot) - self._radius, 0.0)
        feet = bodies.y.item(slot) - self._radius
        head = feet + bodies.height.item(slot) + 2 * self._radius
        above = max(at[1] - head, 0.0) + min(at[1] - feet, 0.0)
        gap = math.hypot(aside, above)
        if entity in self._closest and self._closest[entity][0] <= gap:
            return
        near = Near(entity, name_of(world, entity), x, z, aside, [], above=above)
        self._closest[entity] = gap, near
        if not world.is_alive(entity):
            near.why_not.append("dead")
        else:
            near.why_not += why_passed_over(world, self._side, entity)
        # From a little way back, since nothing is in sight of a wall's very face.
        back = 0.01 / (math.hypot(east, north) or 1)
        if not world.ground.in_sight(
            (at[0] - east * back, min(at[1], world.feet(entity)[1]), at[2] - north * back),
            world.feet(entity),
        ):
            near.why_not.append("wall")
        if above:
            near.why_not.append("height")
        if aside or not near.why_not:
            near.why_not.append("distance")
