"""Lends out the rows that match a query, and decides when they may move."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from ecs._util.arrays import Array, Ids
from ecs.world.batch import Batch, FlatBatch, Timing
from ecs.world.columns import Lease, read_only
from ecs.world.component import Component, ComponentType, field_index
from ecs.world.joined_rows import Joined
from ecs.world.matching import Query, excluded_kinds
from ecs.world.row_mover import RowMover
from ecs.world.row_subset import RowSubset, Stretch
from ecs.world.storage import Storage
from ecs.world.table import Table, dtypes_of

BACKLOG_LIMIT = 4096


def _joined(tables: list[Table], kind: type) -> list[Array]:
    """Copies of one component's columns, end to end."""
    if len(tables) == 1:
        return [array.copy() for array in tables[0].arrays(kind)]
    return list(map(np.concatenate, zip(*[table.arrays(kind) for table in tables], strict=True)))


class Queries:
    """Rows stay put from a system's first batch to its end, and outside systems for a loop."""

    def __init__(self, storage: Storage, mover: RowMover) -> None:
        self.in_system = False
        self.leased = False
        self._storage = storage
        self._mover = mover
        self._lease = Lease(storage.catalogs)
        self._edits: dict[Joined, Lease] = {}  # those whose loops are open
        self._tables_out: set[Table] = set()  # whose own columns a batch may hold
        # Good to hand out again while the lease lasts.
        self._lent: dict[Query, list[Batch]] = {}
        self._lent_arrays: dict[tuple[object, ...], tuple[Array, ...]] = {}
        self._cache: dict[tuple[object, ...], Query] = {}

    def flush(self) -> None:
        """End every batch handed out so far, and move the rows that were waiting for that."""
        self._storage.borrowed = False
        if self.leased:
            while self._edits:  # a loop that was left open still lands its writes
                self._end_edit(next(reversed(self._edits)))
            self._lease.open = self.leased = False
            self._tables_out.clear()
            self._lease = Lease(self._storage.catalogs)
            self._lent.clear()
            self._lent_arrays.clear()
        if self._storage.backlog:
            self._mover.flush()

    def limit_backlog(self) -> None:
        """Keep a world that changes and is never queried from growing without end."""
        # Not in a system: the count includes cosmetic entities, and must not decide row order.
        storage = self._storage
        if storage.backlog > BACKLOG_LIMIT + storage.entity_index.count and not self.in_system:
            self._settle_unless_held()

    def batches(
        self, kinds: tuple[type, ...], without: Iterable[type], timing: Timing | None
    ) -> Iterator[Batch]:
        storage = self._storage
        if storage.backlog:
            self._settle_unless_held()
        query, lease = self._query(kinds, without), self._lease
        storage.borrowed = True
        if storage.before_access:
            storage.before_access()
        # Outside a system there may be no next one to wait for, so changes must show now.
        if storage.backlog and not self.in_system:
            batches = self._lend(self._runs(query), query, timing)
        elif timing:
            batches = self._lend(query.tables, query, timing)
        elif not (batches := self._lent.get(query, [])):
            batches = self._lent[query] = self._lend(query.tables, query, None)
        lease.iterations += 1
        try:
            yield from batches
        finally:
            lease.iterations -= 1

    def arrays(
        self, kind: type[Component], field: str, without: Iterable[type]
    ) -> tuple[Array, ...]:
        key = kind, field, (excluded := excluded_kinds(without) if without else ())
        if self._lease.assigned:
            self._lease.assigned.clear()
        if self._storage.backlog or self._edits or not (arrays := self._lent_arrays.get(key)):
            if not isinstance(kind, ComponentType):
                raise TypeError(f"only a Component has arrays, not {kind!r}")
            index, batches = field_index(kind, field), self.batches((kind,), excluded, None)
            arrays = tuple(batch._rows.arrays(kind)[index] for batch in batches)
            if not self._edits:
                self._lent_arrays[key] = arrays
        return arrays

    def edit(
        self, kinds: tuple[type, ...], without: Iterable[type], timing: Timing | None
    ) -> Iterator[FlatBatch]:
        storage = self._storage
        if storage.backlog:
            self._settle_unless_held()
        query, lease = self._query(kinds, without), self._lease
        storage.borrowed = True
        exact = storage.backlog and not self.in_system
        parts = self._runs(query) if exact else [table for table in query.tables if table.count]
        if not parts:
            return
        self.leased = True
        if storage.before_access:
            storage.before_access()
        # A lease of its own, since a write after the loop would never reach the tables.
        joined, own = Joined(parts, kinds, storage), Lease(storage.catalogs, lease.assigned)
        if not (exact or self._edits) and self._tables_out.isdisjoint(parts):
            joined.share_later()
        self._edits[joined] = own
        batch = FlatBatch(joined, own, timing, query.dt_type)
        batch._storage = storage
        lease.iterations += 1
        try:
            yield batch
        finally:
            lease.iterations -= 1
            if own.open:
                self._end_edit(joined)

    def gather(
        self, kinds: tuple[type, ...], without: Iterable[type], timing: Timing | None
    ) -> FlatBatch:
        query, storage = self._query(kinds, without), self._storage
        ids = self._select(query)
        ids.setflags(write=False)
        if storage.before_access:
            storage.before_access()
        tables = [table for table in query.tables if table.count]
        if not len(ids):
            columns = query.no_rows
        elif storage.backlog:
            columns = {kind: read_only(storage.read(ids, kind)) for kind in kinds}
        else:
            columns = {kind: read_only(_joined(tables, kind)) for kind in kinds}
        self.leased |= self.in_system
        lease = self._lease if self.in_system else Lease(storage.catalogs)
        batch = FlatBatch(RowSubset(ids, frozenset(kinds), columns), lease, timing, query.dt_type)
        batch._storage = storage
        return batch

    def count(self, kinds: tuple[type, ...], without: Iterable[type]) -> int:
        query = self._query(kinds, without)
        self._settle_unless_lent()
        return sum([table.members for table in query.tables])

    def entities(self, kinds: tuple[type, ...], without: Iterable[type]) -> list[int]:
        query = self._query(kinds, without)
        if self._storage.backlog:
            return self._select(query).tolist()  # type: ignore[no-any-return]
        ids: list[int] = []
        for table in query.tables:
            if table.count:
                ids += table.entities().tolist()
        return ids

    def oldest_first(self, kind: type) -> list[int]:
        """Every entity with `kind`. No row moves, so esper's queries have no say in row order."""
        return sorted(self._query((kind,), ()).select(self._storage).tolist())

    def _select(self, query: Query) -> Ids:
        self._settle_unless_lent()
        return query.select(self._storage)

    def _settle_unless_lent(self) -> None:
        if self._storage.backlog and not self._storage.borrowed:
            self._mover.flush()

    def _lend(
        self, parts: Iterable[Table | RowSubset], query: Query, timing: Timing | None
    ) -> list[Batch]:
        batches = []
        for rows in parts:
            if rows.count:
                batches.append(Batch(rows, self._lease, timing, query.dt_type))
                if type(rows) is Table:
                    self._tables_out.add(rows)
                self.leased = True
        return batches

    def _end_edit(self, joined: Joined) -> None:
        self._edits.pop(joined).open = False
        joined.close()

    def _settle_unless_held(self) -> None:
        if not self._storage.borrowed:
            self._mover.flush()
        elif not (self.in_system or self._lease.iterations):
            self.flush()

    def _runs(self, query: Query) -> list[RowSubset]:
        """The matching rows where they lie, as stretches that are contiguous in every column."""
        storage, entity_index = self._storage, self._storage.entity_index
        ids = self._select(query)
        ids.setflags(write=False)
        self._mover.pinned = True
        slots = ids & entity_index.mask
        archetype, table = entity_index.archetype[slots], entity_index.table[slots]
        row = entity_index.row[slots]
        moving = archetype != table
        starts = moving[1:] | moving[:-1] | (np.diff(table) != 0) | (np.diff(row) != 1)
        bounds = [0, *(starts.nonzero()[0] + 1), len(ids)] if len(ids) else []
        return [self._excerpt(ids[a:b], storage.tables[archetype[a]]) for a, b in pairwise(bounds)]

    def _excerpt(self, ids: Ids, archetype: Table) -> RowSubset:
        views: dict[type, list[Array] | Stretch] = {kind: [] for kind in archetype.signature}
        for kind in filter(dtypes_of, archetype.signature):
            columns, rows, _ = next(self._storage.locate(ids[:1], kind))
            views[kind] = Stretch(columns, slice(rows[0], rows[0] + len(ids)))
        return RowSubset(ids, archetype.signature, views)

    def _query(self, kinds: tuple[type, ...], without: Iterable[type]) -> Query:
        excluded = excluded_kinds(without) if without else ()
        key = (kinds, excluded) if excluded else kinds
        query = self._cache.get(key)
        return query or self._cache.setdefault(key, Query(self._storage, kinds, excluded))
