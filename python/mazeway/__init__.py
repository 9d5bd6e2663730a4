"""Routes in grid mazes: the shortest, the longest, one of an exact length, and how many there are.

>>> import mazeway
>>> maze = mazeway.Maze(walls=[[0, 1, 0], [0, 0, 0]])
>>> maze.shortest((0, 0), (0, 2)).letters
'DRRU'
>>> maze.exact(5, (0, 0), (0, 2)).reason
'parity'

A cell is (row, column), counted from 0 at the top left. A route never visits a cell twice. Every
"yes" comes with a route and every "no" is proved; otherwise the answer is "undecided". Bad input
raises `ValueError`, or `OSError` for a file.

Start with `Maze`, `read`, `parse` or `generate`.
"""

from . import _core
from ._answer import Answer, UndecidedError
from ._core import GuessWarning
from ._generate import generate
from ._maze import Maze
from ._problems import judge, puzzle
from ._progress import Progress
from ._puzzle import Puzzle
from ._reading import parse, read
from ._route import Route

__version__: str = _core.VERSION
__all__ = [
    "Answer",
    "GuessWarning",
    "Maze",
    "Progress",
    "Puzzle",
    "Route",
    "UndecidedError",
    "generate",
    "judge",
    "parse",
    "puzzle",
    "read",
]

# Stored pickles then name the package alone, and its modules stay free to move.
for _public in (Answer, Maze, Progress, Puzzle, Route, UndecidedError):
    _public.__module__ = __name__
