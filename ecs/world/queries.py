"""Runs queries, lets batches borrow the matching rows, and decides when to flush."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from ecs._util.arrays import Array, Ids
from ecs.world.batch import Batch, FlatBatch, Timing
from ecs.world.columns import Lease, expired, read_only
from ecs.world.component import Component, ComponentType, field_index
from ecs.world.joined_rows import Joined
from ecs.world.matching import Query, excluded_kinds
from ecs.world.row_mover import RowMover
from ecs.world.row_subset import RowSlice, RowSubset, TableSlice
from ecs.world.stopped_rows import StoppedRows
from ecs.world.storage import Storage
from ecs.world.table import Table, dtypes_of

BACKLOG_LIMIT = 4096


def _concatenated(tables: list[Table], kind: type) -> list[Array]:
    """Copies of one component's columns, end to end."""
    if len(tables) == 1:
        return [array.copy() for array in tables[0].arrays(kind)]
    return list(map(np.concatenate, zip(*[table.arrays(kind) for table in tables], strict=True)))


class Queries:
    """No row moves between a system's first batch and its end, or during any other batch loop."""

    def __init__(self, storage: Storage, mover: RowMover) -> None:
        self.in_system = False
        self.leased = False
        self._storage = storage
        self._mover = mover
        self._lease = Lease(storage.catalogs)
        self._edits: dict[Joined, Lease] = {}  # those whose loops are open
        self._borrowed_tables: set[Table] = set()  # whose own columns a batch may hold
        self._aside: dict[Table, StoppedRows] = {}  # those that were moved to the end of a table
        # Cached results, which are valid for as long as the lease.
        self._borrowed_batches: dict[Query, list[Batch]] = {}
        self._borrowed_arrays: dict[tuple[object, ...], tuple[Array, ...]] = {}
        self._cache: dict[tuple[object, ...], Query] = {}

    def flush(self) -> None:
        """Expire every batch, and move the rows that were waiting for that."""
        self._storage.borrowed = False
        if self.leased:
            while self._edits:  # a loop that was left open still applies its writes
                self._end_edit(next(reversed(self._edits)))
            while self._aside:
                self._aside.popitem()[1].put_back(self._storage)
            self._lease.open = self.leased = False
            self._borrowed_tables.clear()
            self._lease = Lease(self._storage.catalogs)
            self._borrowed_batches.clear()
            self._borrowed_arrays.clear()
        if self._storage.backlog:
            self._mover.flush()

    def limit_backlog(self) -> None:
        """Flush a world that changes but is never queried, or it would grow without limit."""
        # Not in a system: the count includes cosmetic entities, and must not decide row order.
        storage = self._storage
        if storage.backlog > BACKLOG_LIMIT + storage.entity_index.count and not self.in_system:
            self._flush_unless_iterating()

    def batches(
        self, kinds: tuple[type, ...], without: Iterable[type], timing: Timing | None
    ) -> Iterator[Batch]:
        storage = self._storage
        if storage.backlog:
            self._flush_unless_iterating()
        query, lease = self.query(kinds, without), self._lease
        storage.borrowed = True
        if storage.before_access:
            storage.before_access()
        lease.iterations += 1
        try:
            # Outside a system no flush is sure to follow, so pending changes must show now.
            if storage.backlog and not self.in_system:
                yield from self._borrow(self._contiguous_runs(query), query, timing)
            elif not query.tables:
                return
            elif timing is None:
                if not (batches := self._borrowed_batches.get(query)):
                    batches = self._borrowed_batches[query] = self._borrow(query.tables, query)
                yield from batches
            else:
                for table in query.tables:
                    if table.count:
                        if not lease.open:
                            raise expired()
                        parts = self._running(table, timing)
                        self.leased = True
                        self._borrowed_tables.add(table)
                        for rows in parts:
                            yield Batch(storage, rows, lease, timing, query.dt_type)
        finally:
            lease.iterations -= 1

    def hold(self, tables: list[Table]) -> None:
        """Keep these tables' rows where they are until the next flush, as a batch would."""
        self._storage.borrowed = self.leased = True
        self._borrowed_tables.update(tables)

    def arrays(
        self, kind: type[Component], field: str, without: Iterable[type]
    ) -> tuple[Array, ...]:
        key = kind, field, (excluded := excluded_kinds(without) if without else ())
        if self._lease.assigned:
            self._lease.assigned.clear()
        if self._storage.backlog or self._edits or not (arrays := self._borrowed_arrays.get(key)):
            if not isinstance(kind, ComponentType):
                raise TypeError(f"only a Component has arrays, not {kind!r}")
            index, batches = field_index(kind, field), self.batches((kind,), excluded, None)
            arrays = tuple(batch._rows.arrays(kind)[index] for batch in batches)  # noqa: SLF001
            if not self._edits:
                self._borrowed_arrays[key] = arrays
        return arrays

    def edit(
        self, kinds: tuple[type, ...], without: Iterable[type], timing: Timing | None
    ) -> Iterator[FlatBatch]:
        storage = self._storage
        if storage.backlog:
            self._flush_unless_iterating()
        query, lease = self.query(kinds, without), self._lease
        storage.borrowed = True
        exact = storage.backlog and not self.in_system
        tables = [table for table in query.tables if table.count]
        parts: Sequence[Table | RowSubset] = tables
        if exact:
            parts = self._contiguous_runs(query)
        elif timing:
            parts = [part for table in tables for part in self._running(table, timing)]
        if not parts:
            return
        self.leased = True
        if storage.before_access:
            storage.before_access()
        # A lease of its own, since a write after the loop would never reach the tables.
        joined, own = Joined(parts, kinds, storage), Lease(storage.catalogs, lease.assigned)
        if not (exact or self._edits) and self._borrowed_tables.isdisjoint(tables):
            joined.share_later()
        self._edits[joined] = own
        batch = FlatBatch(storage, joined, own, timing, query.dt_type)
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
        query, storage = self.query(kinds, without), self._storage
        rows = query.no_rows
        for table in query.tables:
            if table.members:
                rows = self._copied(query)
                break
        else:
            self.flush_unless_borrowed()
        self.leased |= self.in_system
        lease = self._lease if self.in_system else Lease(storage.catalogs)
        return FlatBatch(storage, rows, lease, timing, query.dt_type)

    def count(self, kinds: tuple[type, ...], without: Iterable[type]) -> int:
        query, count = self.query(kinds, without), 0
        if self._storage.backlog:
            self.flush_unless_borrowed()
        for table in query.tables:
            count += table.members
        return count

    def oldest_first(self, kind: type) -> list[int]:
        """Every entity with `kind`. No flush, so that esper's queries cannot affect row order."""
        return sorted(self.query((kind,), ()).select(self._storage).tolist())

    def _select(self, query: Query) -> Ids:
        self.flush_unless_borrowed()
        return query.select(self._storage)

    def flush_unless_borrowed(self) -> None:
        if self._storage.backlog and not self._storage.borrowed:
            self._mover.flush()

    def _copied(self, query: Query) -> RowSubset:
        storage, ids = self._storage, self._select(query)
        ids.setflags(write=False)
        if storage.before_access:
            storage.before_access()
        if storage.backlog or self._aside:
            columns = {kind: read_only(storage.read(ids, kind)) for kind in query.kinds}
        else:
            tables = [table for table in query.tables if table.count]
            columns = {kind: read_only(_concatenated(tables, kind)) for kind in query.kinds}
        return RowSubset(ids, query.signature, columns)

    def _borrow(
        self, parts: Iterable[Table | RowSubset], query: Query, timing: Timing | None = None
    ) -> list[Batch]:
        batches = []
        for rows in parts:
            if rows.count:
                batches.append(Batch(self._storage, rows, self._lease, timing, query.dt_type))
                if type(rows) is Table:
                    self._borrowed_tables.add(rows)
                self.leased = True
        return batches

    def _running(self, table: Table, timing: Timing) -> Sequence[Table | TableSlice]:
        """A table less its stopped rows: in one piece, unless something holds its columns."""
        if self._storage.before_access:
            self._storage.before_access()
        stopped = timing.stopped_in(table)
        if stopped is None:
            return (table,)
        if not stopped.running:
            return ()
        if not stopped.are_last:
            if self._edits or table in self._borrowed_tables or table in self._aside:
                return stopped.between()
            self.leased, self._aside[table] = True, stopped
            stopped.set_aside(self._storage)
        return (TableSlice(table, 0, stopped.running),)

    def _end_edit(self, joined: Joined) -> None:
        self._edits.pop(joined).open = False
        joined.close()

    def _flush_unless_iterating(self) -> None:
        if not self._storage.borrowed:
            self._mover.flush()
        elif not (self.in_system or self._lease.iterations):
            self.flush()

    def _contiguous_runs(self, query: Query) -> list[RowSubset]:
        """The matching rows, without a flush, as runs that are contiguous in every column."""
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
        return [self._subset(ids[a:b], storage.tables[archetype[a]]) for a, b in pairwise(bounds)]

    def _subset(self, ids: Ids, archetype: Table) -> RowSubset:
        views: dict[type, list[Array] | RowSlice] = {kind: [] for kind in archetype.signature}
        for kind in filter(dtypes_of, archetype.signature):
            columns, rows, _ = next(self._storage.locate(ids[:1], kind))
            views[kind] = RowSlice(columns, slice(rows[0], rows[0] + len(ids)))
        return RowSubset(ids, archetype.signature, views)

    def query(self, kinds: tuple[type, ...], without: Iterable[type]) -> Query:
        excluded = excluded_kinds(without) if without else ()
        key = (kinds, excluded) if excluded else kinds
        try:
            return self._cache[key]
        except KeyError:
            pass
        query = self._cache[key] = Query(self._storage, kinds, excluded, self._aside)
        return query
