"""Turning arguments that may be scalars or arrays into checked columns."""

import numpy as np
from numpy.typing import ArrayLike

from ecs.arrays import Array, Indices
from ecs.draw.items import WHITE


def common_length(**columns: Array) -> int:
    """The length that the arrays among `columns` share, or 1 if all are scalars."""
    shapes = {column.shape for column in columns.values()} - {()} or {(1,)}
    if len(shapes) > 1 or len(shape := shapes.pop()) > 1:
        found = ", ".join(f"{name} {c.shape}" for name, c in columns.items() if c.ndim)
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


def checked_color(color: int, name: str = "a colour") -> int:
    """One 0xRRGGBB colour, as a plain int."""
    if not isinstance(color, int | np.integer) or not 0 <= color <= WHITE:
        raise ValueError(f"{name} is an int from 0x000000 to 0xFFFFFF, not {color!r}")
    return int(color)


def take(column: Array, rows: Indices) -> Array:
    """A copy of these rows of a column. A scalar stands for every row."""
    return column[rows] if column.ndim else column.repeat(len(rows))
