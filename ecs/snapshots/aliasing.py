"""Arrays that share memory, such as a grid and one of its rows, which must go on sharing it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.lib.array_utils import byte_bounds

from ecs._util.arrays import Array


def aliased(arrays: Mapping[int, Array]) -> Iterator[tuple[int, Array]]:
    """The key of each array that is to be a view, with the array that it views."""
    by_base = defaultdict(list)
    for key, array in arrays.items():
        base = _base_of(array)
        if array.size and base.flags.c_contiguous and base.dtype == array.dtype:
            by_base[id(base)].append(key)
    for keys in by_base.values():
        bounds = sorted(byte_bounds(arrays[key]) for key in keys) if len(keys) > 1 else []
        if any(start < end for (_, end), (start, _) in pairwise(bounds)):
            base = _base_of(arrays[keys[0]])
            yield from ((key, base) for key in keys if arrays[key] is not base)


def placement(view: Array, base: Array) -> list[Any]:
    offset = view.__array_interface__["data"][0] - base.__array_interface__["data"][0]
    return [offset, list(view.shape), list(view.strides)]


def view_of(base: Array, offset: int, shape: list[int], strides: list[int]) -> Array:
    view: Array = np.ndarray(shape, base.dtype, base, offset, strides)
    if view.size > base.size:
        raise ValueError("a view is larger than its array")
    return view


def _base_of(array: Array) -> Array:
    """A view that repeats its cells, as a broadcast one does, counts as an array of its own."""
    base = array.base
    return base if type(base) is np.ndarray and array.size <= base.size else array
