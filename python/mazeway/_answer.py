"""The answer to a question that may have no route, or be undecided."""

from __future__ import annotations

import json
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal, cast

import numpy as np
from numpy.typing import NDArray

from . import _core, _drawing, _stored
from ._drawing import Drawable, Marks, Scene
from ._puzzle import Puzzle
from ._route import Route
from ._types import Cell, Cells, File

Status = Literal["found", "impossible", "undecided", "valid", "invalid"]

_MOST_SHOWN_CHARACTERS = 300
# A notebook shows a larger puzzle's solution as a plain route, since no number could be read.
_MOST_NUMBERED_CELLS = 2500


class Answer(Drawable):
    """A question's answer: a route or a number, a proved "no", or what was known at a limit.

    Its attributes are the keys of the command's JSON, and one that does not apply is None.
    `str(answer)` says it in words. `bool(answer)` is whether there is such a route, or for `check`
    whether it is valid, and raises `UndecidedError` if that is not known.
    """

    __slots__ = (
        "_json",
        "_keys",
        "_notes",
        "_other",
        "_output",
        "_puzzle",
        "_sentence",
        "_shown",
        "_shown_cost",
    )

    def __init__(
        self,
        reply: _core._Reply,
        *,
        output: str | None = None,
        puzzle: Puzzle | None = None,
        other: Cells | None = None,
        notes: tuple[str, ...] = (),
    ) -> None:
        maze, cells, self._shown_cost, marks, words = reply
        assert marks is not None and words is not None
        self._shown = Scene(maze, Marks(*marks), cells)
        self._json, self._sentence = words
        self._keys: dict[str, Any] = json.loads(self._json)
        self._output, self._puzzle, self._other, self._notes = output, puzzle, other, notes

    @property
    def status(self) -> Status:
        """One of "found", "impossible" and "undecided"; for `check`, "valid" or "invalid"."""
        return cast(Status, self._keys["status"])

    @property
    def route(self) -> Route | None:
        """The route that was found, the best so far if undecided, or the valid one."""
        maze, marks, cells = self._shown
        if cells is None or self.status == "invalid":
            return None
        return Route(maze, cells, self._shown_cost, marks)

    @property
    def moves(self) -> int | None:
        """The length of `route`."""
        return self._keys.get("moves")

    @property
    def start(self) -> Cell | None:
        """The start that was asked about. A free one is that of the route."""
        return next(iter(self._shown.marks.starts), None)

    @property
    def goal(self) -> Cell | None:
        """The goal that was asked about. A free one is that of the route."""
        return next(iter(self._shown.marks.goals), None)

    @property
    def reason(self) -> str | None:
        """Why it is impossible: disconnected, parity, too_short, too_long, exhausted or rules."""
        return self._keys.get("reason")

    @property
    def message(self) -> str | None:
        """Why it is impossible or invalid, in words."""
        return self._keys.get("message")

    @property
    def limit(self) -> str | None:
        """What left it undecided: "time" or "memory"."""
        return self._keys.get("limit")

    @property
    def at_most(self) -> int | None:
        """For `longest`, a proved bound on the moves. It is those of the route once "found"."""
        return self._keys.get("at_most")

    @property
    def at_least(self) -> int | None:
        """For an undecided `shortest` under rules, a proved bound on the moves."""
        return self._keys.get("at_least")

    @property
    def feasible(self) -> list[int] | None:
        """For `lengths`, each number of moves that some route is proved to have, rising."""
        return self._lengths("feasible")

    @property
    def open(self) -> list[int] | None:
        """For `lengths`, each number of moves that is undecided, rising."""
        return self._lengths("open")

    @property
    def count(self) -> int | None:
        """For `count`, the number of routes."""
        return _integer(self._keys["count"]) if "count" in self._keys else None

    @property
    def by_length(self) -> dict[int, int] | None:
        """For `count(by_length=True)`, the number of routes with each number of moves."""
        counts = self._keys.get("by_length")
        return None if counts is None else {int(key): _integer(counts[key]) for key in counts}

    @property
    def move(self) -> int | None:
        """For an invalid route, the first bad move, counted from 1, if one is to blame."""
        return self._keys.get("move")

    @property
    def solutions(self) -> int | None:
        """For a puzzle, 0, 1, or 2 for "two or more"."""
        return self._keys.get("solutions")

    @property
    def other(self) -> Route | None:
        """For a puzzle, a second solution."""
        other = self._other
        return None if other is None else Route(self._shown.maze, other, len(other) - 1, None)

    @property
    def board(self) -> NDArray[np.int64] | None:
        """For a puzzle, its cells numbered from 1 along `route`, with 0 for one out of play."""
        maze, _, cells = self._shown
        if self._puzzle is None or cells is None:
            return None
        board = np.zeros(maze.shape, np.int64)
        board[cells[:, 0], cells[:, 1]] = np.arange(1, len(cells) + 1)
        return board

    @property
    def case(self) -> int | None:
        """For `judge`, the case's number, counted from 1."""
        return self._keys.get("case")

    @property
    def output(self) -> str | None:
        """For `judge`, the line that the judge expects."""
        return self._output

    @property
    def notes(self) -> tuple[str, ...]:
        """For `puzzle` and `judge`, what was skipped or assumed in reading the text."""
        return self._notes

    def to_json(self) -> str:
        """The line that the command prints with `--json`."""
        return self._json

    def draw(self, file: File, *, for_print: bool = False) -> None:
        """Writes a picture to `file`, which ends in .svg or .png.

        It has the maze and the route, or an invalid one up to its first bad move. With
        `for_print`, the walls are black and the picture fits a page, as a puzzle's always does.
        """
        if self._puzzle is None:
            return super().draw(file, for_print=for_print)
        Path(file).write_bytes(self._sheet(self._puzzle, _drawing.is_png(file)))

    def __bool__(self) -> bool:
        if self.status == "undecided":
            raise UndecidedError(self)
        return self.status in ("found", "valid") and self._keys.get("count") != "0"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Answer):
            return NotImplemented
        return (self._json, self.route) == (other._json, other.route)

    def __hash__(self) -> int:
        return hash(self._json)

    def __str__(self) -> str:
        return self._sentence

    def __repr__(self) -> str:
        line = (
            self._sentence.partition("\n")[0].removeprefix("Undecided: ").removeprefix("Invalid: ")
        )
        if len(line) > _MOST_SHOWN_CHARACTERS:
            line = f"{line[: _MOST_SHOWN_CHARACTERS // 2]}...{line[-_MOST_SHOWN_CHARACTERS // 2 :]}"
        return f"<Answer {self.status}: {line}>"

    def __getstate__(self) -> dict[str, Any]:
        maze, marks, cells = self._shown
        fields = {
            "json": self._json,
            "sentence": self._sentence,
            "cost": self._shown_cost,
            "marks": marks,
            "output": self._output,
            "puzzle": self._puzzle and [self._puzzle.kind, self._puzzle],
            "notes": self._notes,
        }
        return _stored.state(fields, maze, [cells, self._other])

    def __setstate__(self, state: dict[str, Any]) -> None:
        with _stored.opening("Answer", state) as fields:
            cells, other = (None if it is None else _stored.cells(it) for it in state["cells"])
            marks, words = Marks.of(fields["marks"]), (fields["json"], fields["sentence"])
            Answer.__init__(
                self,
                (_stored.maze(state["maze"]), cells, fields["cost"], marks, words),
                output=fields["output"],
                puzzle=fields["puzzle"] and Puzzle._of(*fields["puzzle"]),
                other=other,
                notes=tuple(fields["notes"]),
            )

    def _scene(self) -> Scene:
        return self._shown

    def _repr_svg_(self) -> str | None:
        rows, cols = self._shown.maze.shape
        if self._puzzle is None or rows * cols > _MOST_NUMBERED_CELLS:
            return super()._repr_svg_()
        return self._sheet(self._puzzle, is_png=False).decode()

    def _sheet(self, puzzle: Puzzle, is_png: bool) -> bytes:
        solutions = [cells for cells in (self._shown.cells, self._other) if cells is not None]
        return puzzle._picture(is_png, solutions)

    def _lengths(self, key: str) -> list[int] | None:
        if key not in self._keys:
            return None
        return sorted(moves for low, high in self._keys[key] for moves in range(low, high + 1, 2))


class UndecidedError(RuntimeError):
    """A limit was reached where only a decided answer will do, so that it cannot pass for a "no".

    Attributes:
        answer: What was known by then, such as the best route so far.
        partial: For `Maze.batch`, the array for the pairs before the first that is undecided.
    """

    def __init__(self, answer: Answer, partial: NDArray[Any] | None = None) -> None:
        super().__init__(answer, partial)
        self.answer = answer
        self.partial = partial

    def __str__(self) -> str:
        return str(self.answer)


def route_of(reply: _core._Reply) -> Route | None:
    """The result of a question that gives a route or None."""
    maze, cells, cost, marks, words = reply
    if words is not None:
        raise UndecidedError(Answer(reply))
    return None if cells is None else Route(maze, cells, cost, marks)


class Routes:
    """Routes that are found one at a time. After an exception it can be asked again."""

    def __init__(self, stream: _core.Stream) -> None:
        self._stream = stream

    def __iter__(self) -> Routes:
        return self

    def __next__(self) -> Route:
        reply = self._stream.next()
        route = None if reply is None else route_of(reply)
        if route is None:
            raise StopIteration
        return route


def _integer(digits: str) -> int:
    # `int` refuses a text of over 4300 digits.
    return int(Decimal(digits))
