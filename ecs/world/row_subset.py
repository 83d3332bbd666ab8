"""Rows that are not one whole table, with the interface of a table."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ecs._util.arrays import Array, Ids
from ecs.world.table import Table


@dataclass(slots=True, eq=False)
class RowSubset:
    """`columns` has a list of arrays for each type, or a `RowSlice`."""

    ids: Ids
    signature: frozenset[type]
    columns: dict[type, Any]

    @property
    def count(self) -> int:
        return len(self.ids)

    def arrays(self, kind: type) -> Any:
        return self.columns[kind]

    def objects(self, kind: type) -> list[Any]:
        return self.columns[kind][0].tolist()  # type: ignore[no-any-return]

    def entities(self) -> Ids:
        return self.ids


class TableSlice(RowSubset):
    """Some neighbouring rows of one table."""

    __slots__ = ("rows", "table")

    def __init__(self, table: Table, start: int, stop: int) -> None:
        self.table = table
        self.rows = slice(start, stop)
        super().__init__(table.entities()[start:stop], table.signature, {})

    def arrays(self, kind: type) -> Any:
        if kind not in self.columns:
            self.columns[kind] = RowSlice(self.table.columns[kind], self.rows)
        return self.columns[kind]

    def objects(self, kind: type) -> list[Any]:
        return self.table.object_columns[kind].data[self.rows]

    def expire_borrows(self) -> None:
        self.table.expire_borrows()


@dataclass(slots=True)
class RowSlice:
    """Some rows of a table's columns. A view is made again if `edit` has replaced its column."""

    columns: list[Array]
    rows: slice
    _views: dict[int, tuple[Array, Array]] = field(default_factory=dict)

    def __getitem__(self, index: int) -> Array:
        column, known = self.columns[index], self._views.get(index)
        if type(column) is not np.ndarray:  # objects, of which a slice is a copy
            return column[self.rows]
        if known is None or known[0] is not column:
            known = self._views[index] = column, column[self.rows]
        return known[1]
