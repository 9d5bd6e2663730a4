"""Mazeway and its peers, behind one interface.

Each starts from an array in the form that suits it best, which is made off the clock. `build` does
whatever can be kept between queries, and gives the function that answers one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import dijkstra3d
import networkx
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from skimage.graph import MCP

import mazeway

Array = NDArray[Any]
Cell = tuple[int, int]
# A route's cells, or the field from the first cell.
Ask = Callable[[Cell, Cell], Any]


@dataclass(frozen=True)
class Contestant:
    name: str
    # From whole costs, with 0 for a wall.
    convert: Callable[[Array], Array]
    build: Callable[[Array], Ask]
    # A slow one gets only one query in so many.
    stride: int = 1


def floats(costs: Array) -> Array:
    return np.where(costs, costs, np.inf).astype(np.float32)


def octets(costs: Array) -> Array:
    return costs.astype(np.uint8)


def flags_or_floats(costs: Array) -> Array:
    return costs > 0 if costs.max() == 1 else floats(costs)


def maze_of(array: Array) -> mazeway.Maze:
    return mazeway.Maze(open=array) if array.dtype.kind == "b" else mazeway.Maze(costs=array)


def mazeway_routes(array: Array) -> Ask:
    maze = maze_of(array)
    return lambda start, goal: (route := maze.shortest(start, goal)) and route.cells


def pyastar2d_routes(array: Array) -> Ask:
    return lambda start, goal: pyastar2d.astar_path(array, start, goal)


def tcod_routes(array: Array) -> Ask:
    finder = tcod.path.AStar(array, diagonal=0)
    return lambda start, goal: np.array([start, *finder.get_path(*start, *goal)])


def scikit_image_routes(array: Array) -> Ask:
    finder = MCP(array, fully_connected=False)

    def ask(start: Cell, goal: Cell) -> Array:
        finder.find_costs([start], [goal])
        return np.array(finder.traceback(goal))

    return ask


def networkx_routes(array: Array) -> Ask:
    graph, costs = networkx.Graph(), array.tolist()
    for step, is_joined in [
        ((0, 1), array[:, :-1] * array[:, 1:]),
        ((1, 0), array[:-1] * array[1:]),
    ]:
        cells = np.argwhere(is_joined)
        graph.add_edges_from(
            zip(map(tuple, cells.tolist()), map(tuple, (cells + step).tolist()), strict=True)
        )
    if array.max() == 1:
        return lambda start, goal: np.array(networkx.shortest_path(graph, start, goal))
    return lambda start, goal: np.array(
        networkx.astar_path(
            graph,
            start,
            goal,
            lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]),
            lambda _, cell, __: costs[cell[0]][cell[1]],
        )
    )


def pathfinding_routes(array: Array) -> Ask:
    grid, finder = Grid(matrix=array.tolist()), AStarFinder()

    def ask(start: Cell, goal: Cell) -> Array:
        nodes, _ = finder.find_path(grid.node(*start[::-1]), grid.node(*goal[::-1]), grid)
        return np.array([(node.y, node.x) for node in nodes])

    return ask


def mazeway_fields(array: Array) -> Ask:
    maze = maze_of(array)
    return lambda start, _: maze.distances(start)


def dijkstra3d_fields(array: Array) -> Ask:
    # The transpose is in the column order that it works in, so it need not copy.
    return lambda start, _: dijkstra3d.distance_field(array.T, start[::-1], connectivity=4).T


def tcod_fields(array: Array) -> Ask:
    def ask(start: Cell, _: Cell) -> Array:
        field: Array = tcod.path.maxarray(array.shape)
        field[start] = 0
        tcod.path.dijkstra2d(field, array, 1, None, out=field)
        return field

    return ask


def scikit_image_fields(array: Array) -> Ask:
    finder = MCP(array, fully_connected=False)
    return lambda start, _: finder.find_costs([start])[0] - array[start]


ROUTES = [
    Contestant("Mazeway", flags_or_floats, mazeway_routes),
    Contestant("pyastar2d", floats, pyastar2d_routes),
    Contestant("tcod", octets, tcod_routes, 4),
    Contestant("scikit-image", floats, scikit_image_routes, 8),
    Contestant("NetworkX", octets, networkx_routes, 40),
    Contestant("python-pathfinding", octets, pathfinding_routes, 40),
]
FIELDS = [
    Contestant("Mazeway", flags_or_floats, mazeway_fields),
    Contestant("dijkstra3d", floats, dijkstra3d_fields),
    Contestant("tcod", octets, tcod_fields, 4),
    Contestant("scikit-image", floats, scikit_image_fields, 4),
]
