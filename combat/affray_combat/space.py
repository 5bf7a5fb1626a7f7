"""Area queries over the grid, for hit tests and for the AOI service."""

import math

import numpy as np

from affray_combat.content.shapes import Shape
from affray_combat.content.zones import ZoneDef
from affray_combat.kernels import overlap
from affray_combat.kernels.columns import Bodies, Trails
from affray_combat.kernels.compile import direct
from affray_combat.kernels.grid import Grid, empty_grid, rebuild
from affray_combat.kernels.overlap import Region, Side
from affray_combat.kernels.trails import search_past

EVERYTHING: Side = (overlap.EVERYTHING, 0, 0)

_search, _rebuild = direct(overlap.search), direct(rebuild)


def heading(yaw: float) -> tuple[float, float]:
    """The unit vector (x, z) of a yaw. Rounded, so that one along a wall doesn't lean into it."""
    radians = math.radians(yaw)
    return round(math.sin(radians) * 1e14) / 1e14, round(math.cos(radians) * 1e14) / 1e14


def wrap_yaw(yaw: float) -> float:
    """The same facing, from 0 up to 360."""
    return yaw % 360 % 360  # A tiny negative yaw rounds to 360 the first time.


def bearing(start: tuple[float, float], end: tuple[float, float], otherwise: float) -> float:
    """The yaw from one point to another, or `otherwise` if they are the same."""
    if start == end:
        return otherwise
    return wrap_yaw(math.degrees(math.atan2(end[0] - start[0], end[1] - start[1])))


def place(shape: Shape, x: float, z: float, yaw: float) -> Region:
    """A content shape, put at a point and turned to a facing."""
    if shape.offset:
        east, north = heading(yaw)
        x, z = x + east * shape.offset, z + north * shape.offset
    if shape.kind == "sector":
        return overlap.SECTOR, x, z, yaw, shape.radius, shape.angle, shape.edge
    if shape.kind == "box":
        return overlap.BOX, x, z, yaw, shape.length, shape.width, shape.edge
    return overlap.CIRCLE, x, z, yaw, shape.radius, 0.0, shape.edge


class Space:
    """The grid, rebuilt when it is first needed after something moved."""

    def __init__(self, bodies: Bodies, zone: ZoneDef) -> None:
        capacity = len(bodies.id)
        self._bodies = bodies
        self._grid = empty_grid(zone.width, zone.depth, capacity)
        self._found = np.zeros(capacity, np.int32)
        self._distances = np.zeros(capacity, np.float64)
        self._count = 0
        self._stale = False
        self._strays: dict[int, tuple[float, float]] = {}
        self._slack = 0.0
        self.largest_radius = 0.0

    def moved(self, slot_count: int) -> None:
        """Call after any body has appeared, moved, or changed its size or team."""
        self._count = slot_count
        self._stale = True

    def nudged(self, entity: int, start: tuple[float, float], end: tuple[float, float]) -> None:
        """One body has moved. After a short way, searching wider costs less than a rebuild."""
        self._slack = max(self._slack, math.dist(self._strays.setdefault(entity, start), end))
        self._stale |= self._slack > 2 * self._grid.cell

    @property
    def grid(self) -> Grid:
        if self._stale or self._slack:
            self._strays, self._slack = {}, 0.0
            self.largest_radius = _rebuild(self._grid, self._bodies, self._count)
            self._stale = False
        return self._grid

    def find(self, region: Region, side: Side = EVERYTHING) -> list[int]:
        """The entities that `region` covers, nearest first."""
        grid, out = self.grid if self._stale else self._grid, (self._found, self._distances)
        margin = self._slack + (self.largest_radius if region[6] else 0)
        return self._sorted(_search(grid, self._bodies, margin, region, side, *out))

    def find_past(
        self, trails: Trails, time_ms: int, tick_ms: int, region: Region, side: Side
    ) -> list[int]:
        """Like `find`, with the bodies where they were at `time_ms`."""
        past, out = (self._count, time_ms, tick_ms), (self._found, self._distances)
        return self._sorted(search_past(trails, self._bodies, *past, region, side, *out))

    def _sorted(self, count: int) -> list[int]:
        found, distances = self._found, self._distances
        entities: list[int] = found[:count].tolist()
        if count < 2:
            return entities
        return [pair[1] for pair in sorted(zip(distances[:count].tolist(), entities, strict=True))]

    def nearest(
        self, x: float, z: float, count: int, radius: float, side: Side = EVERYTHING
    ) -> list[int]:
        """Up to `count` entities within `radius`, nearest first."""
        reach = self._grid.cell
        while True:
            reach = min(reach, radius)
            found = self.find((overlap.CIRCLE, x, z, 0.0, reach, 0.0, False), side)
            if len(found) >= count or reach == radius:
                return found[:count]
            reach *= 4
