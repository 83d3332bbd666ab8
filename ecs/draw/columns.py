"""Turning arguments that may be scalars or arrays into checked columns."""

import math
import sys
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ecs._util.arrays import Array, Indices, least, most
from ecs._util.colors import COLOR, WHITE, Color, packed_colors

Column: TypeAlias = Array | float
"""A value for each row, or one for all. Python's scalars are far quicker than numpy's."""

Colors: TypeAlias = "Color | Sequence[Color] | ArrayLike"
"""One colour for all, or one for each row."""

_FLOAT64 = np.dtype(np.float64)


class BadValue(ValueError):
    """A value that cannot be drawn. `index` is its place in the array, or None for a scalar."""

    def __init__(self, name: str, rule: str, value: object, index: int | None = None) -> None:
        self.name, self.problem, self.index = name, f"must be {rule}, not {value!r}", index
        super().__init__(f"{name} {self.problem}" + ("" if index is None else f" at index {index}"))


def require(name: str, rule: str, column: Column, good: Array | bool) -> None:
    """Raise for the first value of `column` that is not `good`."""
    if not np.all(good):
        if not isinstance(column, np.ndarray) or not column.ndim:
            raise BadValue(name, rule, np.asarray(column).item())
        index = int(np.argmin(good))
        raise BadValue(name, rule, column.item(index), index)


def require_finite(name: str, column: Column, unless: Array | bool = False) -> None:
    require(name, "finite", column, np.isfinite(column) | unless)


def require_size(name: str, column: Column, unless: Array | bool = False) -> None:
    require(name, "finite and at least 0", column, (column >= 0) & (column < math.inf) | unless)


def bounds(column: Column) -> tuple[float, float]:
    """The least and the most of a column that is not empty. Both are NaN if any value is."""
    return (least(column), most(column)) if isinstance(column, np.ndarray) else (column, column)


def common_length(**columns: Column) -> int:
    """The length that the arrays among `columns` share, or 1 if all are scalars."""
    distinct = {c.shape for c in columns.values() if isinstance(c, np.ndarray) and c.ndim} or {(1,)}
    if len(distinct) > 1 or len(shape := distinct.pop()) > 1:
        shapes = {name: np.shape(column) for name, column in columns.items() if np.ndim(column)}
        found = ", ".join(f"{name} {each}" for name, each in shapes.items())
        raise ValueError(f"expected scalars or flat arrays of one length, not {found}")
    return int(shape[0])


def integers(name: str, values: ArrayLike) -> Indices:
    """`values` as int64. Floats are refused rather than truncated."""
    array = np.asarray(values)
    if array.dtype.kind not in "iub" and array.size:
        raise TypeError(f"{name} must be an integer or an array of them, not {array.dtype}")
    return array.astype(np.int64, copy=False)


def colors(name: str, values: Colors) -> Indices:
    """`values` as 0xRRGGBB ints."""
    given = np.asarray(packed_colors(values, name))
    if given.dtype.char in "?B":  # neither a bool nor a byte can be a colour
        raise BadValue(name, COLOR, values)
    array = integers(name, given)
    if np.count_nonzero(wild := array & ~WHITE):
        require(name, COLOR, array, wild == 0)
    return array


def float_column(name: str, values: ArrayLike) -> Column:
    """A contiguous array of floats, or a plain float."""
    if isinstance(values, (float, int)):
        return float(values)
    array = np.asarray(values, order="C")
    if array.dtype is not _FLOAT64:
        if array.dtype.kind not in "fiub":
            raise TypeError(f"{name} must be a number or an array of them, not {values!r}")
        array = array.astype(np.float64)
    return array if array.ndim else float(array)


def int_column(name: str, values: ArrayLike) -> Column:
    """A contiguous array of integers, or a plain int."""
    if isinstance(values, int):
        return int(values)
    array = integers(name, values)
    return np.ascontiguousarray(array) if array.ndim else int(array)


def number_column(name: str, values: ArrayLike) -> Column:
    """Integers or floats, whichever it is given."""
    is_whole = values.dtype.kind == "i" if isinstance(values, np.ndarray) else type(values) is int
    return int_column(name, values) if is_whole else float_column(name, values)


def flag_column(name: str, values: ArrayLike) -> Column:
    """An array of bools, or a plain bool."""
    if isinstance(values, bool):
        return values
    array = np.asarray(values)
    if array.dtype.kind != "b":
        # -1 is how other engines mirror a sprite, and 1 how they leave it alone.
        require(name, "true or false", array, (integers(name, array) >> 1) == 0)
        array = array.astype(np.bool_)
    return array if array.ndim else bool(array)


def color_column(name: str, values: Colors) -> Column:
    if type(values) is int and 0 <= values <= WHITE:
        return values
    return int_column(name, colors(name, values))


def pick(column: Column, rows: Indices | None) -> Column:
    """These rows of an array, or itself for None. A scalar stays as it is."""
    return column.take(rows) if rows is not None and isinstance(column, np.ndarray) else column


def filled(column: Column, count: int) -> Array:
    """As a contiguous array."""
    if isinstance(column, np.ndarray):
        return column
    return np.array([column]).repeat(count)  # `np.full` is written in Python, and slow to start


def spread(column: Column, count: int) -> Array:
    """As an array. A scalar is broadcast, so the result is read-only and takes no memory."""
    return column if isinstance(column, np.ndarray) else broadcast(column)[:count]


@lru_cache(maxsize=256, typed=True)
def broadcast(value: float) -> Array:
    """An endless array of one value, to slice."""
    one = np.array([value])
    return np.ndarray(sys.maxsize // one.itemsize, one.dtype, one.tobytes(), strides=(0,))
