"""A maze and its questions."""

from __future__ import annotations

import os
import secrets
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _core, _drawing, _files, _stored
from ._answer import Answer, Routes, UndecidedError, route_of
from ._drawing import Drawable, Marks, Scene
from ._progress import watched
from ._route import Route
from ._types import Cell, CellLike, Diagonals, End, File, Limits, Options, Rules, Text

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

_MOVEMENT = ("diagonals", "diagonal_cost", "turn_cost", "fewest_turns")


class Maze(Drawable):
    """A grid of open cells and walls, perhaps with costs.

    Give one 2-D array, or nested lists, by keyword. It is copied.

    Args:
        walls: True, or not 0, for each wall.
        open: True, or not 0, for each open cell.
        costs: What it costs to enter each cell. 0, a negative number, inf, NaN and a masked cell
            are walls.
        diagonals: Allows diagonal moves where both cells beside the move are open ("clear"), where
            one is ("corner"), or "always".
        diagonal_cost: Multiplies the entered cell's cost on a diagonal move. By default √2.
        turn_cost: Is added at each change of direction.
        fewest_turns: Among the cheapest routes, take one with the fewest changes of direction.

    A maze with `costs` or any of the last four answers `shortest`, `batch`, `distances` and `check`
    alone, and takes no rules.

    The questions share these arguments:

    Ends:
        start, goal: (row, col), or "any". By default, those that the maze's file marks. Failing
            that, gaps in the border or else the corners, with a `GuessWarning`.

    Rules:
        via: Cells to pass in this order. (row, col, moves) also puts one so many moves from the
            start.
        visit: Cells to pass in any order.
        cover: Pass every open cell.
        loop: Return to the start with the last move, in 4 moves or more. It takes no goal.

    Limits:
        time_limit: Seconds; by default 60. 0 or None is no limit.
        memory_limit: Bytes, or a size such as "512MiB"; by default "4GiB".
        threads: The most threads; by default one for each core.
        seed: Picks among valid routes. With `threads=1`, the same seed gives the same route.
        progress: A tqdm bar, or a function that takes a `Progress`. An exception from it ends the
            search.

    Any number of threads may share a maze. A search releases the GIL, and works on the maze as it
    stood when it began.
    """

    __slots__ = ("__weakref__", "_core", "_notes", "_shows_ends")

    def __init__(
        self,
        *unnamed: NoReturn,
        walls: ArrayLike | None = None,
        open: ArrayLike | None = None,
        costs: ArrayLike | None = None,
        diagonals: Diagonals | None = None,
        diagonal_cost: float | None = None,
        turn_cost: float | None = None,
        fewest_turns: bool = False,
    ) -> None:
        if unnamed:
            raise TypeError("say what the array is: Maze(walls=...), Maze(open=...) or costs=...")
        if walls is not None and open is None and costs is None:
            keyword, array = "walls", walls
        elif open is not None and walls is None and costs is None:
            keyword, array = "open", open
        elif costs is not None and walls is None and open is None:
            keyword, array = "costs", costs
        else:
            hint = "; for both, costs=numpy.where(walls, 0, costs)" if costs is not None else ""
            raise ValueError(f"give exactly one of walls, open and costs{hint}")
        moves = movement(diagonals, diagonal_cost, turn_cost, fewest_turns)
        self._core = _core.of_array(keyword, array, moves) or _converted(keyword, array, moves)
        self._notes: tuple[str, ...] = ()
        # The corners of an array are not shown as its ends, though a question may assume them.
        self._shows_ends = False

    @classmethod
    def _of(cls, core: _core.Maze, notes: tuple[str, ...], shows_ends: bool = True) -> Self:
        maze = cls.__new__(cls)
        maze._core, maze._notes, maze._shows_ends = core, notes, shows_ends
        return maze

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and the columns."""
        return self._core.snapshot().shape

    @property
    def open(self) -> NDArray[np.bool_]:
        """A read-only array that is True for each open cell. It has no walls between cells."""
        return _read_only(self._core.snapshot().open().view(np.bool_))

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A read-only array that is True for each cell that is a wall."""
        return _read_only(~self.open)

    @property
    def costs(self) -> NDArray[np.float64]:
        """A read-only array of what each cell costs to enter, with inf for a wall."""
        return _read_only(self._core.snapshot().costs())

    @property
    def start(self) -> Cell | None:
        """The start that the maze's file marks or suggests."""
        return self._ends()[0]

    @property
    def goals(self) -> tuple[Cell, ...]:
        """The goals that the maze's file marks or suggests. `shortest` takes the nearest."""
        return tuple(self._ends()[1])

    @property
    def notes(self) -> tuple[str, ...]:
        """What was skipped or assumed in reading the maze and finding its ends."""
        return (*self._notes, *(note for note, _ in self._ends()[2]))

    def set_wall(self, cell: CellLike, is_wall: bool = True) -> None:
        """Shuts or opens a cell, which keeps its cost. Later questions see the change."""
        self._core.set_wall(cell, is_wall)

    def set_cost(self, cell: CellLike, cost: float) -> None:
        """Opens a cell at this cost, or shuts it if that is a wall's. The maze then has costs."""
        self._core.set_cost(cell, cost)

    def shortest(
        self,
        start: End = None,
        goal: End = None,
        *,
        closest: bool = False,
        **options: Unpack[Options],
    ) -> Route | None:
        """A shortest route, or with costs a cheapest one; None if it is proved that there is none.

        With `closest`, if the goal is cut off or a wall, the route goes to the reachable cell that
        is nearest to it in a straight line, and its `reached` is False.

        Options: via, visit, cover, loop; time_limit, memory_limit, threads, seed, progress. See
        `Maze`. At a limit it raises `UndecidedError`, which has the best route so far.
        """
        return route_of(self._core.shortest(start, goal, closest, options and watched(options)))

    def exact(
        self, moves: int, start: End = None, goal: End = None, **options: Unpack[Options]
    ) -> Answer:
        """A route of exactly so many moves, or the reason that there is none.

        Options: via, visit, cover, loop; time_limit, memory_limit, threads, seed, progress. See
        `Maze`.
        """
        if moves is None:
            raise ValueError("moves must be a whole number, not None")
        return Answer(self._core.answer("exact", moves, start, goal, watched(options)))

    def longest(self, start: End = None, goal: End = None, **options: Unpack[Options]) -> Answer:
        """A longest route. If undecided, the answer has the best so far and a bound, `at_most`.

        Options: via, visit, cover, loop; time_limit, memory_limit, threads, seed, progress. See
        `Maze`.
        """
        return Answer(self._core.answer("longest", None, start, goal, watched(options)))

    def lengths(self, start: End = None, goal: End = None, **options: Unpack[Options]) -> Answer:
        """Every length that some route has, as `feasible`. If undecided, some are still `open`.

        Options: via, visit, cover, loop; time_limit, memory_limit, threads, seed, progress. See
        `Maze`.
        """
        return Answer(self._core.answer("lengths", None, start, goal, watched(options)))

    def count(
        self,
        start: End = None,
        goal: End = None,
        *,
        moves: int | None = None,
        by_length: bool = False,
        **options: Unpack[Options],
    ) -> Answer:
        """How many routes there are, exactly: all, those of so many `moves`, or `by_length`.

        Options: via, visit, cover, loop; time_limit, memory_limit, threads, seed, progress. See
        `Maze`.
        """
        if by_length and moves is not None:
            raise ValueError("moves cannot be used with by_length, which counts every length")
        question = "by_length" if by_length else "count"
        return Answer(self._core.answer(question, moves, start, goal, watched(options)))

    def routes(
        self,
        start: End = None,
        goal: End = None,
        *,
        moves: int | None = None,
        routes: int | None = None,
        **options: Unpack[Options],
    ) -> Iterator[Route]:
        """Every route once, as it is found: all, those of so many `moves`, or the first `routes`.

        Options: via, visit, cover, loop; time_limit, memory_limit, threads, seed, progress. See
        `Maze`. The time limit is for all the routes, and runs only while one is looked for. At a
        limit the iterator raises `UndecidedError`.
        """
        return Routes(self._core.stream(False, routes, moves, start, goal, watched(options)))

    def sample(
        self,
        routes: int = 1,
        start: End = None,
        goal: End = None,
        *,
        moves: int | None = None,
        **options: Unpack[Options],
    ) -> Iterator[Route]:
        """So many `routes`, each drawn uniformly and independently; none if there is no route.

        It has to count the routes first, and on open ground reaches less far than `count` does.
        Beyond that, `exact` with a `seed` gives varied routes, though not uniformly.

        Options: as for `routes`. Without a `seed`, every call draws differently.
        """
        if routes is None:
            raise ValueError("routes must be a whole number, not None")
        if options.get("seed") is None:
            options["seed"] = secrets.randbits(64)
        return Routes(self._core.stream(True, routes, moves, start, goal, watched(options)))

    def check(
        self,
        route: Route | Iterable[CellLike] | Text,
        start: End = None,
        goal: End = None,
        *,
        moves: int | None = None,
        **rules: Unpack[Rules],
    ) -> Answer:
        """Whether a route is "valid" or "invalid", and if so at which `move` and why.

        The route is a `Route`, its cells, a text such as "RRDL", or the `Path` of such a text. It
        must join the ends, obey the rules (via, visit, cover, loop; see `Maze`) and have so many
        `moves`, if those are given. The answer's `route` has the cost of a valid one. In a maze
        from an array, the ends default to those of a `Route`.
        """
        if isinstance(route, Route) and not self._shows_ends:
            start = route.start if start is None else start
            goal = route.goal if goal is None and not rules.get("loop") else goal
        if isinstance(route, str | os.PathLike):
            route = _files.content(route)
        return Answer(self._core.check(route, moves, start, goal, rules))

    def distances(
        self,
        start: CellLike | Iterable[CellLike] | None = None,
        *,
        draw: File | None = None,
        **limits: Unpack[Limits],
    ) -> NDArray[Any]:
        """The least cost of every cell from `start`, or from the nearest of a list of starts.

        The array has the maze's shape, and -1 for a wall or a cell out of reach. It is of int64 in
        a maze where every cost is whole, and otherwise of float64. `draw` names an .svg or .png
        file for a heat map.

        Limits: time_limit, memory_limit. See `Maze`. At a limit it raises `UndecidedError`.
        """
        is_png = None if draw is None else _drawing.is_png(draw)
        array, picture, undecided = self._core.distances(start, is_png, watched(limits))
        if array is None:
            assert undecided is not None
            raise UndecidedError(Answer(undecided))
        if draw is not None and picture is not None:
            Path(draw).write_bytes(picture)
        return array

    def batch(
        self, pairs: ArrayLike, *, closest: bool = False, **limits: Unpack[Limits]
    ) -> NDArray[Any]:
        """The cost of a shortest route for each pair of ends, found on all cores.

        `pairs` is N×4: start row, start column, goal row, goal column. N×2×2 will do too. The N
        costs are moves in a maze without costs, and have the type of `distances`. One is -1 if
        there is no route, or, with a warning, if an end is on a wall. `closest` is as for
        `shortest`.

        Limits: time_limit, memory_limit, threads, progress. See `Maze`. At a limit it raises
        `UndecidedError`, whose `partial` has the costs so far.
        """
        queries = _arrays.pairs(pairs, self.shape)
        costs, on_walls, undecided = self._core.batch(queries, bool(closest), watched(limits))
        if on_walls is not None:
            first, count = on_walls
            others = f", as do {count - 1} more" if count > 1 else ""
            warnings.warn(f"pairs[{first}] has an end on a wall and gets -1{others}", stacklevel=2)
        if undecided is not None:
            raise UndecidedError(Answer(undecided), costs)
        return costs

    def read_queries(self, file: File) -> NDArray[np.int64]:
        """The N×4 pairs for `batch` in a Moving AI .scen file, or one with four numbers a line.

        What was skipped or assumed in reading it is added to `notes`.
        """
        with _files.blaming(Path(file)):
            cells, notes = self._core.snapshot().queries(_files.load(file))
        named = (f"{os.fspath(file)}: {note}" for note in notes)
        self._notes = tuple(dict.fromkeys((*self._notes, *named)))
        return cells.reshape(-1, 4).copy()

    def __str__(self) -> str:
        """The maze as text that `parse` reads back, though without any costs."""
        return self._core.snapshot().text(*self._ends()[:2])

    def __repr__(self) -> str:
        snapshot, (start, goals, _) = self._core.snapshot(), self._ends()
        parts = ["{}x{}".format(*snapshot.shape)]
        parts += [f"start={start}"] if start else []
        parts += [f"goal={goals[0]}" if len(goals) == 1 else f"{len(goals)} goals"] if goals else []
        parts += ["costs"] if snapshot.has_costs() else []
        given = zip(_MOVEMENT, snapshot.movement or (), strict=False)
        parts += [f"{name}={value}" for name, value in given if value]
        return f"<Maze {', '.join(parts)}>"

    def __copy__(self) -> Self:
        return self._of(_core.Maze(self._core.snapshot()), self._notes, self._shows_ends)

    def __getstate__(self) -> dict[str, Any]:
        fields = {"notes": self._notes, "shows_ends": self._shows_ends}
        return _stored.state(fields, self._core.snapshot())

    def __setstate__(self, state: dict[str, Any]) -> None:
        with _stored.opening("Maze", state) as fields:
            self._core = _core.Maze(_stored.maze(state["maze"]))
            self._notes, self._shows_ends = tuple(fields["notes"]), fields["shows_ends"]

    def _ends(self) -> tuple[Cell | None, list[Cell], list[tuple[str, bool]]]:
        return self._core.snapshot().ends() if self._shows_ends else (None, [], [])

    def _scene(self) -> Scene:
        start, goals, _ = self._ends()
        return Scene(
            self._core.snapshot(), Marks([start] if start else [], goals, [], [], []), None
        )


def movement(
    diagonals: object, diagonal_cost: object, turn_cost: object, fewest_turns: object
) -> _core._Movement:
    """The four keywords as the compiled module takes them. A number is kept as it prints."""
    if diagonals is None and diagonal_cost is None and turn_cost is None and not fewest_turns:
        return None
    diagonal, turn = (None if cost is None else str(cost) for cost in (diagonal_cost, turn_cost))
    return diagonals, diagonal, turn, bool(fewest_turns)


def _converted(keyword: str, array: ArrayLike, moves: _core._Movement) -> _core.Maze:
    converted = _arrays.costs(array) if keyword == "costs" else _arrays.flags(keyword, array)
    maze = _core.of_array(keyword, converted, moves)
    assert maze is not None
    return maze


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    """So that `maze.walls[cell] = True` is an error, and does not just do nothing."""
    array.flags.writeable = False
    return array
