"""Every question, against the brute force."""

import math
from collections import Counter

import numpy as np
import oracle
import pytest

import mazeway


def seeded_rules(cells, rng):
    start, goal = (rng.choice([*cells, "any"]) for _ in range(2))
    stops = rng.sample(cells, min(len(cells), 3))
    rules = {}
    if rng.random() < 0.3:
        rules["via"] = [(*it, rng.randint(0, 5)) if rng.random() < 0.3 else it for it in stops[:2]]
    if rng.random() < 0.3:
        rules["visit"] = stops[2:]
    rules["cover"] = rng.random() < 0.15
    if rng.random() < 0.2 and start != "any" and start not in stops:
        return start, None, {**rules, "loop": True}
    return start, goal, rules


@pytest.mark.parametrize("seed", range(150))
def test_questions_under_rules(seed):
    table, cells, rng = oracle.seeded_maze(seed, 4)
    start, goal, rules = seeded_rules(cells, rng)
    expected = oracle.routes(cells, start, goal, **rules)
    counts = Counter(len(route) - 1 for route in expected)
    maze = mazeway.Maze(open=table)

    assert sorted(map(tuple, maze.routes(start, goal, **rules))) == sorted(expected)
    assert maze.count(start, goal, **rules).count == len(expected)
    assert bool(maze.count(start, goal, **rules)) == bool(expected)
    assert maze.count(start, goal, by_length=True, **rules).by_length == counts
    assert maze.lengths(start, goal, **rules).feasible == sorted(counts)
    drawn = [tuple(route) for route in maze.sample(3, start, goal, **rules)]
    assert len(drawn) == (3 if expected else 0) and set(drawn) <= set(expected)

    shortest, longest = maze.shortest(start, goal, **rules), maze.longest(start, goal, **rules)
    if expected:
        assert tuple(shortest) in expected and shortest.moves == shortest.cost == min(counts)
        assert tuple(longest.route) in expected and longest.at_most == longest.moves == max(counts)
        assert maze.check(shortest, start, goal, **rules).status == "valid"
    else:
        assert shortest is None and longest.status == "impossible" and longest.route is None

    for moves in {rng.randint(0, 12), *list(counts)[:2]}:
        answer = maze.exact(moves, start, goal, **rules)
        assert bool(answer) == (moves in counts) == (answer.reason is None)
        assert not answer or (tuple(answer.route) in expected and answer.route.moves == moves)
        assert maze.count(start, goal, moves=moves, **rules).count == counts[moves]
        assert len(list(maze.routes(start, goal, moves=moves, **rules))) == counts[moves]


@pytest.mark.parametrize("seed", range(80))
def test_costs_diagonals_and_turns_through_changes(seed):
    table, cells, rng = oracle.seeded_maze(seed, 9, 0.25)
    prices = rng.choice([[1], [1, 2, 9], [0.1, 0.2, 0.3, 2.5]])
    costs = {cell: rng.choice(prices) for cell in cells}
    moves = {"diagonals": rng.choice([None, None, "clear", "corner", "always"])}
    moves["diagonal_cost"] = moves["diagonals"] and rng.choice([None, 1, 1.5])
    moves["turn_cost"] = rng.choice([0, 0, 2, 0.5])
    shape = np.shape(table)
    array = np.zeros(shape)
    array[tuple(np.transpose(cells))] = list(costs.values())
    maze, start = mazeway.Maze(costs=array, **moves), cells[0]

    for _ in range(3):
        least = oracle.least_costs(costs, start, **moves)
        expected = [float(least.get(cell, -1)) for cell in np.ndindex(shape)]
        assert maze.distances(start).ravel().tolist() == pytest.approx(expected)
        pairs = [(*start, *cell) for cell in costs]
        assert maze.batch(pairs).tolist() == pytest.approx([least.get(it, -1) for it in costs])
        goal = rng.choice(list(costs))
        route = maze.shortest(start, goal)
        assert (route and route.cost) == pytest.approx(least.get(goal))
        assert route is None or maze.check(route.cells, start, goal).route.cost == route.cost

        target = rng.randrange(shape[0]), rng.randrange(shape[1])
        near = maze.shortest(start, target, closest=True)
        best = min((math.dist(cell, target), cost) for cell, cost in least.items())
        assert (math.dist(near.goal, target), near.cost) == pytest.approx(best)
        assert near.reached == (target in least)
        assert maze.batch([(start, target)], closest=True)[0] == pytest.approx(near.cost)

        costs[target] = rng.choice(prices)
        maze.set_cost(target, costs[target])
        if goal != start:
            maze.set_wall(goal, True)
            del costs[goal]


def test_a_route_has_its_parts():
    route = mazeway.Maze(walls=[[0, 1, 0], [0, 0, 0]]).shortest((0, 0), (0, 2))
    assert (route.moves, route.cost, route.turns, route.letters) == (4, 4, 2, "DRRU")
    assert route.cells.tolist() == [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    assert (route.start, route.goal, route[1], len(route)) == ((0, 0), (0, 2), (1, 0), 5)
    assert (1, 1) in route and np.array_equal(np.asarray(route), route.cells)
    with pytest.raises(ValueError, match="read-only"):
        route.cells[0] = 1


def test_a_route_of_no_moves_is_still_true(room):
    route = room.shortest((1, 1), (1, 1))
    assert route and (route.moves, route.turns, route.letters) == (0, 0, "")


def test_fewest_turns():
    maze = mazeway.Maze(open=np.ones((9, 9)), fewest_turns=True)
    assert maze.shortest((0, 0), (8, 8)).turns == 1


def test_whole_totals_are_exact_integers():
    for cost, dtype in [(3, np.int64), (2**60 + 1, np.int64), (2**64 - 1, object)]:
        maze = mazeway.Maze(costs=[[1, cost, cost, math.inf, 1]])
        assert maze.shortest((0, 0), (0, 2)).cost == 2 * cost
        distances, batch = maze.distances((0, 0)), maze.batch([(0, 0, 0, 4), (0, 0, 0, 2)])
        assert distances.tolist() == [[0, cost, 2 * cost, -1, -1]]
        assert batch.tolist() == [-1, 2 * cost] and distances.dtype == batch.dtype == dtype


def test_the_type_of_a_cost_goes_by_the_maze():
    for keywords in [{"costs": [[1, 1, 0.5]]}, {"open": [[1, 1, 1]], "diagonals": "clear"}]:
        maze = mazeway.Maze(**keywords)
        assert type(maze.shortest((0, 0), (0, 1)).cost) is float
        assert maze.distances((0, 0)).dtype == maze.batch([]).dtype == np.float64


def test_distances_from_several_starts(room):
    assert room.distances([(0, 0), (0, 4)])[0].tolist() == [0, 1, 2, 1, 0]
    assert room.distances(np.array([[0, 0], [0, 4]]))[0].tolist() == [0, 1, 2, 1, 0]


def test_a_count_may_have_more_digits_than_python_prints():
    rooms = 14_500
    top, middle = "...#" * rooms + ".", ".#.#" * rooms + "."
    table = [[it == "." for it in row] for row in (top, middle, "." * len(top))]
    assert mazeway.Maze(open=table).count((2, 0), (2, 4 * rooms)).count == 2**rooms


def test_samples_are_uniform_and_follow_the_seed():
    maze, ends = mazeway.Maze(open=np.ones((3, 3))), ((0, 0), (2, 2))
    counts = Counter(maze.sample(1200, *ends, seed=1))
    # Chi-square with 11 degrees of freedom passes 31.3 once in a thousand.
    assert len(counts) == 12 and sum((n - 100) ** 2 / 100 for n in counts.values()) < 31.3
    assert list(maze.sample(30, *ends, seed=2)) == list(maze.sample(30, *ends, seed=2))
    assert list(maze.sample(30, *ends)) != list(maze.sample(30, *ends))


def test_routes_come_lazily(hall):
    assert len(set(hall.routes(routes=3))) == 3
    assert next(hall.routes(moves=36)).moves == 36


def test_check_names_the_first_bad_move(room):
    room.set_wall((1, 1))
    answer = room.check("RDD", (0, 0), (2, 1))
    assert not answer and (answer.status, answer.move, answer.route) == ("invalid", 2, None)
    assert "wall" in answer.message
    assert room.check([(0, 0), (0, 2)], (0, 0), (0, 2)).move == 1
    assert not room.check("RR", (0, 0), (0, 2), moves=4)
    # Cells are row and column, even where x and y would make a valid route.
    assert not room.check([(0, 0), (1, 0)], (0, 0), (0, 1))


def test_undecided_never_passes_for_a_no(hall):
    answer = hall.count(time_limit=0.01)
    assert (answer.status, answer.limit, answer.count) == ("undecided", "time", None)
    assert hall.count(memory_limit="1MiB").limit == "memory"
    at_once = {"time_limit": 1e-9}
    for ask in [
        lambda: bool(answer),
        lambda: hall.shortest(**at_once),
        lambda: hall.shortest(cover=True, goal="any", **at_once),
        lambda: hall.distances(**at_once),
        lambda: hall.batch([(0, 0, 9, 9)], **at_once),
        lambda: list(hall.routes(time_limit=0.05)),
        lambda: list(hall.sample(time_limit=0.01)),
    ]:
        with pytest.raises(mazeway.UndecidedError, match="time_limit") as raised:
            ask()
        assert raised.value.answer.status == "undecided"


def test_a_stopped_batch_keeps_its_first_answers():
    maze = mazeway.Maze(open=np.ones((300, 300)), turn_cost=1)
    with pytest.raises(mazeway.UndecidedError) as raised:
        maze.batch(np.tile([0, 0, 299, 299], (10**6, 1)), time_limit=0.3)
    assert len(raised.value.partial) < 10**6 and (raised.value.partial == 599).all()
