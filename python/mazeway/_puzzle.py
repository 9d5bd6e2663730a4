"""A Numbrix or a Zip, as its text."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from . import _core, _drawing, _stored
from ._types import Cells, File


class Puzzle(str):
    """The text of a Numbrix or a Zip, from `generate`. It is a `str` that can also draw itself."""

    _kind: str

    @classmethod
    def _of(cls, kind: str, text: str) -> Puzzle:
        puzzle = cls(text)
        puzzle._kind = kind
        return puzzle

    @property
    def kind(self) -> str:
        """Either "numbrix" or "zip"."""
        return self._kind

    def draw(self, file: File) -> None:
        """Writes a sheet fit to print to `file`, which ends in .svg or .png."""
        Path(file).write_bytes(self._picture(_drawing.is_png(file)))

    def _picture(self, is_png: bool, solutions: Sequence[Cells] = ()) -> bytes:
        return _core.draw_puzzle(self._kind, self.encode(), is_png, solutions)

    def _repr_svg_(self) -> str:
        return self._picture(is_png=False).decode()

    def __getstate__(self) -> dict[str, Any]:
        return _stored.state({"kind": self._kind})

    def __setstate__(self, state: dict[str, Any]) -> None:
        with _stored.opening("Puzzle", state) as fields:
            self._kind = fields["kind"]
