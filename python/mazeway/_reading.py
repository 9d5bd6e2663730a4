"""Mazes from files and texts."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from . import _core, _files
from ._maze import Maze, movement
from ._types import CellLike, Diagonals, File, Symbol

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Reading(TypedDict, total=False):
    """The keywords of `read` and `parse`."""

    wall_symbols: Symbol | Iterable[Symbol] | None
    start_symbol: Symbol | None
    goal_symbol: Symbol | None
    start: CellLike | None
    goal: CellLike | None
    costs: bool
    terrain: Mapping[str, float] | Mapping[int, float] | None
    light_walls: bool
    size: tuple[int, int] | None
    diagonals: Diagonals | None
    diagonal_cost: float | None
    turn_cost: float | None
    fewest_turns: bool


def read(file: File, **reading: Unpack[Reading]) -> Maze:
    """The maze in a file, whose format is recognised from its content.

    It takes symbols, numbers, CSV, JSON, .npy, wall drawings, game levels, Moving AI and ROS maps,
    and pictures. Whatever is skipped or assumed is in the maze's `notes`, and a guess is also a
    `GuessWarning`.

    Args:
        wall_symbols: The symbols that are walls, which makes every other one floor: a list, or a
            string of single characters such as "#~". A number such as "-1" is one symbol.
        start_symbol, goal_symbol: The symbols that mark the ends.
        start, goal: The ends as (row, col), whatever the file marks.
        costs: Each number is the cost of entering its cell.
        terrain: Symbols that are floor, with what they cost to enter, such as {"~": 5}.
        light_walls: In a picture, the walls are lighter than the floor.
        size: The (rows, cols) of cells in a picture.
        diagonals, diagonal_cost, turn_cost, fewest_turns: As for `Maze`.

    Raises:
        OSError: If the file cannot be read.
        ValueError: If it is no maze, or could be read in two ways.
    """
    if isinstance(file, str) and "\n" in file and not os.path.exists(file):
        raise FileNotFoundError(errno.ENOENT, "No such file; for a text, use mazeway.parse")
    with _files.blaming(Path(file)):
        content = _files.load(file)
        name = _core.named_file(content)
        named = None if name is None else _named_file(Path(file).parent / name)
        core, remarks = _maze(content, named, reading)
    return Maze._of(core, _files.noted(remarks, stacklevel=2))


def parse(text: str | bytes, **reading: Unpack[Reading]) -> Maze:
    """The maze in a text, or in the bytes of a file. The keywords are those of `read`."""
    if not isinstance(text, str | bytes | bytearray | memoryview):
        raise ValueError(
            f"parse takes a str or bytes, not a {type(text).__name__}; use mazeway.read for a "
            "file, and mazeway.Maze for an array"
        )
    if isinstance(text, str) and os.path.isfile(text) and os.path.splitext(text)[1][1:].isalpha():
        raise ValueError(f"{text!r} is the name of a file; use mazeway.read for it")
    core, remarks = _maze(_files.content(text), None, reading)
    return Maze._of(core, _files.noted(remarks, stacklevel=2))


def _maze(
    content: bytes, named_file: bytes | None, reading: Reading
) -> tuple[_core.Maze, list[tuple[str, bool]]]:
    keywords = list(Reading.__annotations__)
    for keyword in reading.keys() - keywords:
        raise TypeError(f"unexpected keyword '{keyword}': the options are {', '.join(keywords)}")
    get, terrain = reading.get, reading.get("terrain") or {}
    if not isinstance(terrain, Mapping):
        raise ValueError(f'terrain must be a dict such as {{"~": 5}}, not {terrain!r}')
    start_symbol, goal_symbol = get("start_symbol"), get("goal_symbol")
    options = {
        "wall_symbols": _symbols(reading.get("wall_symbols")),
        "start_symbol": None if start_symbol is None else str(start_symbol),
        "goal_symbol": None if goal_symbol is None else str(goal_symbol),
        "start": get("start"),
        "goal": get("goal"),
        "costs": bool(get("costs")),
        "terrain": [(str(symbol), cost) for symbol, cost in terrain.items()],
        "light_walls": bool(get("light_walls")),
        "size": get("size"),
        "named_file": named_file,
    }
    moves = movement(get("diagonals"), get("diagonal_cost"), get("turn_cost"), get("fewest_turns"))
    return _core.read(content, options, moves)


def _symbols(given: Symbol | Iterable[Symbol] | None) -> list[str]:
    if given is None:
        return []
    is_number = isinstance(given, str) and given.removeprefix("-").isdecimal()
    if is_number or not isinstance(given, Iterable):
        return [str(given)]
    return [str(symbol) for symbol in given]


def _named_file(path: Path) -> bytes:
    """A file must not make the reader wait on a pipe or read a device."""
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "The map's picture is not a regular file", str(path))
    return _files.load(path)
