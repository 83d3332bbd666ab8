"""Arrays that share memory, such as a grid and one of its rows, which must go on sharing it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.lib.array_utils import byte_bounds
from numpy.lib.stride_tricks import as_strided

from ecs._util.arrays import Array


def owner_of(array: Array) -> Array:
    """The array whose memory it views. A view that repeats its cells counts as its own owner."""
    owner, base = array, array.base
    while base is not None:
        owner = base if type(base) is np.ndarray else owner
        base = getattr(base, "base", None)
    is_alike = array.dtype.hasobject == owner.dtype.hasobject
    return owner if is_alike and array.nbytes <= owner.nbytes else array


def overlapping(arrays: Mapping[int, Array]) -> Iterator[tuple[Array, list[int]]]:
    """Each stretch of memory that some of them share, as a flat array, with their keys."""
    by_owner = defaultdict(list)
    for key, array in arrays.items():
        if array.size:
            by_owner[id(owner_of(array))].append(key)
    for keys in by_owner.values():
        bounds = sorted(byte_bounds(arrays[key]) for key in keys) if len(keys) > 1 else []
        if any(start < end for (_, end), (start, _) in pairwise(bounds)):
            owner = owner_of(arrays[keys[0]])
            if np.may_share_memory(memory := owner.ravel("K"), owner):
                yield memory, keys


def placement(view: Array, memory: Array) -> list[Any]:
    """The arguments of `view_of`. An empty array carries the type of the cells."""
    offset = view.__array_interface__["data"][0] - memory.__array_interface__["data"][0]
    cells = None if view.dtype.hasobject else np.empty(0, view.dtype)
    return [offset, list(view.shape), list(view.strides), cells]


def view_of(
    memory: Array, offset: int, shape: list[int], strides: list[int], cells: Array | None
) -> Array:
    if memory.dtype.hasobject != (cells is None):
        raise ValueError("a view mixes objects with numbers")
    if cells is not None:
        view: Array = np.ndarray(shape, cells.dtype, memory, offset, strides)
    else:  # numpy checks the bounds of a view only for numbers
        np.ndarray(shape, np.intp, np.empty(memory.size, np.intp), offset, strides)
        if any(distance % memory.itemsize for distance in (offset, *strides)):
            raise ValueError("a view falls between objects")
        view = as_strided(memory.reshape(-1)[offset // memory.itemsize :], shape, strides)
    if view.nbytes > memory.nbytes:
        raise ValueError("a view is larger than its array")
    return view
