"""Reading, notes, and showing."""

import io
import os
import struct
from xml.etree import ElementTree

import numpy as np
import pytest

import mazeway


def test_the_ends_default_to_those_of_the_file(examples):
    maze = mazeway.read(examples / "garden.txt")
    assert (maze.shape, maze.start, maze.goals, maze.notes) == ((11, 21), (0, 0), ((10, 20),), ())
    assert maze.shortest().moves == maze.distances()[10, 20] == 40
    assert mazeway.parse("D..S.D").shortest().letters == "RR"
    assert mazeway.parse("D..S.D", start=(0, 1)).shortest().letters == "L"


def test_symbols():
    for walls in ("~o", ["~", "o"]):
        maze = mazeway.parse("p~q\n.o.\n...", wall_symbols=walls, start_symbol="p", goal_symbol="q")
        assert maze.shortest().letters == "DDRRUU"
    for walls in ("-1", -1, [-1]):
        maze = mazeway.parse(
            "[[1,-1,2],[0,0,0]]", wall_symbols=walls, start_symbol=1, goal_symbol=2
        )
        assert maze.shortest().letters == "DRRU"
    assert mazeway.parse("S~D\n...", terrain={"~": 2.5}).shortest().cost == 3.5


def test_guesses_are_warnings_at_the_callers_line():
    maze = mazeway.parse("Level one\n\n...\n.#.\n...")
    assert len(maze.notes) == 2 and "start=(0, 0)" in maze.notes[1]
    assert maze.shortest((0, 0), (2, 2))
    for ask in (maze.shortest, maze.longest, maze.routes, maze.distances):
        with pytest.warns(mazeway.GuessWarning, match="assuming") as caught:
            ask()
        assert [warning.filename for warning in caught] == [__file__]
    with pytest.warns(mazeway.GuessWarning) as caught:
        maze = mazeway.parse("0 0 0 0 0\n0 1 1 1 0\n0 1 0 1 0\n0 0 0 0 0")
    assert caught[0].filename == __file__ and str(caught[0].message) in maze.notes


def test_errors_name_the_place_and_the_keyword(tmp_path):
    path = tmp_path / "odd.txt"
    path.write_text("S..\n.?.\n..D")
    with pytest.raises(ValueError, match=r"(?s)odd.txt: line 2, column 2.*wall_symbols"):
        mazeway.read(path)
    with pytest.raises(ValueError, match="mazeway.read"):
        mazeway.parse(str(path))
    with pytest.raises(ValueError, match="Path"):
        mazeway.puzzle("zip", str(path))
    for file in (tmp_path / "missing.txt", tmp_path, "S.\n.D"):
        with pytest.raises(OSError):
            mazeway.read(file)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "sparse.txt"
    path.touch()
    os.truncate(path, 3 << 30)
    with pytest.raises(ValueError, match="2 GiB"):
        mazeway.read(path)


def test_npy_and_ros_maps(tmp_path):
    walls = np.array([[0, 1, 0], [0, 0, 0]], bool)
    np.save(stream := io.BytesIO(), walls)
    assert np.array_equal(mazeway.parse(stream.getvalue(), wall_symbols=1).walls, walls)
    (tmp_path / "map.pgm").write_bytes(b"P5 3 2 255\n" + (~walls * np.uint8(254)).tobytes())
    keys = (
        "image: map.pgm\nresolution: 0.05\noccupied_thresh: 0.65\nfree_thresh: 0.196\nnegate: 0\n"
    )
    (tmp_path / "map.yaml").write_text(keys)
    assert np.array_equal(mazeway.read(tmp_path / "map.yaml").walls, walls)


def test_query_files(examples, tmp_path):
    maze = mazeway.read(examples / "garden.txt")
    assert maze.batch(maze.read_queries(examples / "garden-queries.csv")).tolist() == [40, 34, 13]
    path = tmp_path / "garden.scen"
    path.write_text("version 1\n0\tgarden.map\t21\t11\t2\t0\t20\t10\t1.5\n")
    assert maze.read_queries(path).tolist() == [[0, 2, 10, 20]]
    path.write_text("0 0 1 1\n0 0 99 99\n")
    with pytest.raises(ValueError, match="line 2"):
        maze.read_queries(path)


@pytest.mark.parametrize("thin", [False, True])
def test_text_and_pictures_read_back(tmp_path, thin):
    maze = mazeway.generate("braided", 9, 13, seed=1, thin=thin)
    assert str(mazeway.parse(str(maze))) == str(maze)
    for name in ("maze.svg", "maze.PNG"):
        maze.shortest().draw(tmp_path / name)
        assert str(mazeway.read(tmp_path / name)) == str(maze)


def test_a_route_draws_the_maze_that_it_was_found_in():
    maze, rng = mazeway.generate("random", 9, 9, seed=1), np.random.default_rng(1)
    kept = []
    for change in range(700):
        maze.set_wall(rng.integers(1, 8, 2), change % 3 == 0)
        if change % 50 == 0:
            route = maze.shortest(closest=True)
            kept.append((route, route._repr_svg_()))
    assert len({picture for _, picture in kept}) > 10
    assert all(route._repr_svg_() == picture for route, picture in kept)


def test_everything_shows_itself(room):
    ends = (0, 0), (0, 2)
    shown = {
        "<Maze 4x5>": room,
        "<Maze 1x2, start=(0, 0), goal=(0, 1), turn_cost=2>": mazeway.parse("SD", turn_cost=2),
        "<Route from (0, 0) to (0, 2): 2 moves, RR>": room.shortest(*ends),
        "<Answer impossible: No route of 3 moves from 0,0 to 0,2: ": room.exact(3, *ends),
        "<Answer invalid: move 1 ": room.check("U", *ends),
        "<Answer invalid: the route begins": room.check([(2**63, 7)], *ends),
        "<Answer found: This 2x2 Zip has a unique": mazeway.puzzle("zip", "1 .\n2 ."),
    }
    for opening, thing in shown.items():
        assert repr(thing).startswith(opening)
        assert ElementTree.fromstring(thing._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize("shape", [(300, 300), (2500, 2100), (1, 100_000)])
def test_a_huge_maze_stays_small_in_a_notebook(shape):
    maze = mazeway.generate("random", *shape, seed=1)
    for thing in (maze, maze.shortest()):
        picture = thing._repr_png_()
        assert thing._repr_svg_() is None and len(repr(thing)) < 200
        assert len(picture) < 1_000_000 and max(struct.unpack(">II", picture[16:24])) < 3200
