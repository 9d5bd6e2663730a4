"""Slow and plain answers, which share nothing with the package."""

import heapq
import math
import random
from fractions import Fraction

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
SLANTS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


def seeded_maze(seed, side, wall_share=0.2):
    """Rows of booleans that are True for an open cell, those cells, and the generator."""
    rng = random.Random(seed)
    rows, cols = rng.randint(1, side), rng.randint(2, side)
    table = [[rng.random() > wall_share for _ in range(cols)] for _ in range(rows)]
    table[0][0] = True
    return table, [(r, c) for r in range(rows) for c in range(cols) if table[r][c]], rng


def routes(cells, start, goal, via=(), visit=(), cover=False, loop=False):
    """Every route, as a tuple of cells."""

    def walks(walk):
        yield walk
        for down, right in STEPS.values():
            cell = walk[-1][0] + down, walk[-1][1] + right
            if cell in cells and cell not in walk:
                yield from walks((*walk, cell))

    def obeys(walk):
        if not all(tuple(cell[:2]) in walk for cell in [*via, *visit, *(cells if cover else ())]):
            return False
        places = [walk.index(cell[:2]) for cell in via]
        pins = all(cell[2:] in ((), (place,)) for cell, place in zip(via, places, strict=True))
        return pins and places == sorted(places)

    found = []
    for first in cells if start == "any" else [start]:
        for walk in filter(obeys, walks((first,))):
            if loop and len(walk) >= 4 and math.dist(walk[-1], first) == 1:
                found.append((*walk, first))
            elif not loop and goal in ("any", walk[-1]):
                found.append(walk)
    return found


def least_costs(costs, start, diagonals=None, diagonal_cost=None, turn_cost=0):
    """The least cost of each cell within reach. `costs` has one for each open cell."""
    factor = math.sqrt(2) if diagonal_cost is None else Fraction(str(diagonal_cost))
    sides_needed = {"clear": 2, "corner": 1, "always": 0}.get(diagonals, 3)
    heap, seen, least = [(0, start, (0, 0))], set(), {}
    while heap:
        total, (row, col), came = heapq.heappop(heap)
        if (row, col, came) in seen:
            continue
        seen.add((row, col, came))
        least.setdefault((row, col), total)
        for down, right in [*STEPS.values(), *SLANTS]:
            cell, is_slant = (row + down, col + right), (down, right) in SLANTS
            sides = ((row + down, col) in costs) + ((row, col + right) in costs)
            if cell in costs and (not is_slant or sides >= sides_needed):
                turn = Fraction(str(turn_cost)) if came not in ((0, 0), (down, right)) else 0
                step = Fraction(str(costs[cell])) * (factor if is_slant else 1)
                heapq.heappush(heap, (total + step + turn, cell, (down, right)))
    return least
