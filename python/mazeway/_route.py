"""A route that was found."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from . import _core, _stored
from ._drawing import Drawable, Marks, Scene
from ._types import Cell, Cells

# The letter of a step is at 3 * (its rows + 1) + its columns + 1.
_LETTERS = np.frombuffer(b" U L R D ", np.uint8)
_MOST_SHOWN_LETTERS = 60


class Route(Drawable):
    """A route through a maze, as a question gives it. It cannot be changed.

    It is also the sequence of its cells: `list(route)` gives (row, col) tuples, and
    `numpy.asarray(route)` is `route.cells`. Two routes are equal if their cells are. A route draws
    the maze as it stood when the question was asked.
    """

    __slots__ = ("_cells", "_cost", "_marks", "_maze")

    def __init__(
        self, maze: _core.Snapshot, cells: Cells, cost: float, marks: _core._Marks | None
    ) -> None:
        self._maze = maze
        self._cells = cells
        self._cost = cost
        self._marks = marks

    @property
    def cells(self) -> Cells:
        """A read-only N×2 array of row and column, with both ends. A loop ends at its start."""
        return self._cells

    @property
    def moves(self) -> int:
        """The length: one less than the cells. A diagonal move is one move."""
        return len(self._cells) - 1

    @property
    def cost(self) -> float:
        """What the cells entered and the turns cost; without costs, the moves.

        It is an exact `int` in a maze where every cost is whole.
        """
        return self._cost

    @property
    def turns(self) -> int:
        """The changes of direction."""
        return int(np.diff(self._cells, n=2, axis=0).any(axis=1).sum())

    @property
    def letters(self) -> str | None:
        """U, D, L or R for each move. None in a maze with `diagonals`."""
        movement = self._maze.movement
        if movement is not None and movement[0] is not None:
            return None
        steps = self._cells[1:] - self._cells[:-1]
        return str(_LETTERS.take(3 * steps[:, 0] + steps[:, 1] + 4).tobytes(), "ascii")

    @property
    def start(self) -> Cell:
        """The first cell."""
        return self[0]

    @property
    def goal(self) -> Cell:
        """The last cell."""
        return self[-1]

    @property
    def reached(self) -> bool:
        """False if `closest=True` had to stop short of the goal."""
        return self._marks is None or not Marks(*self._marks).missed_goals

    def __len__(self) -> int:
        return len(self._cells)

    def __getitem__(self, index: int) -> Cell:
        if isinstance(index, slice | tuple):
            raise TypeError("a route gives one cell at a time; slice route.cells instead")
        row, col = self._cells[index].tolist()
        return row, col

    def __iter__(self) -> Iterator[Cell]:
        return ((row, col) for row, col in self._cells.tolist())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Cells:
        return np.array(self._cells, dtype) if copy else np.asarray(self._cells, dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return np.array_equal(self._cells, other._cells)

    def __hash__(self) -> int:
        return hash(self._cells.tobytes())

    def __repr__(self) -> str:
        parts = [f"{self.moves} move{'s' * (self.moves != 1)}"]
        if self._maze.movement is not None or self._cost != self.moves:
            parts.append(f"cost {self._cost}")
        if not self.reached:
            parts.append("short of the goal")
        if letters := self.letters:
            parts.append(letters[:_MOST_SHOWN_LETTERS] + "..." * (self.moves > _MOST_SHOWN_LETTERS))
        return f"<Route from {self.start} to {self.goal}: {', '.join(parts)}>"

    def __getstate__(self) -> dict[str, Any]:
        return _stored.state({"cost": self._cost, "marks": self._marks}, self._maze, [self._cells])

    def __setstate__(self, state: dict[str, Any]) -> None:
        with _stored.opening("Route", state) as fields:
            self._maze = _stored.maze(state["maze"])
            (self._cells,) = map(_stored.cells, state["cells"])
            self._cost = fields["cost"]
            self._marks = fields["marks"] and Marks.of(fields["marks"])

    def _scene(self) -> Scene:
        marks = self._marks or ([self.start], [self.goal], [], [], [])
        return Scene(self._maze, Marks(*marks), self._cells)
