"""Puzzles, judges and generators."""

import numpy as np
import oracle
import pytest

import mazeway


@pytest.mark.parametrize("seed", range(25))
def test_numbrix_against_the_brute_force(seed):
    rng, board = np.random.default_rng(seed), np.zeros((3, 3), int)
    board.flat[rng.choice(9, 2, replace=False)] = rng.choice(9, 2, replace=False) + 1
    cells = list(np.ndindex(3, 3))
    via = [(*cell, board[cell] - 1) for cell in sorted(cells, key=board.__getitem__) if board[cell]]
    expected = oracle.routes(cells, "any", "any", via=via, cover=True)
    answer = mazeway.puzzle("numbrix", board)
    assert answer.solutions == min(len(expected), 2) and bool(answer) == bool(expected)
    found = {tuple(route) for route in (answer.route, answer.other) if route}
    assert len(found) == answer.solutions and found <= set(expected)
    assert not answer or np.array_equal(answer.board[board > 0], board[board > 0])


@pytest.mark.parametrize("kind", ["numbrix", "zip"])
def test_a_generated_puzzle_has_one_solution(kind):
    puzzle = mazeway.generate(kind, 5, 6, seed=3)
    answer = mazeway.puzzle(kind, puzzle)
    assert (puzzle.kind, answer.solutions, answer.route.moves) == (kind, 1, 29)
    assert sorted(answer.board.flat) == list(range(1, 31)) and "30" in str(answer)


def test_an_array_is_a_whole_board():
    board = mazeway.puzzle("numbrix", [[2, 3], [0, 0], [0, 0]]).board
    assert board.tolist() == [[2, 3], [1, 4], [6, 5]]
    assert mazeway.puzzle("zip", [[1, 2], [0, 0], [0, 0]]).board.shape == (3, 2)


def test_tempter_against_the_brute_force():
    text = mazeway.generate("tempter", 4, 4, cases=12, seed=1)
    words, answers = text.split(), mazeway.judge("tempter", text, strict=True)
    assert [answer.case for answer in answers] == list(range(1, 13))
    for answer, first in zip(answers, range(0, 84, 7), strict=True):
        signs = {(r, c): words[first + 3 + r][c] for r, c in np.ndindex(4, 4)}
        where = {sign: cell for cell, sign in signs.items()}
        found = oracle.routes([it for it in signs if signs[it] != "X"], where["S"], where["D"])
        is_yes = int(words[first + 2]) + 1 in map(len, found)
        assert answer.output == ("YES" if is_yes else "NO") and bool(answer) == is_yes


def test_judge_options(examples):
    (answer,) = mazeway.judge("tempter", examples / "tempter.in", case=4, explain=True)
    assert (answer.output, answer.feasible) == ("NO", [2, 8, 10, 12])
    assert mazeway.judge("labyrinth", "2 2\n..\n#.")[0].output == "3"
    for keywords, message in [({"strict": True}, "line 3"), ({"case": 2}, "no case 2")]:
        with pytest.raises(ValueError, match=message):
            mazeway.judge("labyrinth", "2 2\n..\n#.", **keywords)


def test_a_chosen_seed_is_noted():
    maze = mazeway.generate("rooms", 21, 21)
    seed = int(maze.notes[0].rpartition("=")[2])
    assert str(mazeway.generate("rooms", size=(21, 21), seed=seed)) == str(maze)


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        (["caves", 9, 9], {}, "the kinds are"),
        (["rooms"], {}, "needs a size"),
        (["rooms", 9], {}, "rows and the columns"),
        (["rooms", 10**6, 10**6], {}, "cells"),
        (["rooms", -1, 9], {}, "size must be"),
        (["rooms", 9, 9], {"thin": True}, "take thin"),
        (["random", 9, 9], {"wall_share": 25}, "from 0 to 1"),
        (["tempter"], {"cases": 10**12}, "cases must be"),
    ],
)
def test_bad_orders(arguments, keywords, message):
    with pytest.raises(ValueError, match=message):
        mazeway.generate(*arguments, **keywords)
