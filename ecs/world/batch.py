"""The result of a query: some entities, and their components as columns."""

from __future__ import annotations

from typing import Any, Protocol, TypeAlias, TypeVar, overload

import numpy as np

from ecs._util.arrays import Array, Ids, Mask
from ecs._util.checks import check_type
from ecs.world.columns import Columns, Lease, columns_type, expired
from ecs.world.component import Component, ComponentType
from ecs.world.joined_rows import Joined
from ecs.world.row_subset import RowSubset
from ecs.world.stopped_rows import StoppedRows
from ecs.world.storage import Storage
from ecs.world.table import Table

C = TypeVar("C", bound=Component)
T = TypeVar("T")


Rows: TypeAlias = Table | RowSubset | Joined


class Timing(Protocol):
    def of_rows(self, rows: Rows, dtype: np.dtype[Any]) -> Array: ...

    def stopped_in(self, table: Table) -> StoppedRows | None: ...


class _BatchBase:
    __slots__ = ("_columns", "_dt", "_dt_type", "_lease", "_rows", "_storage", "_timing")
    __iter__ = None  # or Python would iterate by asking for batch[0]

    def __init__(
        self,
        storage: Storage,
        rows: Rows,
        lease: Lease,
        timing: Timing | None,
        dt_type: np.dtype[Any],
    ) -> None:
        self._storage = storage
        self._rows = rows
        self._lease = lease
        self._timing = timing
        self._dt_type = dt_type
        self._dt: Array | None = None
        self._columns: dict[type, Columns[Any]] = {}

    @overload
    def __getitem__(self, kind: type[C]) -> Columns[C]: ...  # type: ignore[overload-overlap]

    @overload
    def __getitem__(self, kind: type[T]) -> list[T]: ...

    def __getitem__(self, kind: Any) -> Any:
        """The columns of a `Component`, or a list of the objects of any other type."""
        if not self._lease.open:
            raise expired()
        try:
            if kind in self._columns:
                return self._columns[kind]
            if not isinstance(kind, ComponentType):
                return self._rows.objects(kind)
            arrays = self._rows.arrays(kind)
        except (KeyError, TypeError):
            check_type(kind)
            raise KeyError(f"this batch has no {kind.__name__}; name it in the query") from None
        columns = (kind.__columns__ or columns_type(kind))()  # type: ignore[attr-defined]
        columns._arrays, columns._lease, columns._rows = arrays, self._lease, self._rows  # noqa: SLF001
        self._columns[kind] = columns
        return columns

    @property
    def entities(self) -> Ids:
        """The id of each row. The array is yours to keep: it never changes."""
        if not self._lease.open:
            raise expired()
        return self._rows.entities()

    @property
    def dt(self) -> Array:
        """Each entity's own time; float32 if the query's only floats are `F32`."""
        if not self._lease.open:
            raise expired()
        if self._dt is None:
            if self._timing is None:
                raise AttributeError("only a tick's batches have dt; use tick.batches")
            self._dt = self._timing.of_rows(self._rows, self._dt_type)
        return self._dt

    def __len__(self) -> int:
        """How many entities it has."""
        if not self._lease.open:
            raise expired()
        return self._rows.count


class Batch(_BatchBase):
    """Entities of one archetype. Its columns are the world's own, so writes apply at once."""

    __slots__ = ()
    _rows: Table | RowSubset

    def has(self, kind: type) -> bool:
        """Whether these entities have `kind` too, in which case `batch[kind]` works."""
        check_type(kind)
        if not self._lease.open:
            raise expired()
        return kind in self._rows.signature


class FlatBatch(_BatchBase):
    """Every entity that matches a query, across archetypes. It is writable only in `edit`."""

    __slots__ = ()

    def has(self, kind: type) -> Mask:
        """Which rows have `kind` too."""
        check_type(kind)
        return self._storage.has(self.entities, kind)
