"""Puzzles, and the problems of online judges."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Literal

from numpy.typing import ArrayLike

from . import _arrays, _core, _files
from ._answer import Answer
from ._progress import watched
from ._puzzle import Puzzle
from ._types import Limits, Text

if TYPE_CHECKING:
    from typing_extensions import Unpack


def puzzle(
    kind: Literal["numbrix", "zip"], text: Text | ArrayLike, **limits: Unpack[Limits]
) -> Answer:
    """Solves a Numbrix or a Zip, and tells whether the solution is unique.

    `text` is the puzzle as text, the `Path` of a file, or a 2-D array with 0 for a blank. The
    answer has `solutions` (0, 1, or 2 for "two or more"), the `route`, the filled `board`, and any
    `other` solution.

    Limits: time_limit, memory_limit, threads, seed, progress. See `Maze`.
    """
    if isinstance(text, str | bytes | os.PathLike):
        content = _files.content(text)
    else:
        content = str(_arrays.board(text)).encode()
    with _files.blaming(text):
        reply, written, other, remarks = _core.solve_puzzle(kind, content, watched(limits))
    notes = _files.noted(remarks, stacklevel=2)
    return Answer(reply, puzzle=Puzzle._of(kind, written), other=other, notes=notes)


def judge(
    problem: Literal["labyrinth", "tempter"],
    text: Text,
    *,
    explain: bool = False,
    strict: bool = False,
    case: int | None = None,
    **limits: Unpack[Limits],
) -> list[Answer]:
    """An answer for each case of a judge's input, whose `output` is the line that it expects.

    Args:
        problem: "labyrinth" (OpenJudge 3752) or "tempter" (HDU 1010).
        text: The input, or the `Path` of a file.
        explain: For a NO, also find the lengths that would have worked, as `feasible`.
        strict: Raise `ValueError` unless the input is exactly in the judge's format and limits.
        case: That case alone, counted from 1.

    Limits: time_limit, memory_limit, threads, seed, progress. See `Maze`. They are for each case,
    and by default there is no time limit.
    """
    with _files.blaming(text):
        cases, notes = _core.read_cases(problem, _files.content(text), bool(strict))
    if case is not None and case not in range(1, len(cases) + 1):
        raise ValueError(f"there is no case {case!r}: the input has {len(cases)}, counted from 1")
    answers, options = [], watched(limits)
    for number in range(1, len(cases) + 1) if case is None else [int(case)]:
        reply, output = cases[number - 1].decide(number, bool(explain), options)
        answers.append(Answer(reply, output=output, notes=tuple(notes)))
    return answers
