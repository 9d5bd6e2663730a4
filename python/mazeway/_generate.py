"""New mazes, puzzles and test files."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING, Literal, TypedDict, overload

from . import _core
from ._maze import Maze
from ._progress import Watcher, relay
from ._puzzle import Puzzle

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Nine digits are few enough to type again.
_FRESH_SEEDS = 1_000_000_000


class Order(TypedDict, total=False):
    """The keywords of `generate`."""

    size: tuple[int, int] | None
    seed: int | None
    thin: bool
    wall_share: float | None
    clues: int | None
    cases: int | None
    strong: bool
    progress: Watcher | None


@overload
def generate(
    kind: Literal["random", "perfect", "braided", "rooms"],
    rows: int | None = None,
    cols: int | None = None,
    **order: Unpack[Order],
) -> Maze: ...
@overload
def generate(
    kind: Literal["numbrix", "zip"],
    rows: int | None = None,
    cols: int | None = None,
    **order: Unpack[Order],
) -> Puzzle: ...
@overload
def generate(
    kind: Literal["labyrinth", "tempter"],
    rows: int | None = None,
    cols: int | None = None,
    **order: Unpack[Order],
) -> str: ...
@overload
def generate(
    kind: str, rows: int | None = None, cols: int | None = None, **order: Unpack[Order]
) -> Maze | str: ...
def generate(
    kind: str, rows: int | None = None, cols: int | None = None, **order: Unpack[Order]
) -> Maze | str:
    """A new maze, puzzle or test file.

    Kinds:
        random, perfect, braided, rooms: A `Maze` with a route from its start at the top left to
            its goal at the bottom right. It has scattered walls, corridors without loops, corridors
            with loops, or rooms with doors. Odd sides suit corridors.
        numbrix, zip: A `Puzzle` with one solution.
        labyrinth, tempter: The text of a test file for `judge`. It needs no size.

    Args:
        size: (rows, cols), in place of those two.
        seed: Gives the same result on any machine and in every release. Without it, a maze's
            `notes` have the seed that was chosen.
        thin: For perfect and braided, put the walls between the cells.
        wall_share: For random (by default 0.25) and zip (0), the chance of a wall.
        clues: For a puzzle, keep at least so many clues. By default it has none to spare.
        cases: For tempter, how many; by default 20.
        strong: For tempter, cases that break more wrong solutions, and slow ones too.
        progress: For a puzzle, as for `Maze`.
    """
    keywords = list(Order.__annotations__)
    for keyword in order.keys() - keywords:
        raise TypeError(f"unexpected keyword '{keyword}': the options are {', '.join(keywords)}")
    size: object = order.get("size")
    if rows is not None or cols is not None:
        if size is not None or rows is None or cols is None:
            raise ValueError(f"give the rows and the columns once, as in generate({kind!r}, 9, 9)")
        size = rows, cols
    seed, progress, notes = order.get("seed"), order.get("progress"), []
    if seed is None:
        seed = secrets.randbelow(_FRESH_SEEDS)
        notes.append(f"made with seed={seed}")
    given = {
        "size": size,
        "thin": bool(order.get("thin")),
        "wall_share": order.get("wall_share"),
        "clues": order.get("clues"),
        "cases": order.get("cases"),
        "strong": bool(order.get("strong")),
    }
    made = _core.generate(kind, given, seed, None if progress is None else relay(progress))
    if isinstance(made, _core.Maze):
        return Maze._of(made, tuple(notes))
    return Puzzle._of(kind.lower(), made) if kind.lower() in ("numbrix", "zip") else made
