"""An archetype table: the rows of every entity that has one set of component types."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from ecs._util.arrays import Array, Ids, Indices
from ecs._util.stored_names import stored_name
from ecs.world.backend import row_kernels
from ecs.world.column_memory import ObjectColumn, allocate
from ecs.world.component import ComponentType
from ecs.world.entity_index import EntityIndex

_MIN_CAPACITY = 16
_FEW_HOLES = 4  # up to this many are filled faster one by one
_ID, _FLAG, _OBJECT = np.dtype(np.int64), np.dtype(np.bool_), np.dtype(object)


def dtypes_of(kind: type) -> list[np.dtype[Any]]:
    """A column for each field of a column component, or one of references for any other."""
    return kind.__dtypes__ if isinstance(kind, ComponentType) else [_OBJECT]  # type: ignore[attr-defined]


def write_row(columns: list[Any], row: int | slice, cells: list[Any]) -> None:
    index = 0  # counting is faster than `zip` or `enumerate`
    for cell in cells:
        columns[index][row] = cell
        index += 1  # noqa: SIM113


class Table:
    """Contiguous columns with spare capacity. `EntityIndex` says which row an entity has.

    `ids` is replaced whenever the columns are reallocated, so it can key what is cached of them.
    """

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
        self.blocks: list[Array] = []  # those of `all_blocks` that have columns
        self._borrowed: dict[type, list[Any]] = {}
        # What `each` has listed for the queries that match. Any change to the members empties them.
        self.listings: dict[Hashable, list[Any]] = {}
        self._entities: Ids | None = None
        self._resize(_MIN_CAPACITY)

    @property
    def room(self) -> int:
        """How many rows can be added before the columns are reallocated."""
        return self._capacity - self.count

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

    def reorder(self, ids: Ids) -> None:
        """Note that rows have traded places. From now on `entities()` is this very array."""
        self._entities = ids
        self.expire_borrows()

    def borrow_cells(self, kind: type) -> list[Any]:
        """`cells[kind]`, in a list that is emptied as soon as any row moves or is vacated."""
        return self._borrowed.get(kind) or self._borrowed.setdefault(kind, self.cells[kind].copy())

    def expire_borrows(self) -> None:
        for cells in self._borrowed.values():
            cells.clear()
        self._borrowed.clear()

    def expire_listings(self) -> None:
        for rows in self.listings.values():
            rows.clear()
        self.listings.clear()

    def use_column(self, kind: type, index: int, rows: Array) -> None:
        """Store one field in `rows`, even for open batches. Undo this before any row moves."""
        home = self._block_columns[kind][index]
        self.arrays(kind)[index] = rows
        self.columns[kind][index] = column = home if np.may_share_memory(home, rows) else rows
        self.cells[kind][index] = column.data
        self.expire_borrows()

    def append(self, entity: int) -> int:
        """Add one unfilled row and return it. The caller expires the listings."""
        row = self.count
        if row == self._capacity:
            self._resize(2 * row)
        self._id_at[row] = entity
        self.count, self._entities = row + 1, None
        if self._views:
            self._views = {}
        return row

    def extend(self, ids: Ids | list[int], count: int) -> int:
        """Add unfilled rows and return the first."""
        start = self.grow(count)
        self.ids[start : self.count] = ids
        return start

    def grow(self, count: int) -> int:
        """`extend`, for a caller that writes the ids itself."""
        start, stop = self.count, self.count + count
        if stop > self._capacity:
            self._resize(max(stop, 2 * self._capacity))
        self._set_count(stop)
        return start

    def copy_rows(self, source: "Table", rows: Indices, start: int) -> None:
        """Fill rows from `start` on with those of another table, in the columns that both have."""
        filled = slice(start, start + len(rows))
        for kind, objects in self.object_columns.items():
            if kind in source.signature:
                objects.data[filled] = source.object_columns[kind].take(rows)
        if source.signature == self.signature:
            for block, old in zip(self.blocks, source.blocks, strict=True):
                block[:, filled] = old.take(rows, axis=1)
            return
        for kind in self._block_columns.keys() & source.signature:
            for column, old in zip(self.columns[kind], source.columns[kind], strict=True):
                old.take(rows, out=column[filled], mode="clip")  # which needs no buffer

    def vacate(self, row: int) -> None:
        """Mark a row to be removed by `compact`. Until then it stays as it is."""
        self._vacant_at[row] = True
        if self._borrowed:
            self.expire_borrows()

    def vacate_many(self, rows: Indices) -> None:
        self._vacant[rows] = True
        self.expire_borrows()

    def compact(self, index: EntityIndex) -> None:
        """Remove the vacated rows, fill the holes from the end, and tell the index."""
        if not self.object_columns and (kernels := row_kernels()):
            self._truncate(kernels.compact(index.block, *self.all_blocks, self.count))
            return
        vacant = self._vacant[: self.count]
        holes = vacant.nonzero()[0]
        count = self.count - len(holes)
        if len(holes) <= _FEW_HOLES:
            movers = [row for row in range(count, self.count) if not self._vacant_at[row]]
            for hole, mover in zip(holes.tolist(), movers, strict=False):
                for block in self.blocks:
                    block[:, hole] = block[:, mover]
                for column in self.object_columns.values():
                    column.data[hole] = column.data[mover]
                index.row_at[self._id_at[hole] & index.mask] = hole
        elif count:
            rows = (~vacant[count:]).nonzero()[0] + count
            holes = holes[: len(rows)]
            for block in self.blocks:
                block[:, holes] = block.take(rows, axis=1)
            for column in self.object_columns.values():
                column[holes] = column[rows]
            index.row[self.ids[holes] & index.mask] = holes
        vacant[count:] = False
        self._truncate(count)

    def clear(self) -> None:
        self._vacant[: self.count] = False
        self._truncate(0)

    def _truncate(self, count: int) -> None:
        for column in self.object_columns.values():
            column.data[count : self.count] = [None] * (self.count - count)
        self._set_count(count)
        if self._borrowed:
            self.expire_borrows()
        if self._capacity > 8 * count + 4096:
            self._resize(2 * count + _MIN_CAPACITY)

    def _set_count(self, count: int) -> None:
        self.count = count
        self._views = {}
        self._entities = None
        if self.listings:
            self.expire_listings()

    def _resize(self, capacity: int) -> None:
        kinds = [kind for kind in self.kinds if kind not in self.object_columns]
        dtypes = [dtype for kind in kinds for dtype in dtypes_of(kind)]
        arrays, self.all_blocks = allocate([_ID, _FLAG, *dtypes], capacity)
        self.ids, self._vacant, *columns = arrays
        blocks = [block for block in self.all_blocks if len(block)]
        self._capacity, self._vacant[:] = len(self.ids), False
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
