"""The memory behind a table's columns."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

import numpy as np

from ecs._util.arrays import Array, Indices

_CACHE_LINE = 64
_LONG_RUN = 256
_CELLS = {size: np.dtype(f"u{size}") for size in (8, 4, 1)}


def allocate(dtypes: Sequence[np.dtype[Any]], least_rows: int) -> tuple[list[Array], list[Array]]:
    """Allocate a column of each dtype. Also returns the three 2-D blocks that hold the columns.

    Columns of one item size share a block, so that one numpy call moves a row in all of them.
    """
    # An odd number of cache lines: at a power of two, the columns would evict one another.
    capacity = (-(-least_rows // _CACHE_LINE) | 1) * _CACHE_LINE
    cells = [_CELLS[dtype.itemsize] for dtype in dtypes]
    blocks = {cell: _block(cell, cells.count(cell), capacity) for cell in _CELLS.values()}
    unused = {cell: iter(block) for cell, block in blocks.items()}
    pairs = zip(cells, dtypes, strict=True)
    return [next(unused[cell]).view(dtype) for cell, dtype in pairs], list(blocks.values())


def _block(cell: np.dtype[Any], columns: int, capacity: int) -> Array:
    """Aligned to a cache line, which suits vector instructions. numpy does not promise that."""
    size = columns * capacity * cell.itemsize
    memory = np.empty(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(cell).reshape(columns, capacity)


class ObjectColumn:
    """The column of an object component: a list that is indexed like an array. Slices are copies.

    The garbage collector cannot see into a numpy array of objects. If one held a component that
    refers to its world or to a proxy, that world would never be freed.
    """

    __slots__ = ("data",)

    def __init__(self) -> None:
        self.data: list[Any] = []

    def take(self, rows: Indices) -> Sequence[Any]:
        if run := _as_slice(rows):
            return self.data[run]
        data, listed = self.data, rows.tolist()
        return itemgetter(*listed)(data) if len(listed) > 1 else [data[row] for row in listed]

    def __getitem__(self, rows: Indices | slice) -> Array:
        found = self.data[rows] if isinstance(rows, slice) else self.take(rows)
        return np.fromiter(found, object, len(found))

    def __setitem__(self, rows: Indices | slice, objects: Array) -> None:
        data = self.data
        if isinstance(rows, slice):
            data[rows] = objects.tolist()
        elif run := _as_slice(rows):
            data[run] = objects.tolist()
        else:
            for row, each in zip(rows.tolist(), objects.tolist(), strict=True):
                data[row] = each


def _as_slice(rows: Indices) -> slice | None:
    """Many rows that follow one another, which a list handles far faster as a slice."""
    if len(rows) < _LONG_RUN or (np.diff(rows) != 1).any():
        return None
    return slice(rows.item(0), rows.item(-1) + 1)
