from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "VERSION",
    "Case",
    "GuessWarning",
    "Maze",
    "Snapshot",
    "Stream",
    "check_size",
    "draw_puzzle",
    "generate",
    "is_junk",
    "named_file",
    "of_array",
    "read",
    "read_cases",
    "solve_puzzle",
]

_Cell: TypeAlias = tuple[int, int]
_Cells: TypeAlias = NDArray[np.int64]
_Options: TypeAlias = Mapping[str, object]
_Remarks: TypeAlias = list[tuple[str, bool]]
_Movement: TypeAlias = tuple[object, object, object, bool] | None
_Marked: TypeAlias = Sequence[_Cell]
_Marks: TypeAlias = tuple[_Marked, _Marked, _Marked, _Marked, _Marked]
_Reply: TypeAlias = tuple[Snapshot, _Cells | None, Any, _Marks | None, tuple[str, str] | None]

VERSION: str

class GuessWarning(UserWarning):
    """The input left something open, so an answer is wrong if this guess is."""

@final
class Snapshot:
    @property
    def movement(self) -> _Movement: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    def has_costs(self) -> bool: ...
    def ends(self) -> tuple[_Cell | None, list[_Cell], _Remarks]: ...
    def open(self) -> NDArray[np.uint8]: ...
    def costs(self) -> NDArray[np.float64]: ...
    def text(self, start: _Cell | None, goals: Sequence[_Cell]) -> str: ...
    def picture(
        self, is_png: bool, marks: _Marks, cells: _Cells | None, for_print: bool
    ) -> bytes: ...
    def queries(self, file: bytes) -> tuple[_Cells, list[str]]: ...
    def packed(self) -> bytes: ...
    @staticmethod
    def unpacked(bytes: bytes, movement: _Movement) -> Snapshot: ...

@final
class Stream:
    def next(self) -> _Reply | None: ...

@final
class Maze:
    def __new__(cls, snapshot: Snapshot) -> Maze: ...
    def snapshot(self) -> Snapshot: ...
    def set_wall(self, cell: object, is_wall: object) -> None: ...
    def set_cost(self, cell: object, cost: object) -> None: ...
    def shortest(self, start: object, goal: object, closest: bool, options: _Options) -> _Reply: ...
    def answer(
        self, question: str, moves: object, start: object, goal: object, options: _Options
    ) -> _Reply: ...
    def check(
        self, route: object, moves: object, start: object, goal: object, options: _Options
    ) -> _Reply: ...
    def stream(
        self,
        is_sample: bool,
        routes: object,
        moves: object,
        start: object,
        goal: object,
        options: _Options,
    ) -> Stream: ...
    def distances(
        self, start: object, is_png: bool | None, options: _Options
    ) -> tuple[NDArray[Any] | None, bytes | None, _Reply | None]: ...
    def batch(
        self, queries: NDArray[np.uint32], closest: bool, options: _Options
    ) -> tuple[NDArray[Any], tuple[int, int] | None, _Reply | None]: ...

@final
class Case:
    def decide(
        self, number: int, explain: bool, options: _Options
    ) -> tuple[_Reply, str | None]: ...

def check_size(rows: int, cols: int) -> None: ...
def of_array(keyword: str, array: object, movement: _Movement) -> Maze | None: ...
def is_junk(opening: bytes) -> bool: ...
def named_file(file: bytes) -> str | None: ...
def read(file: bytes, reading: _Options, movement: _Movement) -> tuple[Maze, _Remarks]: ...
def generate(
    kind: str, keywords: _Options, seed: object, progress: Callable[..., object] | None
) -> Maze | str: ...
def solve_puzzle(
    kind: str, file: bytes, options: _Options
) -> tuple[_Reply, str, _Cells | None, _Remarks]: ...
def draw_puzzle(kind: str, file: bytes, is_png: bool, solutions: Sequence[_Cells]) -> bytes: ...
def read_cases(problem: str, file: bytes, is_strict: bool) -> tuple[list[Case], list[str]]: ...
