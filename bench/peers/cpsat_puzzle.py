"""Whether Numbrix and Zip puzzles have no solution, one, or more, by CP-SAT on one worker.

Usage: cpsat_puzzle.py SECONDS < PUZZLES. Each line is a puzzle in JSON: its `kind`, the number of
its `cells`, the `links` between them as pairs, and its `clues` as pairs of a cell and a number.

Prints a line for each: 0, 1 or 2, or -1 at the time limit; the CPU seconds in all; and those of
them that the solver took, without the building of the model in Python.
"""

import json
import sys
import time
from collections.abc import Iterable

from ortools.sat.python import cp_model

Neighbours = list[list[int]]


def within_reach(
    start: int, numbers: Iterable[int], near: Neighbours, places: list[set[int]]
) -> None:
    """Keeps for each number the cells that are beside a place of the number before it."""
    last = places[start]
    for number in numbers:
        places[number] &= {other for cell in last for other in near[cell]}
        last = places[number]


def numbrix(near: Neighbours, clues: dict[int, int]) -> cp_model.CpModel:
    """A Boolean for each number in each cell that the clues leave it."""
    count = len(near)
    places = [set(range(count)) - clues.keys() for _ in range(count)]
    for cell, number in clues.items():
        places[number - 1] = {cell}
    within_reach(0, range(1, count), near, places)
    within_reach(count - 1, reversed(range(count - 1)), near, places)

    model = cp_model.CpModel()
    holds = {(n, cell): model.new_bool_var("") for n in range(count) for cell in sorted(places[n])}
    by_cell: list[list[cp_model.IntVar]] = [[] for _ in near]
    for (n, cell), variable in holds.items():
        by_cell[cell].append(variable)
        for beside in (n - 1, n + 1):
            if 0 <= beside < count:
                supports = [holds[beside, c] for c in near[cell] if c in places[beside]]
                model.add_bool_or(supports).only_enforce_if(variable)
    for n in range(count):
        model.add_exactly_one(holds[n, cell] for cell in places[n])
    for variables in by_cell:
        model.add_exactly_one(variables)
    return model


def zip_puzzle(near: Neighbours, clues: dict[int, int]) -> cp_model.CpModel:
    """A circuit from the last clue back to the first, and the leg that each cell is on."""
    start, *_, end = sorted(clues, key=clues.__getitem__)
    model = cp_model.CpModel()
    legs = [
        model.new_int_var(clues.get(cell, 1), clues.get(cell, len(clues) - 1), "")
        for cell in range(len(near))
    ]
    arcs = [(end, start, model.new_constant(1))]
    for cell, others in enumerate(near):
        # The circuit leaves out a node that has no arc, so each gets one that cannot be used.
        arcs.append((cell, cell, model.new_constant(0)))
        for other in others:
            if cell != end and other != start:
                used = model.new_bool_var("")
                model.add(legs[other] - legs[cell] == int(other in clues)).only_enforce_if(used)
                arcs.append((cell, other, used))
    model.add_circuit(arcs)
    return model


class UpToTwo(cp_model.CpSolverSolutionCallback):
    found = 0

    def on_solution_callback(self) -> None:
        self.found += 1
        if self.found == 2:
            self.stop_search()


def solutions(model: cp_model.CpModel, presolves: bool, seconds: float) -> int:
    solver, counter = cp_model.CpSolver(), UpToTwo()
    options = solver.parameters
    options.num_workers, options.max_time_in_seconds = 1, seconds
    options.enumerate_all_solutions, options.linearization_level = True, 0
    if not presolves:
        options.cp_model_presolve = False
        options.cp_model_probing_level = options.symmetry_level = 0
    is_complete = solver.solve(model, counter) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return min(counter.found, 2) if is_complete or counter.found >= 2 else -1


def main() -> None:
    for line in sys.stdin:
        puzzle = json.loads(line)
        began = time.process_time()
        near: Neighbours = [[] for _ in range(puzzle["cells"])]
        for a, b in puzzle["links"]:
            near[a].append(b)
            near[b].append(a)
        is_numbrix = puzzle["kind"] == "Numbrix"
        model = (numbrix if is_numbrix else zip_puzzle)(near, dict(puzzle["clues"]))
        built = time.process_time()
        count = solutions(model, is_numbrix, float(sys.argv[1]))
        ended = time.process_time()
        print(count, ended - began, ended - built)


if __name__ == "__main__":
    main()
