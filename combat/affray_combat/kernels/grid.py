"""A uniform grid over the zone, rebuilt by a counting sort.

Cells are stored row by row, so the entities of a run of cells in one row are one slice of `spots`.
"""

import math
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from affray_combat.kernels.columns import Bodies, Ints
from affray_combat.kernels.compile import kernel, natural

SMALLEST_CELL: Final = 4.0
MAX_CELLS_PER_SIDE: Final = 256

SPOT: Final = np.dtype([("x", "f8"), ("z", "f8"), ("team", "i8"), ("slot", "u4")], align=True)
"""A body as it was at the rebuild. Most that a search passes need no look at the columns."""

Block = tuple[int, int, int, int]
"""The first row, the row after the last, and likewise the columns."""


class Grid(NamedTuple):
    """Cell `c` holds `spots[starts[c]:starts[c + 1]]`. `cells` has each slot's cell."""

    cell: float
    columns: int
    rows: int
    starts: NDArray[np.uint32]
    spots: NDArray[Any]
    cells: Ints


def empty_grid(width: float, depth: float, capacity: int) -> Grid:
    cell = max(SMALLEST_CELL, math.sqrt(width * depth) / MAX_CELLS_PER_SIDE)
    columns, rows = int(width / cell) + 1, int(depth / cell) + 1
    starts = np.zeros(columns * rows + 1, np.uint32)
    return Grid(cell, columns, rows, starts, np.zeros(capacity, SPOT), np.zeros(capacity, np.int32))


@kernel
def cell_along(position: float, cell: float, cells: int) -> int:
    """The row or column of a coordinate, clamped to the grid."""
    return int(min(max(position / cell, 0.0), cells - 1.0))


@kernel
def cells_over(grid: Grid, west: float, south: float, east: float, north: float) -> Block:
    """The cells that a rectangle touches."""
    return (
        cell_along(south, grid.cell, grid.rows),
        cell_along(north, grid.cell, grid.rows) + 1,
        cell_along(west, grid.cell, grid.columns),
        cell_along(east, grid.cell, grid.columns) + 1,
    )


@kernel
def spots_in(grid: Grid, block: Block, row: int) -> range:
    """The indexes into `spots` of one row of a block."""
    base = row * grid.columns
    return range(grid.starts[natural(base + block[2])], grid.starts[natural(base + block[3])])


@kernel
def rebuild(grid: Grid, bodies: Bodies, count: int) -> float:
    """Sort the entities into cells. Writes `grid`, and returns the largest body's radius."""
    starts, cell, cells = grid.starts, grid.cell, grid.cells
    starts[:] = 0
    largest = 0.0
    for slot in range(count):
        if bodies.id[slot]:
            row = cell_along(bodies.z[slot], cell, grid.rows)
            cells[slot] = row * grid.columns + cell_along(bodies.x[slot], cell, grid.columns)
            starts[cells[slot]] += 1
            largest = max(largest, bodies.radius[slot])
    for index in range(1, len(starts)):
        starts[index] += starts[index - 1]
    for slot in range(count - 1, -1, -1):
        if bodies.id[slot]:
            starts[cells[slot]] -= 1
            spot = grid.spots[starts[cells[slot]]]
            spot["x"], spot["z"], spot["team"] = bodies.x[slot], bodies.z[slot], bodies.team[slot]
            spot["slot"] = slot
    return largest
