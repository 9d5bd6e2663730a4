"""Turning whatever NumPy takes for an array into a form that the compiled module reads."""

import numbers
import warnings
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core

_NATIVE_COSTS = [np.dtype(name) for name in ("f8", "f4", "i8", "u1", "i4", "u2", "u8")]
_EXACT_FLOATS_END = np.float64(2**53)


def flags(keyword: str, given: ArrayLike) -> NDArray[np.bool_]:
    """Where the array that is given as `walls` or `open` is not 0."""
    array = _table(keyword, given)
    if np.ma.is_masked(array):
        raise ValueError(
            f"{keyword} has masked cells; say what they are with .filled(True or False)"
        )
    array = _real(keyword, np.ma.getdata(array))
    is_set = array != 0
    if array.dtype.kind != "b" and is_set.any():
        if (array != array).any():
            raise ValueError(f"{keyword} has NaN; say what it is with numpy.nan_to_num(nan=1 or 0)")
        others = is_set & (array != array.flat[is_set.argmax()])
        if others.any():
            values = " and ".join(str(array.flat[it.argmax()]) for it in (is_set, others))
            meaning = "a wall" if keyword == "walls" else "open"
            message = (
                f"{keyword} has several values besides 0, such as {values}; assuming that each is "
                f"{meaning}. Give booleans, as in {keyword}=array > limit, or use costs=array"
            )
            warnings.warn(message, _core.GuessWarning, stacklevel=4)
    return np.ascontiguousarray(is_set)


def costs(given: ArrayLike) -> NDArray[Any]:
    """The same costs. A masked cell is a wall, as NaN is."""
    array = _table("costs", given)
    is_list = isinstance(given, list | tuple)
    if (
        is_list
        and array.dtype.kind == "f"
        and (array[np.isfinite(array)] >= _EXACT_FLOATS_END).any()
    ):
        # NumPy has rounded large integers to suit an `inf` or a negative number beside them.
        array = np.array(given, dtype=object)
    array = _real("costs", np.ma.filled(array, 0))
    kind, size = array.dtype.kind, array.dtype.itemsize
    if kind == "O":
        array = _of_objects(array)
    elif kind == "f" and size > 8:
        array = _doubles(array)
    elif kind == "f" and size < 4:
        # A float stands for the decimal that it prints as, and a wider type prints more digits.
        values, places = np.unique(array, return_inverse=True)
        with np.errstate(invalid="ignore"):
            printed = values.astype(str).astype("f8")
        decimals = np.where(values == np.floor(values), values, printed)
        array = decimals[places].reshape(array.shape)
    native = array.dtype.newbyteorder("=")
    return np.require(array, native if native in _NATIVE_COSTS else "i8", ["C", "A", "E"])


def pairs(given: ArrayLike, shape: tuple[int, int]) -> NDArray[np.uint32]:
    """The queries of a batch, as N×4."""
    array = _array("pairs", given)
    if array.shape == (0,) or array.shape[1:] == (2, 2):
        array = array.reshape(-1, 4)
    if array.shape[1:] != (4,):
        wanted = "N×4: start row, start column, goal row, goal column"
        raise ValueError(f"pairs must be {wanted}. Its shape is {array.shape}")
    if np.ma.is_masked(array):
        raise ValueError("pairs has masked entries")
    array = _real("pairs", np.ma.getdata(array))
    with np.errstate(invalid="ignore"):
        is_good = (array >= 0) & (array < np.array(shape * 2))
        if array.dtype.kind not in "iu":
            is_good &= array % 1 == 0
    if not is_good.all():
        index, last = is_good.all(axis=1).argmin(), (shape[0] - 1, shape[1] - 1)
        raise ValueError(
            f"pairs[{index}] is {array[index].tolist()}, but the cells of the maze are whole "
            f"numbers from (0, 0) to {last}"
        )
    return np.array(array, np.uint32, order="C")


def board(given: ArrayLike) -> list[list[int]]:
    """The numbers of a puzzle, with 0 for a blank."""
    array = _real("the puzzle", np.ma.filled(_table("the puzzle", given), 0))
    with np.errstate(invalid="ignore"):
        if not ((array >= 0) & (array % 1 == 0)).all():
            raise ValueError("a puzzle has whole numbers from 1, and 0 for a blank")
    return [[int(number) for number in row] for row in array.tolist()]


def _array(name: str, given: ArrayLike) -> NDArray[Any]:
    if isinstance(given, np.ma.MaskedArray):
        return given
    try:
        return np.asarray(given)
    except ValueError:
        raise ValueError(f"the rows of {name} must all have the same length") from None


def _table(name: str, given: ArrayLike) -> NDArray[Any]:
    array = _array(name, given)
    if array.ndim != 2 and array.dtype.kind not in "US":
        found = f"its shape is {array.shape}" if array.ndim else f"it is a {type(given).__name__}"
        raise ValueError(f"{name} must be a 2-D array of rows and columns, but {found}")
    if array.ndim == 2:
        _core.check_size(*array.shape)
    return array


def _real(name: str, array: NDArray[Any]) -> NDArray[Any]:
    kind = array.dtype.kind
    if kind in "biuf":
        return array
    if kind == "c" and not array.imag.any():
        return array.real
    if kind == "O":
        for item in array.flat:
            if not isinstance(item, numbers.Real | Decimal | np.bool_):
                raise ValueError(f"{name} must hold numbers or booleans, not {item!r:.60}")
        return array
    hint = "; mazeway.parse reads a maze from text" if kind in "US" else ""
    raise ValueError(f"{name} must hold real numbers or booleans, not {array.dtype}{hint}")


def _of_objects(array: NDArray[Any]) -> NDArray[Any]:
    items = [item if item == item and 0 < item < float("inf") else 0 for item in array.flat]
    if all(item == int(item) and item < 2**64 for item in items):
        return np.array([int(item) for item in items], np.uint64).reshape(array.shape)
    for item in items:
        if isinstance(item, numbers.Integral) and not (item < 2**64 and float(item) == item):
            raise ValueError(
                f"the cost {item} would be rounded: a whole cost is below 2**64, or below 2**53 "
                "if others have fractions"
            )
    return _doubles(np.array(items, object).reshape(array.shape))


def _doubles(array: NDArray[Any]) -> NDArray[np.float64]:
    with np.errstate(all="ignore"):
        doubles = array.astype(np.float64)
        if (((array > 0) & (array < np.inf)) != ((doubles > 0) & (doubles < np.inf))).any():
            raise ValueError("a cost is too large or too small for a 64-bit float")
    return doubles
