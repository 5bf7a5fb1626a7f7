"""What kernels need to know of each archetype in use, as tables. All of it follows from content."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from affray_combat.content.maps import TileDef
from affray_combat.kernels.columns import allocate
from affray_combat.kernels.footing import Grips
from affray_combat.kernels.minds import Breeds, Calls, Watch
from affray_combat.kernels.paths import MAX_NODES, Search
from affray_combat.kernels.shots import Impacts, Legs

if TYPE_CHECKING:
    from affray_combat.state import State

_SMALLEST_WATCH_CELL = 4.0


class Tables:
    """Make it again when the content, the kinds in use or the size of the columns change."""

    def __init__(self, world: State) -> None:
        self.tiles = tiles = list(world.pack.all_tiles.values())
        shape = (max(len(world.kinds), 1), len(tiles))
        self.breeds = allocate(Breeds, shape[0])
        self.grips = Grips(np.ones(shape), np.zeros(shape, np.bool_))
        self.has_minds = False
        for index, kind in enumerate(world.kinds):
            if kind.version not in world.packs:
                continue  # Nothing is of this kind any more.
            archetype = world.packs[kind.version].archetypes[kind.archetype]
            names = (kind.archetype, *archetype.tags)
            self.grips.speed[index] = [speed_on(tile, names) for tile in tiles]
            self.grips.affected[index] = [
                bool(tile.effects) and not set(names) & set(tile.spares) for tile in tiles
            ]
            if archetype.behaviour:
                self.has_minds = True
                for field, column in self.breeds._asdict().items():
                    value = getattr(archetype.behaviour, field)
                    column[index] = bool(value) if field == "contact" else value
        self.has_footing = bool(self.grips.affected.any()) and world.zone.map is not None

        ground, capacity = world.ground, len(world.bodies.id)
        cell = max(_SMALLEST_WATCH_CELL, max(ground.width, ground.depth) / 256)
        columns, rows = int(ground.width / cell) + 1, int(ground.depth / cell) + 1
        self.watch = Watch(cell, columns, rows, np.zeros(columns * rows, np.bool_))
        heap = np.zeros(8 * MAX_NODES + 1, np.int64)
        self.search = allocate(Search, len(ground.tiles))._replace(heap=heap)
        self.calls = allocate(Calls, capacity)
        self.found = np.zeros(max(capacity, len(ground.tiles)), np.int32)
        self._flying = allocate(Legs, 0), allocate(Impacts, 0)

    def room_to_fly(self, rows: int) -> tuple[Legs, Impacts]:
        """Scratch with at least this many rows, which holds what the last tick left in it."""
        if rows > len(self._flying[1].id):
            self._flying = allocate(Legs, 2 * rows), allocate(Impacts, 2 * rows)
        return self._flying


def speed_on(tile: TileDef, names: tuple[str, ...]) -> float:
    """The best of the speeds that a tile gives to these names, or else its usual one."""
    return max((tile.speeds[name] for name in names if name in tile.speeds), default=tile.speed)
