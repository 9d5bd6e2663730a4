"""The total count of routes, by Graphillion on one thread.

Usage: graphillion_count.py QUESTION ORDER SECONDS < MAZE. The maze's first line is its columns,
start and goal, and each other line the two cells of a passage; cells are numbered in reading order.
QUESTION is `routes`, `covering` for those through every cell, or `tours` for such cycles. ORDER is
how the edges are ordered: `rows`, `columns`, or Graphillion's own `bfs` or `greedy`.

Prints the count and the CPU seconds of counting. Cells that no route can use are dropped first, off
the clock. A bad order can fill any memory, so the process dies at the time limit or at 8 GiB.
"""

import os
import resource
import signal
import sys
import time

import networkx as nx

MEMORY = 8 << 30


def usable_edges(edges: list[tuple[int, int]], start: int, goal: int) -> list[tuple[int, int]]:
    outside = -1
    maze = nx.Graph([*edges, (goal, outside), (outside, start)])
    block = next(cells for cells in nx.biconnected_components(maze) if outside in cells)
    return [edge for edge in edges if block.issuperset(edge)]


def main() -> None:
    question, order, seconds = sys.argv[1], sys.argv[2], float(sys.argv[3])
    (columns, start, goal), *pairs = ([int(word) for word in line.split()] for line in sys.stdin)
    edges = sorted((a, b) for a, b in pairs)
    if question == "routes":
        edges = usable_edges(edges, start, goal)
    if order == "columns":
        edges.sort(key=lambda edge: edge[0] % columns)

    # OpenMP reads this when the library is loaded.
    os.environ["OMP_NUM_THREADS"] = "1"
    from graphillion import GraphSet

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.setitimer(signal.ITIMER_PROF, seconds)
    began = time.process_time()
    traversal = "as-is" if order in ("rows", "columns") else order
    GraphSet.set_universe(edges, traversal=traversal, source=start)
    if question == "tours":
        count = GraphSet.cycles(is_hamilton=True).len()
    else:
        count = GraphSet.paths(start, goal, is_hamilton=question == "covering").len()
    spent = time.process_time() - began
    signal.setitimer(signal.ITIMER_PROF, 0)
    print(count, spent)


if __name__ == "__main__":
    main()
