"""Checks a caller's arrays and packs them into the one table that every search takes."""

import numpy as np
from numpy.typing import ArrayLike

from ecs._util.arrays import Array, Floats, least, most

# A table has a column for each circle, and these rows.
X, Y, RADIUS, DX, DY = range(5)
ROW_NAMES = ("x", "y", "radius", "dx", "dy")

# A sweep takes fourth powers of lengths, and those must not overflow.
LARGEST = 1e60


def pack(
    x: ArrayLike, y: ArrayLike, radius: ArrayLike = 0.0, dx: ArrayLike = 0.0, dy: ArrayLike = 0.0
) -> Floats:
    """Copy scalars and arrays into a new contiguous float64 table."""
    rows = list(map(numbers, ROW_NAMES, (x, y, radius, dx, dy)))
    try:
        count = np.broadcast(*rows).size
    except ValueError:
        named = zip(ROW_NAMES, rows, strict=True)
        lengths = ", ".join(f"{name} has {row.size}" for name, row in named if row.ndim)
        raise ValueError(f"the arrays differ in length: {lengths}") from None
    table = np.empty((len(rows), count))
    table[X], table[Y], table[RADIUS], table[DX], table[DY] = rows
    return checked(table)


def checked(table: Floats) -> Floats:
    """Raise unless every circle of a table can be searched."""
    count = table.shape[1]
    if count and not (least(table) >= -LARGEST and most(table) <= LARGEST):
        row, column = np.argwhere(~(np.abs(table) <= LARGEST))[0]
        raise ValueError(
            f"{ROW_NAMES[row]} must be finite and at most {LARGEST:g} in size, "
            f"but is {table[row, column]} at index {column}"
        )
    if count and least(table[RADIUS]) < 0:
        column = table[RADIUS].argmin()
        raise ValueError(
            f"radius must not be negative, but is {table[RADIUS, column]} at index {column}"
        )
    return table


def numbers(name: str, value: ArrayLike) -> Array:
    """The argument called `name` as a numeric array of at most one dimension."""
    array = np.asarray(value)
    if array.dtype.kind not in "fiu":
        raise TypeError(f"{name} must be a number or an array of numbers, not {array.dtype}")
    if array.ndim > 1:
        raise ValueError(f"{name} must be a scalar or a flat array, but has shape {array.shape}")
    return array
