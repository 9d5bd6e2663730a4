"""The Python package beside its peers, as Markdown tables.

A folder holds Moving AI maps, each NAME.map with NAME.scen or NAME.map.scen. Without one, maps are
generated. A ratio is the peer's time over Mazeway's for a query, so below 1 is a loss.
Every route is walked off the clock, and every cost and field is compared with Mazeway's.
"""

import argparse
import gc
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, geometric_mean
from time import perf_counter

import numpy as np
from contestants import FIELDS, ROUTES, Array, Cell, Contestant

import mazeway

# On each map. All but the table of many queries take an even sample of them.
QUERIES = 1000
SAMPLE = 125
STARTS = 8
SMALL_MAZES = 2000
DEAREST = 9
# A peer with a longer stride is built once for each map, and that time is added to each query.
QUICK_STRIDE = 8

Query = tuple[Cell, Cell]


@dataclass(frozen=True)
class Map:
    name: str
    # Whole numbers, with 0 for a wall.
    costs: Array
    queries: list[Query]

    def sampled(self, count: int) -> "Map":
        step = len(self.queries) // count
        return Map(self.name, self.costs, self.queries[step // 2 :: step])

    def rough(self) -> "Map":
        prices = np.random.default_rng(1).integers(1, DEAREST + 1, self.costs.shape)
        return Map(self.name, self.costs * prices, self.queries)


def spread(name: str, is_open: Array, pairs: Array) -> Map:
    """The map with an even sample of the pairs that have a route of some moves."""
    pairs = pairs[is_open[pairs[:, 0], pairs[:, 1]] & is_open[pairs[:, 2], pairs[:, 3]]]
    pairs = pairs[mazeway.Maze(open=is_open).batch(pairs) > 0]
    picks = ((np.arange(QUERIES) + 0.5) * len(pairs) / QUERIES).astype(int)
    return Map(
        name, is_open.astype(int), [((a, b), (c, d)) for a, b, c, d in pairs[picks].tolist()]
    )


def maps_in(folder: Path) -> Iterator[Map]:
    for path in sorted(folder.glob("*.map")):
        # The peers know nothing of water, so it is a wall here.
        maze = mazeway.read(path, wall_symbols="@OTW")
        scenario = path.with_suffix(".scen")
        pairs = maze.read_queries(scenario if scenario.exists() else path.with_suffix(".map.scen"))
        yield spread(path.stem, maze.open, pairs)


def generated_maps() -> Iterator[Map]:
    for kind in ("random", "rooms", "braided", "perfect"):
        is_open = mazeway.generate(kind, 511, 511, seed=1).open
        ends = np.random.default_rng(1).choice(np.argwhere(is_open), 4 * QUERIES)
        yield spread(kind, is_open, ends.reshape(-1, 4))


def priced(costs: Array, query: Query, cells: Array) -> int:
    """The cost of a route, which must be valid."""
    entered = costs[cells[1:, 0], cells[1:, 1]]
    assert (tuple(cells[0]), tuple(cells[-1])) == query and cells.min() >= 0
    assert entered.all() and (np.abs(np.diff(cells, axis=0)).sum(axis=1) == 1).all()
    return int(entered.sum())


def digest(costs: Array, query: Query, answer: Array) -> int:
    if answer.shape != costs.shape:
        return priced(costs, query, answer)
    is_reached = (answer >= 0) & (answer < np.iinfo(np.int32).max)
    return hash(np.where(is_reached, answer, -1).astype(np.int64).tobytes())


def run(who: Contestant, maze: Map, keeps: bool, stride: int) -> dict[int, tuple[float, int]]:
    """The seconds and the answer for one query in each `stride`.

    One that `keeps` its maze is built once, and each of the map's queries pays a share of that.
    """
    array, results = who.convert(maze.costs), {}
    began = perf_counter()
    ask = who.build(array)
    building = perf_counter() - began
    for index in range(stride // 2, len(maze.queries), stride):
        query = maze.queries[index]
        began = perf_counter()
        if keeps:
            answer, extra = ask(*query), building / len(maze.queries)
        elif who.stride > QUICK_STRIDE:
            answer, extra = ask(*query), building
        else:
            answer, extra = who.build(array)(*query), 0.0
        results[index] = perf_counter() - began + extra, digest(maze.costs, query, answer)
    return results


def heading(title: str, contestants: list[Contestant]) -> None:
    print(f"\n| {title} | Mazeway µs | " + " | ".join(who.name for who in contestants[1:]) + " |")
    print("|---|" + "--:|" * len(contestants))


def row(name: str, numbers: list[float]) -> None:
    texts = (f"{number:,.0f}" if number >= 20 else f"{number:.1f}" for number in numbers)
    print(f"| {name} | " + " | ".join(texts) + " |", flush=True)


def table(title: str, contestants: list[Contestant], maps: list[Map], keeps: bool) -> None:
    heading(title, contestants)
    rows = []
    for maze in maps:
        ours = run(contestants[0], maze, keeps, 1)
        numbers = [1e6 * fmean(seconds for seconds, _ in ours.values())]
        for peer in contestants[1:]:
            theirs = run(peer, maze, keeps, peer.stride * max(len(maze.queries) // SAMPLE, 1))
            assert all(theirs[it][1] == ours[it][1] for it in theirs), (peer.name, maze.name)
            # The tables of a kept maze are made in some one query, which a sample would miss.
            compared = ours if keeps else theirs
            numbers.append(
                fmean(theirs[it][0] for it in theirs) / fmean(ours[it][0] for it in compared)
            )
            gc.collect()
        rows.append(numbers)
        row(maze.name, numbers)
    row("geometric mean", [geometric_mean(column) for column in zip(*rows, strict=True)])


def small(contestants: list[Contestant]) -> None:
    """Many 21×21 mazes, each built and asked once from corner to corner. Best of 5 rounds."""
    heading("21×21, built and asked once", contestants)
    query = (0, 0), (20, 20)
    for kind in ("random", "braided", "perfect"):
        seeds = range(SMALL_MAZES)
        mazes = [mazeway.generate(kind, 21, 21, seed=seed).open.astype(int) for seed in seeds]
        times = [float("inf")] * len(contestants)
        totals: list[int] = []
        for _ in range(5):
            for place, who in enumerate(contestants):
                some = mazes[:: who.stride]
                arrays, build = [who.convert(costs) for costs in some], who.build
                began = perf_counter()
                routes = [build(array)(*query) for array in arrays]
                times[place] = min(times[place], (perf_counter() - began) / len(some))
                costs = [priced(maze, query, it) for maze, it in zip(some, routes, strict=True)]
                totals = totals or costs
                assert costs == totals[:: who.stride], who.name
        row(kind, [1e6 * times[0], *(seconds / times[0] for seconds in times[1:])])


def main() -> None:
    parts = ["once", "many", "small", "costs", "fields"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="these tables")
    parser.add_argument("--peers", nargs="+", help="these peers, such as pyastar2d dijkstra3d")
    arguments = parser.parse_args()
    maps = list(maps_in(arguments.folder) if arguments.folder else generated_maps())
    if not maps:
        parser.error(f"{arguments.folder} has no .map file")
    routes, fields = (
        [group[0], *(it for it in group[1:] if not arguments.peers or it.name in arguments.peers)]
        for group in (ROUTES, FIELDS)
    )
    # A collection of one contestant's objects would fall in the time of another.
    gc.disable()
    samples = [it.sampled(SAMPLE) for it in maps]
    if "once" in arguments.only:
        table("built and asked once", routes, samples, keeps=False)
    if "many" in arguments.only:
        table(f"{QUERIES} queries on one maze", routes, maps, keeps=True)
    if "small" in arguments.only:
        small(routes)
    if "costs" in arguments.only:
        table(f"costs 1 to {DEAREST}, one maze", routes, [it.rough() for it in samples], keeps=True)
    if "fields" in arguments.only:
        maps = [it.sampled(STARTS) for it in maps]
        table("a field, built and asked once", fields, maps, keeps=False)
        table("the same with costs", fields, [it.rough() for it in maps], keeps=False)


if __name__ == "__main__":
    main()
