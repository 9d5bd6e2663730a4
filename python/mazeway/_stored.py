"""The state in a pickle. Users keep it, so every version that was ever written must go on opening.

A state is a dict of built-in types, and so is tied to no version of NumPy:

    version   1
    fields    JSON, compressed
    maze      the JSON of its movement, a line end, and the library's packed maze; compressed
    cells     routes, each as little-endian int64 steps from the cell before; compressed

The checksum of zlib shows any damage.
"""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import numpy as np

from . import _core
from ._types import Cells

VERSION = 1
_QUICKEST = 1


def state(
    fields: dict[str, Any], maze: _core.Snapshot | None = None, cells: Sequence[Cells | None] = ()
) -> dict[str, Any]:
    return {
        "version": VERSION,
        "fields": zlib.compress(json.dumps(fields).encode(), _QUICKEST),
        "maze": None if maze is None else _packed(maze),
        "cells": [None if route is None else _steps(route) for route in cells],
    }


@contextmanager
def opening(kind: str, state: Any) -> Iterator[dict[str, Any]]:
    """Gives the fields of `state`. Whatever goes wrong in using it is reported as damage."""
    version = state.get("version") if isinstance(state, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise ValueError(
            f"this {kind} was pickled by a newer Mazeway: its state has version {version}, and "
            f"Mazeway {_core.VERSION} opens up to version {VERSION}. Upgrade Mazeway"
        )
    try:
        if version != VERSION:
            raise ValueError("it has no version")
        yield json.loads(zlib.decompress(state["fields"]))
    except (LookupError, TypeError, ValueError, zlib.error) as error:
        raise ValueError(f"this pickled {kind} is damaged: {error}") from error


def cells(steps: bytes) -> Cells:
    route = np.frombuffer(zlib.decompress(steps), "<i8").reshape(-1, 2).cumsum(0, np.int64)
    if not len(route):
        raise ValueError("a route has no cells")
    route.flags.writeable = False
    return route


# Many routes in a row have the same maze. With these two caches a pickle holds it once, and it is
# packed and unpacked once.
@lru_cache(maxsize=1)
def maze(packed: bytes) -> _core.Snapshot:
    line, _, rest = zlib.decompress(packed).partition(b"\n")
    movement = json.loads(line)
    return _core.Snapshot.unpacked(rest, movement and tuple(movement))


@lru_cache(maxsize=1)
def _packed(maze: _core.Snapshot) -> bytes:
    return zlib.compress(json.dumps(maze.movement).encode() + b"\n" + maze.packed(), _QUICKEST)


def _steps(route: Cells) -> bytes:
    return zlib.compress(np.diff(route, axis=0, prepend=0).astype("<i8").tobytes(), _QUICKEST)
