"""Where a component's values wait until their entity's row moves to a table that has it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ecs.arrays import Array, Ids, Indices
from ecs.world.table import Table


class Staging:
    """Rows of one component type. An entity keeps its row until storage settles."""

    def __init__(self, kind: type) -> None:
        self._kind = kind
        self._tables: list[Table] = []
        self._table_of: dict[int, int] = {}
        self._row_of: dict[int, int] = {}

    def reserve(self, ids: list[int], pinned: bool) -> None:
        """Give each entity a row. Columns that are `pinned` are not reallocated."""
        ids = [entity for entity in ids if entity not in self._row_of]
        if not self._tables or (pinned and self._tables[-1].room < len(ids)):
            self._tables.append(Table(frozenset([self._kind]), len(self._tables)))
        table = self._tables[-1]
        start = table.extend(0, len(ids))
        self._table_of.update(dict.fromkeys(ids, table.index))
        self._row_of.update(zip(ids, range(start, table.count), strict=True))

    def cells(self, entity: int) -> tuple[list[Any], int]:
        return self._tables[self._table_of[entity]].cells[self._kind], self._row_of[entity]

    def locate(self, ids: Ids) -> Iterator[tuple[list[Array], Indices, Indices]]:
        """As `Storage.locate`."""
        id_list = ids.tolist()
        tables = np.fromiter(map(self._table_of.__getitem__, id_list), np.int64, len(ids))
        rows = np.fromiter(map(self._row_of.__getitem__, id_list), np.int64, len(ids))
        for table in self._tables:
            if len(where := (tables == table.index).nonzero()[0]):
                yield table.columns[self._kind], rows[where], where
