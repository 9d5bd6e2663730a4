"""Pickles keep everything, and those of version 1 go on opening."""

import contextlib
import pickle
import random
import zlib
from pathlib import Path

import numpy as np
import pytest

import mazeway

# It is never made again: it stands for the pickles that users have stored.
VERSION_1 = Path(__file__).with_name("version-1.pickle")
WATER = "type octile\nheight 3\nwidth 4\nmap\n.WW.\n.WW.\n.@..\n"
THIN = "+--+--+--+\n   |     |\n+  +--+  +\n|         \n+--+--+--+\n"


def specimens():
    """Mazes with shut cells that hide a wall, water or a cost; and what they answer."""
    mazes = {
        "thin": mazeway.parse(THIN),
        "water": mazeway.parse(WATER, diagonals="always"),
        "singles": mazeway.Maze(
            costs=np.array([[1, 0.1, 1 / 3], [2, 0, 1e-9]], "f4"), turn_cost=0.5
        ),
        "huge": mazeway.Maze(costs=[[1, 2**64 - 1, 2**60 + 1], [2, 0, 3]]),
        "even": mazeway.Maze(costs=[[7, 7, 7], [7, 0, 7]], diagonals="corner", diagonal_cost=1.5),
    }
    for maze in mazes.values():
        maze.set_wall((0, 1))
    room = mazeway.parse("S..\n...\n..D")
    return {
        **mazes,
        "doubt": mazeway.parse("S.S\n..D"),
        "route": mazes["huge"].shortest((0, 0), (0, 2), closest=True),
        "exact": room.exact(8, via=[(0, 2, 2)], visit=[(2, 0)]),
        "impossible": room.exact(5),
        "count": room.count(by_length=True),
        "invalid": room.check("RRR"),
        "puzzle": mazeway.generate("zip", 4, 4, seed=1),
        "solved": mazeway.puzzle("numbrix", "1 0\n0 0"),
        "verdict": mazeway.judge("tempter", "2 2 4\nS.\n.D\n0 0 0", explain=True)[0],
    }


def portrait(thing):
    """All that can be seen of it. A maze is changed."""
    names = [name for name in dir(type(thing)) if isinstance(getattr(type(thing), name), property)]
    values = [getattr(thing, name) for name in names]
    seen = [type(thing), repr(thing), str(thing), thing._repr_svg_()]
    seen += [value.tolist() if isinstance(value, np.ndarray) else value for value in values]
    if isinstance(thing, mazeway.Maze):
        for cell in np.ndindex(thing.shape):
            thing.set_wall(cell, False)
        seen += [thing.distances(cell).tolist() for cell in np.ndindex(thing.shape)]
    return seen


@pytest.mark.parametrize("protocol", [0, 2, pickle.HIGHEST_PROTOCOL])
def test_a_pickle_keeps_everything(protocol):
    for thing in specimens().values():
        assert portrait(pickle.loads(pickle.dumps(thing, protocol))) == portrait(thing)


def test_version_1_opens():
    stored = pickle.loads(VERSION_1.read_bytes())
    for name, maze in specimens().items():
        if isinstance(maze, mazeway.Maze):
            assert portrait(stored[name]) == portrait(maze), name
    assert all(thing._repr_svg_() for thing in stored.values())
    route = stored["route"]
    assert (route.letters, route.cost, route.reached) == ("", 0, False)
    assert (stored["exact"].route.letters, stored["impossible"].reason) == ("RRDLLDRR", "parity")
    assert stored["count"].by_length == {4: 6, 6: 4, 8: 2}
    assert (stored["invalid"].move, stored["solved"].solutions) == (3, 2)
    assert {stored["solved"].route.letters, stored["solved"].other.letters} == {"RDL", "DRU"}
    assert (stored["verdict"].output, stored["verdict"].feasible) == ("NO", [2])
    assert mazeway.puzzle(stored["puzzle"].kind, stored["puzzle"]).solutions == 1


def test_ends_in_doubt_stay_so():
    with pytest.raises(ValueError, match="a second start"):
        pickle.loads(pickle.dumps(mazeway.parse("S.S\n..D"))).shortest()


def test_routes_share_their_maze_and_name_no_private_module():
    maze = mazeway.generate("random", 300, 300, seed=1)
    routes = [maze.shortest(goal=(0, 0)) for _ in range(50)]
    pickled = pickle.dumps(routes)
    assert len(pickled) < 2 * len(pickle.dumps(maze)) and b"mazeway._" not in pickled
    assert pickle.loads(pickled) == routes


def test_an_undecided_error_crosses_processes(hall):
    with pytest.raises(mazeway.UndecidedError) as raised:
        hall.shortest(time_limit=1e-9)
    assert pickle.loads(pickle.dumps(raised.value)).answer == raised.value.answer


def restored(thing, state):
    blank = type(thing).__new__(type(thing))
    blank.__setstate__(state)
    return blank


def test_newer_and_damaged_states_are_refused():
    for thing in specimens().values():
        state = thing.__getstate__()
        with pytest.raises(ValueError, match="newer Mazeway"):
            restored(thing, {**state, "version": 2})
        damaged = [None, (), {}, {"version": 1}, {**state, "fields": state["fields"][:-1]}]
        if state["maze"]:
            damaged += [{**state, "maze": state["maze"][:-1] + b"?"}, {**state, "maze": None}]
        for bad in damaged:
            with pytest.raises(ValueError, match="damaged"):
                restored(thing, bad)


def test_a_mutated_maze_is_refused_or_works():
    """The checksum is made anew, so that the mutation reaches the parser."""
    rng, opened = random.Random(1), 0
    mazes = [thing for thing in specimens().values() if isinstance(thing, mazeway.Maze)]
    for maze in mazes * 400:
        state = maze.__getstate__()
        content = bytearray(zlib.decompress(state["maze"]))
        at = rng.randrange(len(content))
        content[at : at + rng.randint(0, 2)] = rng.choice([b"", b"9", b"0", rng.randbytes(1)])
        with contextlib.suppress(ValueError):
            mutant = restored(maze, {**state, "maze": zlib.compress(content)})
            opened += 1
            assert str(mutant) and mutant._repr_svg_()
            assert mutant.shortest((0, 0), (1, 2), closest=True).start == (0, 0)
    assert 50 < opened < 1500
