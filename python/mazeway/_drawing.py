"""Pictures, as files and in a notebook."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from . import _core
from ._types import Cell, Cells, File

# A notebook gets SVG up to so many cells, which is some hundred kB, and PNG beyond.
_MOST_SVG_CELLS = 1 << 16
# A maze with a longer side is shrunk for a notebook, whose file would otherwise grow by megabytes.
_LONGEST_SIDE = 1024


class Marks(NamedTuple):
    """The cells that a picture marks."""

    starts: Sequence[Cell]
    goals: Sequence[Cell]
    via: Sequence[Cell]
    visit: Sequence[Cell]
    missed_goals: Sequence[Cell]

    @classmethod
    def of(cls, lists: Iterable[Iterable[Sequence[int]]]) -> "Marks":
        return cls(*([(row, col) for row, col in cells] for cells in lists))


class Scene(NamedTuple):
    """A maze with its marks and a route."""

    maze: _core.Snapshot
    marks: Marks
    cells: Cells | None

    def picture(self, is_png: bool, for_print: bool = False) -> bytes:
        return self.maze.picture(is_png, self.marks, self.cells, for_print)

    def svg_preview(self) -> str | None:
        rows, cols = self.maze.shape
        is_small = rows * cols <= _MOST_SVG_CELLS and max(rows, cols) <= _LONGEST_SIDE
        return self.picture(is_png=False).decode() if is_small else None

    def png_preview(self) -> bytes | None:
        rows, cols = self.maze.shape
        if max(rows, cols) > _LONGEST_SIDE:
            return self._shrunk(-(-max(rows, cols) // _LONGEST_SIDE)).picture(is_png=True)
        return self.picture(is_png=True) if rows * cols > _MOST_SVG_CELLS else None

    def _shrunk(self, factor: int) -> "Scene":
        """A cell for each square of `factor` a side: the one that a fixed lottery picks.

        That keeps the share of walls, where a regular sample may hit the posts of a maze alone.
        """
        is_open, lottery = self.maze.open(), np.random.default_rng(0)

        def picks(side: int) -> Cells:
            firsts = np.arange(0, side, factor)
            return lottery.integers(firsts, np.minimum(firsts + factor, side))

        rows, cols = map(picks, is_open.shape)
        sample = is_open[np.ix_(rows, cols)].astype(np.bool_, order="C")
        marks = Marks(*([(r // factor, c // factor) for r, c in cells] for cells in self.marks))
        route = None if self.cells is None else self.cells // factor
        if route is not None:
            route = route[np.diff(route, axis=0, prepend=-1).any(axis=1)]
            sample[route[:, 0], route[:, 1]] = True
        maze = _core.of_array("open", sample, None)
        assert maze is not None
        return Scene(maze.snapshot(), marks, route)


class Drawable:
    """What has a picture."""

    __slots__ = ()

    def _scene(self) -> Scene:
        raise NotImplementedError

    def draw(self, file: File, *, for_print: bool = False) -> None:
        """Writes a picture to `file`, which ends in .svg or .png.

        With `for_print`, the walls are black and the picture fits a page.
        """
        Path(file).write_bytes(self._scene().picture(is_png(file), for_print))

    def _repr_svg_(self) -> str | None:
        return self._scene().svg_preview()

    def _repr_png_(self) -> bytes | None:
        return self._scene().png_preview()


def is_png(file: File) -> bool:
    suffix = Path(file).suffix.lower()
    if suffix not in (".svg", ".png"):
        raise ValueError(f"a picture's name must end in .svg or .png, not {os.fspath(file)!r}")
    return suffix == ".png"
