"""Rows that are not one whole table, with the interface of a table."""

from dataclasses import dataclass
from typing import Any

from ecs._util.arrays import Array, Ids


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


@dataclass(slots=True)
class RowSlice:
    """Some rows of a table's columns, sliced at each use since `edit` may replace a column."""

    columns: list[Array]
    rows: slice

    def __getitem__(self, index: int) -> Array:
        return self.columns[index][self.rows]
