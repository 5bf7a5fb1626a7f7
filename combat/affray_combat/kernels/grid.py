"""A uniform grid over the zone, rebuilt by a counting sort.

Cells are stored row by row, so the entities of a run of cells in one row are one slice of `slots`.
"""

import math
from typing import Final, NamedTuple

import numpy as np

from affray_combat.kernels.columns import Bodies, Ints
from affray_combat.kernels.compile import kernel

SMALLEST_CELL: Final = 4.0
MAX_CELLS_PER_SIDE: Final = 256


class Grid(NamedTuple):
    """Cell `c` holds `slots[starts[c]:starts[c + 1]]`. `cells` has each slot's cell."""

    cell: float
    columns: int
    rows: int
    starts: Ints
    slots: Ints
    cells: Ints


def empty_grid(width: float, depth: float, capacity: int) -> Grid:
    cell = max(SMALLEST_CELL, math.sqrt(width * depth) / MAX_CELLS_PER_SIDE)
    columns, rows = int(width / cell) + 1, int(depth / cell) + 1
    starts = np.zeros(columns * rows + 1, np.int32)
    return Grid(
        cell, columns, rows, starts, np.zeros(capacity, np.int32), np.zeros(capacity, np.int32)
    )


@kernel
def cell_along(position: float, cell: float, cells: int) -> int:
    """The row or column of a coordinate, clamped to the grid."""
    return int(min(max(position / cell, 0.0), cells - 1.0))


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
            grid.slots[starts[cells[slot]]] = slot
    return largest
