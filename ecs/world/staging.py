"""Holds an added component's values until the flush moves its entity to the new archetype."""

from collections.abc import Iterator
from itertools import filterfalse
from operator import itemgetter
from typing import Any

import numpy as np

from ecs._util.arrays import Array, Ids, Indices
from ecs.world.locations import FEW, Where, groups, pick
from ecs.world.table import Table, dtypes_of, write_row

_ROWS_PER_TABLE = 2**32


class Staging:
    """Rows of one component type. An entity keeps its row until the next flush."""

    def __init__(self, kind: type) -> None:
        self._kind = kind
        self._last = Table(frozenset([kind]), 0)
        self._tables = [self._last]
        self._places: dict[int, int] = {}  # a table and a row, in one number
        # How many rows, from the first on, `_places` lacks. Most of a batch's are never looked up.
        self._unlisted = 0
        self._waiting: dict[int, list[Any]] = {}  # the values of those that have no row yet

    def __contains__(self, entity: int) -> bool:
        return entity in self._listed()

    def put(self, entity: int, values: list[Any], pinned: bool) -> None:
        """Store one entity's values. Columns that are `pinned` are not reallocated."""
        if not (pinned or self._unlisted or entity in self._places):
            self._waiting[entity] = values
            return
        if entity not in self._listed():
            self._reserve(entity, self._with_room(1) if pinned else self._last)
        columns, row = self.cells(entity)
        write_row(columns, row, values)

    def put_many(self, ids: Ids, values: list[Any], pinned: bool) -> None:
        """`put` for distinct entities, with an array or a scalar for each column."""
        if not (self._places or self._unlisted or self._waiting):
            self._unlisted = len(ids)
            self._last.extend(ids, len(ids))
            write_row(self._last.columns[self._kind], slice(len(ids)), values)
            return
        new = list(filterfalse(self._listed().__contains__, ids.tolist()))
        table = self._with_room(len(new)) if pinned else self._last
        first = table.index * _ROWS_PER_TABLE + table.extend(new, len(new))
        self._places.update(zip(new, range(first, first + len(new)), strict=True))
        for columns, rows, where in self.locate(ids):
            for column, array in zip(columns, values, strict=True):
                column[rows] = pick(array, where)

    def cells(self, entity: int) -> tuple[list[Any], int]:
        index, row = divmod(self._listed()[entity], _ROWS_PER_TABLE)
        return self._tables[index].cells[self._kind], row

    def locate(self, ids: Ids) -> Iterator[tuple[list[Array], Indices, Where]]:
        """As `Storage.locate`."""
        places = np.fromiter(map(self._listed().__getitem__, ids.tolist()), np.int64, len(ids))
        for index, where in groups(places // _ROWS_PER_TABLE):
            rows = places[where] - index * _ROWS_PER_TABLE
            yield self._tables[index].columns[self._kind], rows, where

    def contents(self) -> Iterator[tuple[Ids, list[Array]]]:
        """Every row, even of an entity that has since lost the component or is gone."""
        self._give_rows()
        for table in self._tables:
            yield table.ids[: table.count], table.arrays(self._kind)

    def clear(self) -> None:
        del self._tables[1:]
        self._last = self._tables[0]
        self._last.clear()
        self._places, self._unlisted = {}, 0

    def _listed(self) -> dict[int, int]:
        if self._waiting:
            self._give_rows()
        if count := self._unlisted:
            ids = self._tables[0].ids[:count].tolist()
            self._places, self._unlisted = dict(zip(ids, range(count), strict=True)), 0
        return self._places

    def _give_rows(self) -> None:
        waiting, self._waiting = self._waiting, {}
        if len(waiting) > FEW:
            ids = np.fromiter(waiting, np.int64, len(waiting))
            with np.errstate(over="ignore"):  # too large an `F32` is infinite, as in `write_row`
                arrays = [
                    np.fromiter(map(itemgetter(index), waiting.values()), dtype, len(ids))
                    for index, dtype in enumerate(dtypes_of(self._kind))
                ]
            self.put_many(ids, arrays, pinned=False)
            return
        for entity, values in waiting.items():
            row = self._reserve(entity, self._last)
            write_row(self._last.cells[self._kind], row, values)

    def _reserve(self, entity: int, table: Table) -> int:
        row = table.append(entity)
        self._places[entity] = table.index * _ROWS_PER_TABLE + row
        return row

    def _with_room(self, count: int) -> Table:
        if self._last.room < count:
            self._last = Table(self._last.signature, len(self._tables))
            self._tables.append(self._last)
        return self._last
