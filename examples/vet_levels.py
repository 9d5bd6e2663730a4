"""Vets a million generated levels with Dask, on one machine or many.

    pip install distributed
    python vet_levels.py levels.csv                                # on this machine's cores
    python vet_levels.py levels.csv --scheduler tcp://HOST:8786    # on a cluster

On a cluster, every worker needs Mazeway installed. A level is good if its goal takes a detour to
reach, and if a second route is exactly 10 moves longer than the shortest. The CSV has a line for
each seed, from which `level` makes the maze again.
"""

import argparse
import csv
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from distributed import Client, as_completed

import mazeway

SIDE = 15
LEAST_MOVES = 2 * (SIDE - 1) + 4
DETOUR = 10
# Levels in a task: some tenths of a second, beside the millisecond that Dask spends on it.
CHUNK = 5000
# Tasks that wait for each thread. The rest are not yet made, so memory does not grow with them.
TASKS_PER_THREAD = 8

Row = tuple[int, int, str]


def level(seed: int) -> mazeway.Maze:
    return mazeway.generate("random", SIDE, SIDE, wall_share=0.3, seed=seed)


def vet(seed: int) -> Row:
    """The seed, the moves of the shortest route, and the verdict."""
    maze = level(seed)
    route = maze.shortest()
    assert route is not None, "a generated maze has a route"
    if route.moves < LEAST_MOVES:
        return seed, route.moves, "bad"
    # Dask already uses every core.
    answer = maze.exact(route.moves + DETOUR, threads=1, time_limit=10)
    verdicts = {"found": "good", "impossible": "bad", "undecided": "undecided"}
    return seed, route.moves, verdicts[answer.status]


def vet_all(seeds: range) -> list[Row]:
    return [vet(seed) for seed in seeds]


def vetted(client: Client, levels: int, chunk: int = CHUNK) -> Iterator[list[Row]]:
    """The rows of each task, as it ends.

    A task has no effect but its result. So if a worker dies, Dask can run its tasks again, and each
    result still arrives here once.
    """
    chunks = (range(first, min(first + chunk, levels)) for first in range(0, levels, chunk))
    tasks = (client.submit(vet_all, seeds) for seeds in chunks)
    client.wait_for_workers(1)
    running = as_completed(islice(tasks, TASKS_PER_THREAD * sum(client.nthreads().values())))
    for task in running:
        yield task.result()
        running.update(islice(tasks, 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("output", help="the CSV file to write")
    parser.add_argument("--levels", type=int, default=1_000_000)
    parser.add_argument("--scheduler", help="a Dask scheduler's address; by default, run here")
    arguments = parser.parse_args()

    if arguments.scheduler:
        client = Client(arguments.scheduler)
    else:
        client = Client(host="127.0.0.1", threads_per_worker=1, dashboard_address=None)
    verdicts: Counter[str] = Counter()
    with client, open(arguments.output, "w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["seed", "moves", "verdict"])
        for rows in vetted(client, arguments.levels):
            table.writerows(rows)
            verdicts.update(verdict for _, _, verdict in rows)
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))


if __name__ == "__main__":
    main()
