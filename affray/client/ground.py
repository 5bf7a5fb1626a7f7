"""Bodies against the zone's walls and edges: the twin of the server's movement kernels."""

import math

from affray.client.smoothing import Vector
from affray.client.tiles import Tiles
from affray.protocol.events import MotionStarted
from affray.protocol.messages import ZoneInfo

SKIN = 0.001


def slide(
    zone: ZoneInfo,
    tiles: Tiles | None,
    x: float,
    z: float,
    dx: float,
    dz: float,
    radius: float,
    slack: float = 0,
) -> tuple[float, float]:
    """Where a body ends up: along x and then along z, sliding on walls, inside the zone.

    `slack` makes the body that much narrower on each side.
    """
    end_x, end_z = min(max(x + dx, 0.0), zone.width), min(max(z + dz, 0.0), zone.depth)
    if tiles is None:
        return end_x, end_z
    half = min(max(radius, 0.1), 0.45 * tiles.tile_size) - slack
    end_x = _slide_along(tiles, x, z, end_x, half, on_x=True)
    return end_x, _slide_along(tiles, z, end_x, end_z, half, on_x=False)


def _slide_along(
    tiles: Tiles, along: float, across: float, end: float, half: float, *, on_x: bool
) -> float:
    size, sign = tiles.tile_size, 1 if end > along else -1
    first, last = math.floor((along + sign * half) / size), math.floor((end + sign * half) / size)
    sides = range(math.floor((across - half) / size), math.floor((across + half) / size) + 1)
    for line in range(first + sign, last + sign, sign):
        for side in sides:
            if (tiles.wall_height(line, side) if on_x else tiles.wall_height(side, line)) > 0:
                return (line if sign > 0 else line + 1) * size - sign * (half + SKIN)
    return end


class Motion:
    """A dash or a throw. Set `ends_at_ms` to stop it early."""

    __slots__ = ("_path", "ends_at_ms", "starts_at_ms")

    def __init__(self, path: MotionStarted) -> None:
        self._path = path
        self.starts_at_ms = path.time_ms
        self.ends_at_ms = path.time_ms + path.duration_ms

    def at(self, time_ms: float) -> Vector:
        path, share = self._path, self._share(time_ms)
        curve = path.curve or (0, 1)
        along = share * (len(curve) - 1)
        index = min(int(along), len(curve) - 2)
        covered = curve[index] + (curve[index + 1] - curve[index]) * (along - index)
        gone, yaw = min(covered * path.distance, path.reach), math.radians(path.yaw)
        return path.x + math.sin(yaw) * gone, self.height(time_ms), path.z + math.cos(yaw) * gone

    def height(self, time_ms: float) -> float:
        share = self._share(time_ms)
        return 4 * self._path.height * share * (1 - share) if time_ms < self.ends_at_ms else 0.0

    def _share(self, time_ms: float) -> float:
        elapsed_ms = max(min(time_ms, self.ends_at_ms) - self.starts_at_ms, 0)
        return elapsed_ms / self._path.duration_ms if self._path.duration_ms else 1.0
