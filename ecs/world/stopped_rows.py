"""Lets a step's batches pass over the entities whose dt is 0.

A batch must be one slice of its table, or its columns would be copies. So the stopped rows trade
places with the last running ones until the system ends. That costs only as much as there are
stopped rows, and leaves no trace in the order of the table.
"""

from functools import cached_property

import numpy as np

from ecs._util.arrays import Array, Ids, Indices
from ecs.world.row_subset import TableSlice
from ecs.world.storage import Storage
from ecs.world.table import Table


class StoppedRows:
    """Some rows of a table, in rising order. It is valid while the table holds `ids`."""

    def __init__(self, table: Table, rows: Indices) -> None:
        self.table = table
        self.rows = rows
        self.ids = table.entities()
        self.running = table.count - len(rows)
        self.are_last: bool = not len(rows) or rows.item(0) == self.running

    def between(self) -> list[TableSlice]:
        """The running rows, as the slices that the stopped ones leave."""
        starts, stops = np.append(0, self.rows + 1), np.append(self.rows, len(self.ids))
        kept = starts < stops
        bounds = zip(starts[kept].tolist(), stops[kept].tolist(), strict=True)
        return [TableSlice(self.table, start, stop) for start, stop in bounds]

    def set_aside(self, storage: Storage) -> None:
        """Move them to the end of the table. Nothing may hold its columns."""
        self._swap(storage, self.ids_when_aside)

    def put_back(self, storage: Storage) -> None:
        self._swap(storage, self.ids)

    @cached_property
    def ids_when_aside(self) -> Ids:
        return self.reordered(self.ids)

    def reordered(self, column: Array) -> Array:
        """A read-only copy of a value for each row, in the order that `set_aside` gives."""
        rows, partners = self._pairs
        copy = column.copy()
        copy[rows] = column[partners]
        copy.setflags(write=False)
        return copy

    @cached_property
    def _pairs(self) -> tuple[Indices, Indices]:
        """The rows that move, and the row that each trades places with."""
        split = self.rows.searchsorted(self.running)
        early, late = self.rows[:split], self.rows[split:]
        is_running = np.ones(len(self.rows), np.bool_)
        is_running[late - self.running] = False
        partners = is_running.nonzero()[0] + self.running
        return np.concatenate([early, partners]), np.concatenate([partners, early])

    @cached_property
    def _cells(self) -> list[tuple[Array, Indices, Indices]]:
        """`_pairs` as flat indices into each block, which numpy follows several times faster."""
        (rows, partners), cells = self._pairs, []
        for block in self.table.blocks:
            starts = np.arange(0, block.size, block.shape[1])[:, None]
            cells.append((block, starts + rows, starts + partners))
        return cells

    def _swap(self, storage: Storage, ids: Ids) -> None:
        table, index, (rows, partners) = self.table, storage.entity_index, self._pairs
        for block, cells, others in self._cells:
            block.put(cells, block.take(others))
        for column in table.object_columns.values():
            column[rows] = column[partners]
        # The same array each time, since what is cached of a table is keyed by its ids.
        table.reorder(ids)
        if storage.backlog:  # a despawned entity's slot may be another's by now
            rows = rows[index.holds_many(ids[rows])]
        index.row[ids[rows] & index.mask] = rows
        storage.last_found = None
