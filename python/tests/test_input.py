"""Arrays and arguments in every form that people have them, and bad ones."""

import copy
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import oracle
import pytest

import mazeway
from mazeway import Maze

TYPES = "? i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8 g c8 c16 O >i2 >u4 >i8 >u8 >f2 >f4 >f8".split()  # noqa: SIM905


def layouts(array):
    rows, cols = array.shape
    spaced = np.zeros((2 * rows, 3 * cols), array.dtype)
    spaced[::2, ::3] = array
    yield from [array, np.asfortranarray(array), spaced[::2, ::3], array.tolist()]
    yield array[::-1, ::-1].copy()[::-1, ::-1]
    yield np.ma.masked_array(array)
    yield tuple(array)
    if array.dtype != object:
        # Read-only, and not aligned.
        yield np.frombuffer(b"." + array.tobytes(), array.dtype, offset=1).reshape(rows, cols)


@pytest.mark.parametrize("dtype", TYPES)
def test_every_type_and_layout_gives_the_same_maze(dtype):
    costs = np.random.default_rng(1).integers(0, 2 if dtype == "?" else 6, (7, 19))
    costs[0, :3] = 1
    is_open = costs > 0
    least = oracle.least_costs({it: costs[it] for it in np.ndindex(7, 19) if costs[it]}, (0, 0))
    expected = [[least.get((row, col), -1) for col in range(19)] for row in range(7)]
    for array in layouts(costs.astype(dtype)):
        distances = Maze(costs=array).distances((0, 0))
        assert distances.tolist() == expected and distances.dtype == np.int64
    for value in (1, 100):
        for array in layouts((is_open * value).astype(dtype)):
            assert np.array_equal(Maze(open=array).open, is_open)
            assert np.array_equal(Maze(walls=array).walls, is_open)


@pytest.mark.parametrize("cols", [1, 63, 64, 65, 128, 200])
def test_any_byte_of_a_boolean_array_is_true(cols):
    numbers = np.random.default_rng(cols).integers(0, 3, (3, cols), np.uint8) * 100
    assert np.array_equal(Maze(open=numbers.view(bool)).open, numbers > 0)
    assert np.array_equal(Maze(walls=numbers.view(bool)).open, numbers == 0)


def test_a_float_of_any_width_is_the_decimal_that_it_prints_as():
    tables = [np.array([[1, 0.1, 0.2]], dtype) for dtype in ("f2", "f4", ">f4", "f8", "g")]
    for table in [*tables, [[1, Decimal("0.1"), Fraction(1, 5)]]]:
        assert Maze(costs=table).shortest((0, 0), (0, 2)).cost == 0.3


def test_what_is_a_wall_among_costs():
    costs = np.ma.masked_equal([[2, 0, -1, np.inf, -np.inf, np.nan, 7]], 7)
    for dtype in ("f2", "f4", "f8", "g", "O"):
        assert Maze(costs=costs.astype(dtype)).costs.tolist() == [[2] + [np.inf] * 6]


def test_several_values_besides_0_are_a_guess():
    with pytest.warns(mazeway.GuessWarning, match="100 and -1") as caught:
        assert Maze(walls=[[0, 100, -1]]).open.tolist() == [[True, False, False]]
    assert caught[0].filename == __file__


def test_the_array_is_copied():
    for keyword, array in [("open", np.ones((2, 3), bool)), ("costs", np.ones((2, 3)))]:
        maze = Maze(**{keyword: array})
        array[:] = 0
        assert maze.shortest((0, 0), (1, 2)).moves == 3


def test_a_copy_changes_alone(room):
    for other in (copy.copy(room), copy.deepcopy(room)):
        other.set_wall((0, 1))
        assert room.open.all() and not other.open[0, 1]


def test_cells_in_any_form(room):
    for cell in [[3, 4], np.array([3, 4], "u1"), (np.int8(3), np.uint64(4)), np.array([3.0, 4.0])]:
        assert room.shortest((0, 0), cell).goal == (3, 4)
    assert room.exact(np.int32(9), (0, 0), (3, 4), via=np.array([[3, 0]]), seed=np.int64(1))
    for pairs in layouts(np.array([[0, 0, 3, 4], [1, 1, 1, 1]], ">f4")):
        assert room.batch(pairs).tolist() == [7, 0]


@pytest.mark.parametrize("keyword", ["walls", "open", "costs"])
@pytest.mark.parametrize(
    ("array", "message"),
    [
        ([1, 0], "2-D"),
        (np.ones((2, 2, 3)), "(2, 2, 3)"),
        (5, "2-D"),
        ([], "2-D"),
        ([[]], "1x0"),
        (np.ones((0, 3), bool), "0x3"),
        ([[1, 0], [1]], "same length"),
        (["..#", "..."], "mazeway.parse"),
        ([[1, None]], "None"),
        ([[1, 2j]], "real"),
        (np.zeros((1, 1), "M8[s]"), "real"),
        (np.broadcast_to(1.0, (10**6, 10**6)), "268435456"),
    ],
)
def test_bad_arrays(keyword, array, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        Maze(**{keyword: array})


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({}, "exactly one"),
        ({"walls": [[0]], "costs": [[1]]}, "numpy.where"),
        ({"walls": np.array([[0, np.nan]])}, "NaN"),
        ({"open": np.ma.masked_equal([[1, 2]], 2)}, "masked"),
        ({"costs": [[1, 2**64 + 1]]}, "rounded"),
        ({"costs": [[0.5, 2**60 + 1]]}, "rounded"),
        ({"costs": [[0.5, 10**400]]}, "rounded"),
        ({"open": [[1]], "diagonals": True}, '"clear", "corner" or "always"'),
        ({"open": [[1]], "diagonal_cost": 1}, "diagonal_cost needs diagonals"),
        ({"open": [[1]], "turn_cost": -1}, "turn"),
        ({"open": [[1]], "turn_cost": "dear"}, "turn_cost must be a number"),
    ],
)
def test_bad_mazes(keywords, message):
    with pytest.raises(ValueError, match=message):
        Maze(**keywords)


ENDS = (0, 0), (3, 4)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda maze: maze.shortest((0, 0), (-1, -1)), "goal must be"),
        (lambda maze: maze.shortest((0.5, 0), (1, 0)), "start must be"),
        (lambda maze: maze.shortest((0, 0, 0), (1, 0)), "start must be"),
        (lambda maze: maze.shortest("00", (1, 0)), "start must be"),
        (lambda maze: maze.shortest((0, 0), (2**70, 0)), "goal must be"),
        (lambda maze: maze.shortest((0, 0), (2**64 - 1, 0), closest=True), "outside"),
        (lambda maze: maze.shortest((0, 0), (4, 3)), "outside"),
        (lambda maze: maze.shortest((1, 1), (0, 0)), "is a wall"),
        (lambda maze: maze.shortest(*ENDS, via=(2, 2)), "list of cells"),
        (lambda maze: maze.shortest(*ENDS, visit=[(1, 1)]), "is a wall"),
        (lambda maze: maze.shortest(*ENDS, loop=True), "loop cannot be used with goal"),
        (lambda maze: maze.shortest(*ENDS, closest=True, cover=True), "closest cannot"),
        (lambda maze: maze.exact(-1, *ENDS), "moves must be"),
        (lambda maze: maze.exact(None, *ENDS), "moves must be"),
        (lambda maze: maze.exact(*ENDS), "moves must be"),
        (lambda maze: maze.longest(*ENDS, time_limit=-1), "time_limit"),
        (lambda maze: maze.longest(*ENDS, time_limit=np.nan), "time_limit"),
        (lambda maze: maze.longest(*ENDS, memory_limit="lots"), "memory_limit"),
        (lambda maze: maze.longest(*ENDS, seed=-1), "seed"),
        (lambda maze: maze.longest(*ENDS, progress=True), "progress"),
        (lambda maze: maze.count(*ENDS, moves=7, by_length=True), "by_length"),
        (lambda maze: maze.routes(*ENDS, via=[(9, 9)]), "outside"),
        (lambda maze: maze.sample(-1, *ENDS), "routes must be"),
        (lambda maze: maze.sample(None, *ENDS), "routes must be"),
        (lambda maze: maze.check([], *ENDS), "at least one cell"),
        (lambda maze: maze.check("RRQ", *ENDS), "line 1"),
        (lambda maze: maze.distances((1, 1)), "is a wall"),
        (lambda maze: maze.distances("any"), "start must be"),
        (lambda maze: maze.batch([0, 0, 1, 0]), "N×4"),
        (lambda maze: maze.batch([[0, 0, 0, 0], [0, 0, -1, 0]]), r"pairs\[1\]"),
        (lambda maze: maze.batch([[0, 0, 4, 0]]), r"pairs\[0\]"),
        (lambda maze: maze.batch([[0, 0, 0.5, np.nan]]), r"pairs\[0\]"),
        (lambda maze: maze.set_wall((4, 0)), "outside"),
        (lambda maze: maze.set_cost((0, 0), None), "cost must be"),
        (lambda maze: maze.draw("maze.jpg"), ".svg or .png"),
    ],
)
def test_bad_questions(room, ask, message):
    room.set_wall((1, 1))
    with pytest.raises(ValueError, match=message):
        ask(room)
    assert room.longest(*ENDS).moves == 17


def test_costs_refuse_the_hard_questions_by_name():
    maze = Maze(open=np.ones((4, 5)), turn_cost=1)
    for ask in (maze.longest, maze.lengths, maze.count, maze.routes):
        with pytest.raises(ValueError, match="turn_cost"):
            ask(*ENDS)


def test_wrong_keywords_are_type_errors(room):
    for call, message in [
        (lambda: Maze([[0]]), "walls="),
        (lambda: room.longest(*ENDS, timeout=1), "time_limit"),
        (lambda: room.shortest(*ENDS, diagonals="clear"), "give it to Maze"),
        (lambda: room.distances((0, 0), via=[]), "via"),
        (lambda: mazeway.parse("SD", wall="#"), "wall_symbols"),
        (lambda: mazeway.generate("rooms", 9, 9, walls=1), "wall_share"),
    ]:
        with pytest.raises(TypeError, match=message):
            call()


def test_one_pair_on_a_wall_does_not_fail_a_batch(room):
    room.set_wall((1, 1))
    with pytest.warns(UserWarning, match=r"pairs\[1\].* 1 more"):
        assert room.batch([(0, 0, 0, 1), (1, 1, 0, 0), (0, 0, 1, 1)]).tolist() == [1, -1, -1]


def test_rows_and_columns_do_not_pass_for_two_cells(room):
    starts = np.zeros(room.shape, bool)
    starts[0, 1] = starts[2, 2] = True
    with pytest.raises(ValueError, match="argwhere"):
        room.distances(np.where(starts))
    assert ((room.distances(np.argwhere(starts)) == 0) == starts).all()


def test_a_route_brings_its_ends_to_a_maze_without_any(room):
    route = room.shortest((1, 1), (1, 3))
    assert room.check(route) and not room.check(route, goal=(0, 0))
    room.set_wall((1, 2))
    assert room.check(route).move == 1
