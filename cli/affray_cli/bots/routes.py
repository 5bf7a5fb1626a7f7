"""Sight and ways round walls, worked out from the map that a client was sent."""

import heapq
import math

from affray.client.tiles import Tiles

Point = tuple[float, float]
_Cell = tuple[int, int]

MAX_SEARCHED_TILES = 2000
"""A longer search ends with the way to the nearest tile that it found."""
_LOOK_AHEAD_TILES = 6
_LOOK_AROUND_TILES = 12
_STRIDE = 0.4


def is_clear(tiles: Tiles | None, start: Point, end: Point, radius: float = 0) -> bool:
    """Whether a line, and its two edges `radius` to each side, cross no wall."""
    length = math.dist(start, end)
    if tiles is None or not length:
        return True
    east, north = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    steps = math.ceil(length / _STRIDE)
    for aside in (0, -radius, radius) if radius else (0,):
        x, z = start[0] + north * aside, start[1] - east * aside
        for step in range(1, steps + 1):
            along = length * step / steps
            tile = tiles.at(x + east * along, z + north * along)
            if tile is None or tile.wall_height:
                return False
    return True


def next_turn(tiles: Tiles | None, start: Point, goal: Point, radius: float) -> Point:
    """The point to walk straight at, on the quickest way to `goal` or as near as one leads."""
    if tiles is None or is_clear(tiles, start, goal, radius):
        return goal
    way = [_centre(tiles, cell) for cell in _search(tiles, start, goal)[:_LOOK_AHEAD_TILES]]
    reachable = (point for point in reversed(way) if is_clear(tiles, start, point, radius))
    return next(reachable, way[0] if way else goal)


def nearest(tiles: Tiles, start: Point, kind: str) -> Point | None:
    """The centre of the nearest tile of a kind that is in sight and not far away."""
    (column, row), span = _cell(tiles, start), range(-_LOOK_AROUND_TILES, _LOOK_AROUND_TILES + 1)
    around = (_centre(tiles, (column + east, row + north)) for east in span for north in span)
    places = [place for place in around if (tile := tiles.at(*place)) and tile.id == kind]
    places.sort(key=lambda place: math.dist(start, place))
    return next((place for place in places if is_clear(tiles, start, place)), None)


def _cell(tiles: Tiles, point: Point) -> _Cell:
    return int(point[0] / tiles.tile_size), int(point[1] / tiles.tile_size)


def _centre(tiles: Tiles, cell: _Cell) -> Point:
    return (cell[0] + 0.5) * tiles.tile_size, (cell[1] + 0.5) * tiles.tile_size


def _search(tiles: Tiles, start: Point, goal: Point) -> list[_Cell]:
    """A*, without diagonals: `next_turn` cuts the corners. The start is left out."""
    first, last = _cell(tiles, start), _cell(tiles, goal)
    costs = {first: 0.0}
    came_from: dict[_Cell, _Cell] = {}
    frontier = [(0.0, first)]
    while frontier and last not in costs and len(costs) < MAX_SEARCHED_TILES:
        _, cell = heapq.heappop(frontier)
        for east, north in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            beside = cell[0] + east, cell[1] + north
            tile = tiles.at(*_centre(tiles, beside))
            if tile is None or tile.wall_height:
                continue
            cost = costs[cell] + 1 / tile.speed
            if cost < costs.get(beside, math.inf):
                costs[beside], came_from[beside] = cost, cell
                heapq.heappush(frontier, (cost + math.dist(beside, last), beside))
    cell, way = min(costs, key=lambda found: math.dist(found, last)), []
    while cell != first:
        way.append(cell)
        cell = came_from[cell]
    return way[::-1]
