"""The column of a component that is no `Component`."""

from typing import Any

import numpy as np

from ecs._util.arrays import Array, Indices


class ObjectColumn:
    """A list that is indexed like an array, but whose slices are copies.

    The garbage collector cannot see into an array of objects. In one, a component that refers to
    its world or to a live object would keep the whole world in memory for good.
    """

    __slots__ = ("data",)

    def __init__(self) -> None:
        self.data: list[Any] = []

    def __getitem__(self, rows: Indices | slice) -> Array:
        data = self.data
        found = data[rows] if isinstance(rows, slice) else [data[row] for row in rows.tolist()]
        return np.fromiter(found, object, len(found))

    def __setitem__(self, rows: Indices | slice, objects: Array) -> None:
        data = self.data
        if isinstance(rows, slice):
            data[rows] = objects.tolist()
        else:
            for row, each in zip(rows.tolist(), objects.tolist(), strict=True):
                data[row] = each
