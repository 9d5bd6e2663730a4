"""The bytes of a file, or of a text that stands for one."""

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from . import _core
from ._types import File, Text

MOST_BYTES = 2 << 30
# So much of a file is loaded before it is checked for being junk.
_TRUSTED_BYTES = 8 << 20


def load(file: File) -> bytes:
    too_large = ValueError(f"the file is larger than the limit of {MOST_BYTES >> 30} GiB")
    with open(os.fspath(file), "rb") as stream:
        if os.fstat(stream.fileno()).st_size > MOST_BYTES:
            raise too_large
        parts = [stream.read(_TRUSTED_BYTES)]
        if len(parts[0]) == _TRUSTED_BYTES and not _core.is_junk(parts[0]):
            while part := stream.read(_TRUSTED_BYTES):
                parts.append(part)
                if len(parts) * _TRUSTED_BYTES > MOST_BYTES:
                    raise too_large
    return b"".join(parts)


def content(text: Text) -> bytes:
    """A string or bytes are the content itself, and a `Path` names a file."""
    if isinstance(text, str):
        return text.encode()
    if isinstance(text, bytes | bytearray | memoryview):
        return bytes(text)
    if isinstance(text, os.PathLike):
        return load(text)
    raise ValueError(f"expected a str, bytes or a pathlib.Path, not a {type(text).__name__}")


@contextmanager
def blaming(text: object) -> Iterator[None]:
    """Adds to a reader's error the name of the file, or that a name was taken for the content."""
    try:
        yield
    except ValueError as error:
        if isinstance(text, os.PathLike):
            error.args = (f"{os.fspath(text)}: {error}",)
        elif isinstance(text, str) and os.path.isfile(text):
            error.args = (f"{error}\nA str is the text itself. For the file, give Path({text!r}).",)
        raise


def noted(remarks: Iterable[tuple[str, bool]], stacklevel: int) -> tuple[str, ...]:
    """The notes of a reader. Its guesses are also warnings, `stacklevel` being the caller's."""
    notes = []
    for note, is_guess in remarks:
        notes.append(note)
        if is_guess:
            warnings.warn(note, _core.GuessWarning, stacklevel=stacklevel + 1)
    return tuple(notes)
