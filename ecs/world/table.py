"""An archetype table: the rows of every entity that has one set of component types."""

from typing import Any

import numpy as np

from ecs._util.arrays import Array, Ids, Indices
from ecs._util.stored_names import stored_name
from ecs.world.column_memory import ObjectColumn, allocate
from ecs.world.component import ComponentType, fields_of

_MIN_CAPACITY = 16
_ID, _FLAG = np.dtype(np.int64), np.dtype(np.bool_)


def dtypes_of(kind: type) -> list[np.dtype[Any]]:
    """A column for each field of a column component, or one of references for any other."""
    if isinstance(kind, ComponentType):
        return [field.dtype for field in fields_of(kind)]
    return [np.dtype(object)]


class Table:
    """Contiguous columns with spare capacity. `EntityIndex` says which row an entity has."""

    def __init__(self, signature: frozenset[type], index: int) -> None:
        self.signature = signature
        self.index = index
        self.kinds = sorted(signature, key=stored_name)
        # Tables are visited in this order, so no result depends on which was made first.
        self.order = list(map(stored_name, self.kinds))
        self.object_kinds = [kind for kind in self.kinds if not isinstance(kind, ComponentType)]
        self.count = 0
        self.members = 0  # the entities that belong here, even if their rows wait elsewhere
        self.object_columns = {kind: ObjectColumn() for kind in self.object_kinds}
        self.columns: dict[type, list[Any]] = {kind: [] for kind in self.kinds}
        self.cells: dict[type, list[Any]] = {}
        self._block_columns: dict[type, list[Array]] = {}  # what `use_column` returns to
        self._views: dict[type, list[Array]] = {}
        # Archetype graph edges: the index of the table that adding or removing a type leads to.
        self.neighbours: dict[type, int] = {}
        self.blocks: list[Array] = []
        self._borrowed: dict[type, list[Any]] = {}
        self._entities: Ids | None = None
        self._resize(_MIN_CAPACITY)

    @property
    def room(self) -> int:
        """How many rows can be added before the columns are reallocated."""
        return len(self.ids) - self.count

    def arrays(self, kind: type) -> list[Array]:
        """Views of the rows in use, cached until the count changes. Objects are copied."""
        views = self._views.get(kind)
        if views is None:
            count = self.count
            views = [column[:count] for column in self.columns[kind]]
            if kind not in self.object_columns:
                self._views[kind] = views
        return views

    def objects(self, kind: type) -> list[Any]:
        return self.object_columns[kind].data[: self.count]

    def entities(self) -> Ids:
        """A copy, so that an array of ids that a user keeps never changes."""
        if self._entities is None:
            self._entities = self.ids[: self.count].copy()
            self._entities.setflags(write=False)
        return self._entities

    def borrow_cells(self, kind: type) -> list[Any]:
        """`cells[kind]`, in a list that is emptied as soon as any row moves or is vacated."""
        return self._borrowed.get(kind) or self._borrowed.setdefault(kind, self.cells[kind].copy())

    def expire_borrows(self) -> None:
        for cells in self._borrowed.values():
            cells.clear()
        self._borrowed.clear()

    def use_column(self, kind: type, index: int, rows: Array) -> None:
        """Store one field in `rows`, even for open batches. Undo this before any row moves."""
        home = self._block_columns[kind][index]
        self.arrays(kind)[index] = rows
        self.columns[kind][index] = column = home if np.may_share_memory(home, rows) else rows
        self.cells[kind][index] = column.data
        self.expire_borrows()

    def append(self, entity: int) -> int:
        """Add one unfilled row and return it."""
        row = self.count
        if row == len(self._id_at):
            self._resize(2 * row)
        self._id_at[row], self._vacant_at[row] = entity, False
        self._set_count(row + 1)
        return row

    def extend(self, ids: Ids | int, count: int) -> int:
        """Add unfilled rows and return the first."""
        start, stop = self.count, self.count + count
        if stop > len(self.ids):
            self._resize(max(stop, 2 * len(self.ids)))
        self.ids[start:stop] = ids
        self._vacant[start:stop] = False
        self._set_count(stop)
        return start

    def copy_rows(self, source: "Table", rows: Indices, start: int) -> None:
        """Fill rows from `start` on with those of a table of the same signature."""
        for block, old in zip(self.blocks, source.blocks, strict=True):
            block[:, start : start + len(rows)] = old.take(rows, axis=1)
        for kind, column in self.object_columns.items():
            column[start : start + len(rows)] = source.object_columns[kind][rows]

    def vacate(self, rows: Indices | int) -> None:
        """Mark rows to be removed by `compact`. Until then they stay as they are."""
        self._vacant[rows] = True
        if self._borrowed:
            self.expire_borrows()

    def compact(self) -> Indices:
        """Remove the vacated rows, fill the holes from the end, and return the holes."""
        vacant = self._vacant[: self.count]
        holes = vacant.nonzero()[0]
        count = self.count - len(holes)
        movers = (~vacant[count:]).nonzero()[0] + count
        holes = holes[: len(movers)]
        if len(holes):
            for block in self.blocks:
                block[:, holes] = block.take(movers, axis=1)
            for column in self.object_columns.values():
                column[holes] = column[movers]
        self._truncate(count)
        if len(self.ids) > 8 * count + 4096:
            self._resize(2 * count + _MIN_CAPACITY)
        return holes

    def clear(self) -> None:
        self._truncate(0)

    def _truncate(self, count: int) -> None:
        for column in self.object_columns.values():
            column.data[count : self.count] = [None] * (self.count - count)
        self._set_count(count)
        if self._borrowed:
            self.expire_borrows()

    def _set_count(self, count: int) -> None:
        self.count = count
        self._views = {}
        self._entities = None

    def _resize(self, capacity: int) -> None:
        kinds = [kind for kind in self.kinds if kind not in self.object_columns]
        dtypes = [dtype for kind in kinds for dtype in dtypes_of(kind)]
        (self.ids, self._vacant, *columns), blocks = allocate([_ID, _FLAG, *dtypes], capacity)
        for block, old in zip(blocks, self.blocks, strict=False):
            block[:, : self.count] = old[:, : self.count]
        self._id_at: Any = self.ids.data
        self._vacant_at: Any = self._vacant.data
        self.blocks, unused = blocks, iter(columns)
        for kind, objects in self.object_columns.items():
            objects.data[self.count :] = [None] * self.room
            self.columns[kind], self.cells[kind] = [objects], [objects.data]
        for kind in kinds:
            self.columns[kind] = own = [next(unused) for _ in dtypes_of(kind)]
            self._block_columns[kind] = own.copy()
            # A memoryview reads one cell several times faster than numpy, and as a Python value.
            self.cells[kind] = [column.data for column in own]
        self.expire_borrows()
