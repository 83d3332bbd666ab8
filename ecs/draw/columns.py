"""Turning arguments that may be scalars or arrays into checked columns."""

import sys
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ecs.arrays import Array, Indices
from ecs.draw.colors import WHITE

Column: TypeAlias = Array | float
"""A value for each row, or one for all. Python's scalars are far quicker than numpy's."""


def common_length(**columns: Column) -> int:
    """The length that the arrays among `columns` share, or 1 if all are scalars."""
    shapes = {name: c.shape for name, c in columns.items() if isinstance(c, np.ndarray) and c.ndim}
    distinct = set(shapes.values()) or {(1,)}
    if len(distinct) > 1 or len(shape := distinct.pop()) > 1:
        found = ", ".join(f"{name} {each}" for name, each in shapes.items())
        raise ValueError(f"expected scalars or flat arrays of one length, not {found}")
    return int(shape[0])


def integers(name: str, values: ArrayLike) -> Indices:
    """`values` as int64. Floats are refused rather than truncated."""
    array = np.asarray(values)
    if array.dtype.kind not in "iub" and array.size:
        raise TypeError(f"{name} must be an integer or an array of them, not {array.dtype}")
    return array.astype(np.int64, copy=False)


def colors(name: str, values: ArrayLike) -> Indices:
    """`values` as 0xRRGGBB ints."""
    array = integers(name, values)
    if np.count_nonzero(array & ~WHITE):
        raise ValueError(f"{name} must be a colour from 0x000000 to 0xFFFFFF")
    return array


def real_column(values: ArrayLike) -> Column:
    """A contiguous array of floats, or a plain float."""
    if isinstance(values, float | int):
        return float(values)
    array = np.asarray(values, np.float64, order="C")
    return array if array.ndim else float(array)


def whole_column(name: str, values: ArrayLike) -> Column:
    """A contiguous array of integers, or a plain int."""
    if isinstance(values, int):
        return int(values)
    array = integers(name, values)
    return np.ascontiguousarray(array) if array.ndim else int(array)


def color_column(name: str, values: ArrayLike) -> Column:
    if isinstance(values, int) and 0 <= values <= WHITE:
        return int(values)
    return whole_column(name, colors(name, values))


def pick(column: Column, rows: Indices | None) -> Column:
    """These rows of an array, or itself for None. A scalar stays as it is."""
    return column.take(rows) if rows is not None and isinstance(column, np.ndarray) else column


def filled(column: Column, count: int) -> Array:
    """As a contiguous array."""
    return column if isinstance(column, np.ndarray) else np.full(count, column)


def spread(column: Column, count: int) -> Array:
    """As an array. That of a scalar is read-only, and takes no memory."""
    return column if isinstance(column, np.ndarray) else _endless(column)[:count]


@lru_cache(maxsize=256, typed=True)
def _endless(value: float) -> Array:
    one = np.array([value])
    return np.ndarray(sys.maxsize // one.itemsize, one.dtype, one.tobytes(), strides=(0,))
