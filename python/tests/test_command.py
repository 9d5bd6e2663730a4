"""The package and the command give the same JSON, text and pictures."""

import json

import numpy as np
import pytest

import mazeway

ONE_THREAD = {"threads": 1, "seed": 5}


def flags(keywords):
    for keyword, given in keywords.items():
        flag = "--" + {"start": "from", "goal": "to"}.get(keyword, keyword).replace("_", "-")
        for value in given if isinstance(given, list) else [given]:
            if isinstance(value, tuple):
                value = "{},{}@{}".format(*value) if value[2:] else "{},{}".format(*value)
            yield flag if value is True else f"{flag}={value}"


@pytest.mark.parametrize(
    ("question", "keywords"),
    [
        ("exact", {"moves": 44, **ONE_THREAD}),
        ("exact", {"moves": 45}),
        (
            "exact",
            {"moves": 20, "goal": "any", "via": [(0, 3, 3)], "visit": [(2, 5)], **ONE_THREAD},
        ),
        ("longest", {"loop": True, "start": (2, 0), **ONE_THREAD}),
        ("lengths", {"start": "any"}),
        ("count", {"by_length": True}),
        ("count", {"cover": True}),
        ("check", {"route": "RRRDDU"}),
        ("check", {"route": "RRR", "goal": (0, 3)}),
    ],
)
def test_answers(command, examples, tmp_path, question, keywords):
    file = examples / "garden.txt"
    answer = getattr(mazeway.read(file), question)(**keywords)
    assert [json.loads(answer.to_json())] == command(question, file, *flags(keywords), "--json")
    if question in ("exact", "longest", "check"):
        said = command(question, file, *flags(keywords), "--draw", tmp_path / "theirs.svg")
        answer.draw(tmp_path / "ours.svg")
        assert said.splitlines()[0] == str(answer)
        assert (tmp_path / "ours.svg").read_text() == (tmp_path / "theirs.svg").read_text()


@pytest.mark.parametrize(
    "moves",
    [{}, {"turn_cost": 0.5, "fewest_turns": True}, {"diagonals": "corner", "diagonal_cost": 1.5}],
)
def test_costs(command, examples, tmp_path, moves):
    file, ends = examples / "hills.csv", {"start": (0, 0), "goal": (2, 3), "closest": True}
    maze, common = mazeway.read(file, costs=True, **moves), [file, "--costs", *flags(moves)]
    ours, theirs = tmp_path / "ours.png", tmp_path / "theirs.png"
    route = maze.shortest(**ends)
    (keys,) = command("shortest", *common, *flags(ends), "--cells", "--json", "--draw", theirs)
    assert (route.cost, route.turns, route.reached) == (keys["cost"], keys["turns"], False)
    assert (route.letters, route.cells.tolist()) == (keys.get("route"), keys["cells"])
    route.draw(ours)
    assert ours.read_bytes() == theirs.read_bytes()

    (keys,) = command("distances", *common, "--from=4,7", "--json", "--draw", theirs)
    assert np.array_equal(maze.distances((4, 7), draw=ours), keys["distances"])
    assert ours.read_bytes() == theirs.read_bytes()


@pytest.mark.parametrize(("name", "method"), [("list", "routes"), ("sample", "sample")])
def test_many_routes(command, examples, name, method):
    file, keywords = examples / "garden.txt", {"routes": 5, **ONE_THREAD}
    routes = getattr(mazeway.read(file), method)(**keywords)
    assert [route.letters for route in routes] == command(name, file, *flags(keywords)).split()


def test_show_puzzle_and_judge(command, examples, tmp_path):
    file = examples / "level.json"
    with pytest.warns(mazeway.GuessWarning, match="`1` as wall"):
        assert str(mazeway.read(file, goal=(2, 4))) == command("show", file, "--to=2,4")

    file, ours, theirs = examples / "numbrix.txt", tmp_path / "ours.svg", tmp_path / "theirs.svg"
    answer = mazeway.puzzle("numbrix", file)
    answer.draw(ours)
    keys = command("puzzle", "numbrix", file, "--json", "--draw", theirs)
    assert [json.loads(answer.to_json())] == keys and ours.read_text() == theirs.read_text()

    answers = mazeway.judge("tempter", examples / "tempter.in", explain=True, threads=1)
    keys = command(
        "judge", "tempter", examples / "tempter.in", "--explain", "--threads=1", "--json"
    )
    assert [json.loads(answer.to_json()) for answer in answers] == keys


@pytest.mark.parametrize(
    ("kind", "keywords"),
    [
        ("random", {"wall_share": 0.4}),
        ("perfect", {"thin": True}),
        ("braided", {}),
        ("rooms", {}),
        ("numbrix", {"clues": 12}),
        ("zip", {"wall_share": 0.2}),
        ("labyrinth", {}),
        ("tempter", {"cases": 3, "strong": True}),
    ],
)
def test_generate(command, tmp_path, kind, keywords):
    made = mazeway.generate(kind, 5, 6, seed=7, **keywords)
    arguments = ["generate", kind, "--size=5x6", "--seed=7", *flags(keywords)]
    assert str(made) == command(*arguments)
    if type(made) is not str:
        command(*arguments, "--draw", tmp_path / "theirs.svg")
        made.draw(tmp_path / "ours.svg", **({} if isinstance(made, str) else {"for_print": True}))
        assert (tmp_path / "ours.svg").read_text() == (tmp_path / "theirs.svg").read_text()
