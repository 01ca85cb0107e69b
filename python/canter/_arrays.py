"""From whatever NumPy makes an array of, to the few kinds of array that the engine reads.

Only a slab of rows is converted at a time, so no copy of a whole argument is made.
"""

from collections.abc import Iterator, Sized
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._canter import MAX_SIDE, OffBoard


def as_array(name: str, value: ArrayLike, kinds: str = "iufO") -> NDArray[Any]:
    """The argument `name` as an array whose type is one of NumPy's `kinds`."""
    if np.ma.isMaskedArray(value) and np.ma.is_masked(value):
        row = np.argwhere(np.atleast_1d(np.ma.getmaskarray(value)))[0, 0]
        raise ValueError(f"{name}, row {row}: a value is masked")
    try:
        array = np.asarray(value)
    except ValueError:
        rows: Any = value
        shapes = (np.array(row, dtype=object).shape for row in rows)
        first = next(shapes)
        row = next((row for row, shape in enumerate(shapes, 1) if shape != first), 0)
        if not row:
            raise
        raise ValueError(f"{name}, row {row}: it has not the shape of row 0, {first}") from None
    if array.dtype.kind not in kinds or (array.dtype == object and not isinstance(value, Sized)):
        found = type(value).__name__ if array.ndim == 0 else array.dtype
        raise TypeError(f"{name} must be whole numbers, not {found}")
    return array


def as_cells(name: str, value: ArrayLike) -> NDArray[Any]:
    """The argument `name` as an array of shape (n, 2). Its numbers are not yet checked."""
    array = as_array(name, value)
    if array.shape == (0,):
        return array.reshape(0, 2)
    if array.ndim != 2 or array.shape[1] != 2:
        raise ValueError(
            f"{name}, row 0: a row must be (x, y), so the shape must be (n, 2), not {array.shape}"
        )
    return array


def as_size(sides: NDArray[Any]) -> tuple[int, int]:
    """The width and the height that are in `sides`."""
    width, height = integers(sides).tolist()
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise ValueError(
            f"a board may be from 1x1 to {MAX_SIDE}x{MAX_SIDE}, not {sides[0]}x{sides[1]}"
        )
    return width, height


def is_whole(value: Any) -> bool:
    try:
        return not isinstance(value, (str, bytes)) and bool(value == int(value))
    except (TypeError, ValueError, ArithmeticError):
        return False


def integers(array: NDArray[Any]) -> NDArray[np.int64]:
    """The same numbers as `int64`. Any that is not whole, or is too large, becomes one below 0."""
    if array.dtype == object:
        values = (int(it) if is_whole(it) and 0 <= it < 2**63 else -1 for it in array.flat)
        return np.fromiter(values, np.int64, array.size).reshape(array.shape)
    with np.errstate(invalid="ignore"):
        whole: NDArray[np.int64] = np.require(array, np.int64, "A")
    if array.dtype.kind == "f":
        whole[whole != array] = -1
    return whole


def flags(name: str, array: NDArray[Any], first: int = 0) -> NDArray[np.uint8]:
    """A byte for each number, which is 0 if that is. `array` is the argument from row `first` on."""
    if array.dtype.kind in "fO":
        if array.dtype == object:
            are_whole = np.frompyfunc(is_whole, 1, 1)(array).astype(bool)
        else:
            are_whole = np.isfinite(array) & (np.trunc(array) == array)
        if not are_whole.all():
            place = np.unravel_index(are_whole.argmin(), array.shape)
            raise ValueError(f"{name}, row {first + place[0]}: {array[place]} is not true or false")
    return np.ascontiguousarray(array, dtype=bool).view(np.uint8)


@contextmanager
def naming_bad_row(size: tuple[int, int], first: int = 0, **cells: NDArray[Any]) -> Iterator[None]:
    """Makes the engine's `OffBoard` an error that names the first bad row among `cells`.

    Those are the arguments by name, from their row `first` on.
    """
    try:
        yield
    except OffBoard:
        bad = []
        for name, array in cells.items():
            whole = integers(array)
            rows = np.flatnonzero(((whole < 0) | (whole >= size)).any(axis=1))
            bad += [(row, name) for row in rows[:1]]
        row, name = min(bad, key=lambda it: it[0])
        x, y = cells[name][row]
        width, height = size
        cause = (
            f"is off the {width}x{height} board, "
            f"where x is from 0 to {width - 1} and y from 0 to {height - 1}"
            if is_whole(x) and is_whole(y)
            else "is not two whole numbers"
        )
        raise ValueError(f"{name}, row {first + row}: ({x}, {y}) {cause}") from None
