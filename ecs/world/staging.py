"""Holds an added component's values until the flush moves its entity to the new archetype."""

from collections.abc import Iterator
from itertools import filterfalse
from typing import Any

import numpy as np

from ecs._util.arrays import Array, Ids, Indices
from ecs.world.locations import Where, groups
from ecs.world.table import Table

_ROWS_PER_TABLE = 2**32


class Staging:
    """Rows of one component type. An entity keeps its row until the next flush."""

    def __init__(self, kind: type) -> None:
        self._kind = kind
        self._tables: list[Table] = []
        self._places: dict[int, int] = {}  # a table and a row, in one number

    def __contains__(self, entity: int) -> bool:
        return entity in self._places

    def reserve(self, entity: int, pinned: bool) -> None:
        """Give an entity a row. Columns that are `pinned` are not reallocated."""
        if entity not in self._places:
            table = self._table_for(1, pinned)
            self._places[entity] = table.index * _ROWS_PER_TABLE + table.append(entity)

    def reserve_many(self, ids: list[int], pinned: bool) -> None:
        if self._places:
            ids = list(filterfalse(self._places.__contains__, ids))
        table = self._table_for(len(ids), pinned)
        first = table.index * _ROWS_PER_TABLE + table.extend(0, len(ids))
        self._places.update(zip(ids, range(first, first + len(ids)), strict=True))

    def cells(self, entity: int) -> tuple[list[Any], int]:
        index, row = divmod(self._places[entity], _ROWS_PER_TABLE)
        return self._tables[index].cells[self._kind], row

    def locate(self, ids: Ids) -> Iterator[tuple[list[Array], Indices, Where]]:
        """As `Storage.locate`."""
        places = np.fromiter(map(self._places.__getitem__, ids.tolist()), np.int64, len(ids))
        for index, where in groups(places // _ROWS_PER_TABLE):
            rows = places[where] - index * _ROWS_PER_TABLE
            yield self._tables[index].columns[self._kind], rows, where

    def _table_for(self, count: int, pinned: bool) -> Table:
        if not self._tables or (pinned and self._tables[-1].room < count):
            self._tables.append(Table(frozenset([self._kind]), len(self._tables)))
        return self._tables[-1]
