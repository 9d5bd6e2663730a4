"""Telling the caller how a search stands."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol, TypeAlias


class Progress(NamedTuple):
    """Where a running search stands. A question fills in what it knows, and the rest is None.

    Attributes:
        best: The moves of the longest route so far.
        at_most: It is proved that no route has more moves.
        done: The share of the work that is done, from 0 to 1.
    """

    best: int | None
    at_most: int | None
    done: float | None


class Bar(Protocol):
    """What is used of a tqdm bar."""

    @property
    def n(self) -> float: ...
    @property
    def total(self) -> float | None: ...
    def update(self, n: float = ..., /) -> object: ...
    def reset(self, total: float, /) -> object: ...
    def set_postfix_str(self, s: str, /, *, refresh: bool) -> object: ...


Watcher: TypeAlias = Callable[[Progress], object] | Bar


def watched(options: Mapping[str, Any]) -> Mapping[str, object]:
    """`options`, with any `progress` in the form that the compiled module calls."""
    if options.get("progress") is None:
        return options
    return {**options, "progress": relay(options["progress"])}


def relay(watcher: Watcher) -> Callable[..., object]:
    if callable(watcher):
        return lambda *fields: watcher(Progress(*fields))
    if hasattr(watcher, "set_postfix_str"):
        return lambda *fields: _show(watcher, Progress(*fields))
    raise ValueError(f"progress must be a function or a tqdm bar, not {watcher!r}")


def _show(bar: Bar, progress: Progress) -> None:
    best, at_most, done = progress
    if best is not None and at_most:
        bar.set_postfix_str(f"best {best}, at most {at_most}", refresh=False)
        done = best / at_most if done is None else done
    if done is not None and not bar.total:
        bar.reset(100)
    bar.update(0 if done is None else int(done * (bar.total or 0)) - bar.n)
