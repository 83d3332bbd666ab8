"""The memory behind a table's columns."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from ecs._util.arrays import Array

_CACHE_LINE = 64


def allocate(dtypes: Sequence[np.dtype[Any]], least_rows: int) -> tuple[list[Array], list[Array]]:
    """A column of each dtype, and the 2-D blocks that they are the rows of.

    Columns of one width share a block, so that one numpy call moves a table's row in them all.
    """
    # An odd number of cache lines: at a power of two, the columns would evict one another.
    capacity = (-(-least_rows // _CACHE_LINE) | 1) * _CACHE_LINE
    cells = [np.dtype(f"u{dtype.itemsize}") for dtype in dtypes]
    blocks = {cell: _block(cell, count, capacity) for cell, count in Counter(cells).items()}
    unused = {cell: iter(block) for cell, block in blocks.items()}
    pairs = zip(cells, dtypes, strict=True)
    return [next(unused[cell]).view(dtype) for cell, dtype in pairs], list(blocks.values())


def _block(cell: np.dtype[Any], columns: int, capacity: int) -> Array:
    """It starts on a cache line, which numpy does not promise and vector instructions like."""
    size = columns * capacity * cell.itemsize
    memory = np.empty(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(cell).reshape(columns, capacity)
