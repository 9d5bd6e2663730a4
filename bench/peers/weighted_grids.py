"""Routes by pyastar2d, and distance fields by dijkstra3d.

Usage: weighted_grids.py routes|fields MOST < JOB. The job and the report are those of
src/routes.rs. Open cells cost from 1 to MOST, by the formula of benches/terrain.rs. An answer is
the cost of a route, or the sum of a field, and is added up off the clock.
"""

import sys
import time

import dijkstra3d
import numpy as np
import pyastar2d
from numpy.typing import NDArray

Costs = NDArray[np.float32]
Cell = tuple[int, int]


def costs_of(is_open: NDArray[np.uint8], most: int) -> Costs:
    mixed = np.arange(is_open.size, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
    costs = 1 + (mixed >> np.uint64(32)) % np.uint64(most)
    return np.where(is_open, costs.reshape(is_open.shape), np.inf).astype(np.float32)


def route(costs: Costs, start: Cell, goal: Cell) -> tuple[float, int]:
    began = time.perf_counter()
    cells = pyastar2d.astar_path(costs, start, goal, allow_diagonal=False)
    seconds = time.perf_counter() - began
    return seconds, -1 if cells is None else int(costs[cells[1:, 0], cells[1:, 1]].sum())


def field(costs: Costs, start: Cell, _: Cell) -> tuple[float, int]:
    # The transpose is in the column order that dijkstra3d works in, so it need not copy.
    began = time.perf_counter()
    distances = dijkstra3d.distance_field(costs.T, start[::-1], connectivity=4)
    seconds = time.perf_counter() - began
    return seconds, int(distances[np.isfinite(distances)].sum(dtype=np.float64))


def main() -> None:
    answer, most = {"routes": route, "fields": field}[sys.argv[1]], int(sys.argv[2])
    read = sys.stdin.buffer.read
    while header := read(12):
        rows, cols, count = np.frombuffer(header, np.uint32).tolist()
        ends = np.frombuffer(read(16 * count), np.uint32).reshape(count, 4).tolist()
        costs = costs_of(np.frombuffer(read(rows * cols), np.uint8).reshape(rows, cols), most)
        results = [answer(costs, (a, b), (c, d)) for a, b, c, d in ends]
        print(0, sum(seconds for seconds, _ in results), *(total for _, total in results))


if __name__ == "__main__":
    main()
