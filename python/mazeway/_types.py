"""The types of arguments, and the keywords that several functions share."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from ._progress import Watcher

Cell: TypeAlias = tuple[int, int]
Cells: TypeAlias = NDArray[np.int64]
CellLike: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
End: TypeAlias = CellLike | Literal["any"] | None
Diagonals: TypeAlias = Literal["clear", "corner", "always"]
File: TypeAlias = str | os.PathLike[str]
Text: TypeAlias = str | bytes | os.PathLike[str]
Symbol: TypeAlias = str | int


class Limits(TypedDict, total=False):
    """What a search may spend."""

    time_limit: float | None
    memory_limit: int | str | None
    threads: int | None
    seed: int | None
    progress: Watcher | None


class Rules(TypedDict, total=False):
    """What a route must do."""

    via: Iterable[CellLike] | None
    visit: Iterable[CellLike] | None
    cover: bool
    loop: bool


class Options(Rules, Limits, total=False):
    """The keywords of a question."""
