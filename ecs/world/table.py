"""An archetype table: the rows of every entity that has one set of component types."""

from itertools import chain
from typing import Any

import numpy as np

from ecs.arrays import Array, Ids, Indices
from ecs.world.component import ComponentType, fields_of

_MIN_CAPACITY = 16
_FEW_HOLES = 4  # so few are filled sooner cell by cell

# Mods are imported under a package whose name goes on with a hash of where they are installed.
MODS_PACKAGE = "_ecs_mods_"


def type_name(kind: type) -> str:
    """A name that is the same on every machine, as the order of tables and digests must be."""
    name = f"{kind.__module__}.{kind.__qualname__}"
    return f"mods.{name.partition('.')[2]}" if name.startswith(MODS_PACKAGE) else name


def dtypes_of(kind: type) -> list[np.dtype[Any]]:
    """A column for each field of a column component, or one of references for any other."""
    if isinstance(kind, ComponentType):
        return [field.dtype for field in fields_of(kind)]
    return [np.dtype(object)]


class Table:
    """Contiguous columns with spare capacity. It knows rows, not where entities are."""

    def __init__(self, signature: frozenset[type], index: int) -> None:
        self.signature = signature
        self.index = index
        # Tables are visited in this order, so no result depends on which was made first.
        self.order = sorted(map(type_name, signature))
        self.kinds = sorted(signature, key=type_name)
        self.count = 0
        self.ids: Ids = np.zeros(0, np.int64)
        self.columns = {kind: [np.zeros(0, d) for d in dtypes_of(kind)] for kind in signature}
        self.cells: dict[type, list[Any]] = {}
        self.object_kinds = [kind for kind in signature if not isinstance(kind, ComponentType)]
        self._views: dict[type, list[Array]] = {}
        self._entities: Ids | None = None
        self._resize(_MIN_CAPACITY)

    @property
    def room(self) -> int:
        """How many rows can be added before the columns are reallocated."""
        return len(self.ids) - self.count

    def arrays(self, kind: type) -> list[Array]:
        """Views of the rows in use."""
        views = self._views.get(kind)
        if views is None:
            count = self.count
            views = self._views[kind] = [column[:count] for column in self.columns[kind]]
        return views

    def entities(self) -> Ids:
        """A copy, so that ids a user keeps never change under them."""
        if self._entities is None:
            self._entities = self.ids[: self.count].copy()
            self._entities.flags.writeable = False
        return self._entities

    def extend(self, ids: Ids | int, count: int) -> int:
        """Add unfilled rows and return the first."""
        start, stop = self.count, self.count + count
        if stop > len(self.ids):
            self._resize(max(stop, 2 * len(self.ids)))
        self.ids[start:stop] = ids
        self._set_count(stop)
        return start

    def drop(self, rows: list[int]) -> Indices:
        """Remove distinct rows, fill the holes from the end, and return the holes."""
        count = self.count - len(rows)
        dropped = np.array(rows)
        in_head = dropped < count
        holes = np.sort(dropped[in_head])
        survives = np.ones(len(rows), np.bool_)
        survives[dropped[~in_head] - count] = False
        movers = survives.nonzero()[0] + count
        self.ids[holes] = self.ids[movers]
        if len(holes) <= _FEW_HOLES:
            for hole, mover in zip(holes.tolist(), movers.tolist(), strict=True):
                for cells in chain.from_iterable(self.cells.values()):
                    cells[hole] = cells[mover]
        else:
            for column in chain.from_iterable(self.columns.values()):
                column[holes] = column[movers]
        for kind in self.object_kinds:
            self.columns[kind][0][count : self.count] = None
        self._set_count(count)
        if len(self.ids) > 8 * count + 4096:
            self._resize(2 * count + _MIN_CAPACITY)
        return holes

    def clear(self) -> None:
        for kind in self.object_kinds:
            self.columns[kind][0][: self.count] = None
        self._set_count(0)

    def _set_count(self, count: int) -> None:
        self.count = count
        self._views = {}
        self._entities = None

    def _resize(self, capacity: int) -> None:
        def resized(column: Array) -> Array:
            fresh = np.empty(capacity, column.dtype)
            fresh[: self.count] = column[: self.count]
            return fresh

        self.ids = resized(self.ids)
        for kind, columns in self.columns.items():
            columns[:] = map(resized, columns)
            # A memoryview reads one cell several times faster than numpy, and as a Python value.
            self.cells[kind] = [c if c.dtype.hasobject else c.data for c in columns]
