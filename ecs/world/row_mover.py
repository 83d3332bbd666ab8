"""Adds, removes and moves the rows of tables. Moves are deferred while batches hold columns.

A change updates the entity index at once, and `flush` moves the rows later. Until then:

- a despawned row stays where it is;
- a component that the entity's table lacks waits in a staging table;
- while columns are borrowed, a new entity waits in its archetype's spawn buffer.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from ecs._util.arrays import Ids, Indices, distinct
from ecs.world.locations import groups
from ecs.world.storage import Storage
from ecs.world.table import Table

Values: TypeAlias = Mapping[type, list[Any]]
"""For each component type, one encoded value or array for each of its columns."""


def _write_row(columns: list[Any], row: int, cells: list[Any]) -> None:
    for index, cell in enumerate(cells):
        columns[index][row] = cell


class RowMover:
    """The only code that changes which rows a `Storage` has. Callers pass live, distinct ids."""

    def __init__(self, storage: Storage) -> None:
        self.pinned = False  # batches hold waiting rows too, so their columns must not reallocate
        self.retypes: Counter[type] = Counter()  # how often each type was added or removed
        self._storage = storage
        self._index, self._tables = storage.entity_index, storage.tables
        self._spawn_buffers: dict[Table, Table] = {}  # by archetype
        self._vacated: set[Table] = set()

    def spawn(self, values: Values) -> int:
        index = self._index
        entity = index.issue()
        self._storage.last_found = None
        slot = entity & index.mask
        archetype, table = self._destination(values, 1)
        archetype.members += 1
        row = table.append(entity)
        index.archetype_at[slot] = archetype.index
        index.table_at[slot] = table.index
        index.row_at[slot] = row
        for kind, cells in values.items():
            _write_row(table.cells[kind], row, cells)
        if table is not archetype:
            self._mark_moving([entity])
        return entity

    def spawn_many(self, count: int, values: Values) -> Ids:
        ids = self._index.issue_many(count)
        archetype, table = self._destination(values, count)
        archetype.members += count
        self._fill(archetype, table, ids, values)
        if table is not archetype:
            self._mark_moving(ids.tolist())
        return ids

    def refill(self, parts: list[tuple[Ids, Values]], next_id: int) -> None:
        """Replace all rows with these, in this order. Flush first."""
        everyone = np.concatenate([np.zeros(0, np.int64), *(ids for ids, _ in parts)])
        self._index.reissue(everyone, next_id)
        self._storage.last_found = None
        for table in self._tables:
            table.clear()
            table.members = 0
        self.retypes.update(self._storage.kinds)
        for ids, values in parts:
            table = self._storage.archetype(frozenset(values))
            table.members += len(ids)
            self._fill(table, table, ids, values)

    def despawn(self, entity: int) -> None:
        index = self._index
        slot = entity & index.mask
        self._vacate(self._tables[index.table_at[slot]], index.row_at[slot], 1)
        self._tables[index.archetype_at[slot]].members -= 1
        index.release(slot, 1)

    def despawn_many(self, ids: Ids) -> None:
        found = self._storage.find(ids)
        for index, rows, _ in found.rows():
            self._vacate(self._tables[index], rows, len(rows))
        counts = np.bincount(found.archetypes)
        for index in counts.nonzero()[0].tolist():
            self._tables[index].members -= counts.item(index)
        self._index.release(ids & self._index.mask, len(ids))

    def add(self, entity: int, kind: type, values: list[Any]) -> None:
        self._retype(entity, kind, present=True)
        if not values:
            return
        if kind not in self._tables[self._index.table_at[entity & self._index.mask]].signature:
            self._storage.staging(kind).reserve(entity, self.pinned)
        _write_row(*self._storage.cells(entity, kind), values)

    def add_many(self, ids: Ids, kind: type, values: list[Any]) -> None:
        self._retype_many(ids, kind, present=True)
        if values:
            for index, _, where in self._storage.find(ids).rows():
                if kind not in self._tables[index].signature:
                    self._storage.staging(kind).reserve_many(ids[where].tolist(), self.pinned)
            self._storage.write(ids, kind, dict(enumerate(values)))

    def remove(self, entity: int, kind: type) -> None:
        self._retype(entity, kind, present=False)

    def remove_many(self, ids: Ids, kind: type) -> None:
        self._retype_many(ids, kind, present=False)

    def flush(self) -> None:
        """Move every row to its archetype. This invalidates all borrowed arrays."""
        storage = self._storage
        storage.borrowed = self.pinned = False
        if storage.moving:
            self._move_changed()
            storage.moving, storage.staged = [], {}
            storage.flushes += 1
        for table in self._vacated:
            if len(holes := table.compact()):
                self._index.row[table.ids[holes] & self._index.mask] = holes
        self._vacated.clear()
        storage.last_found, storage.backlog = None, 0

    def _move_changed(self) -> None:
        changed = distinct(np.array(self._storage.moving, np.int64))
        living = changed[self._index.holds_many(changed)]
        moves = [
            (self._tables[index], target, members[where])
            for target, members in self._storage.by_archetype(living)
            for index, where in groups(self._index.table[members & self._index.mask])
            if index != target.index
        ]
        # Row order must not depend on the values of ids, or on which table was made first.
        moves.sort(key=lambda move: (move[1].order, move[0].order, move[2][0]))
        for source, target, ids in moves:
            self._move(source, target, ids)

    def _move(self, source: Table, target: Table, ids: Ids) -> None:
        old_rows = self._index.row[ids & self._index.mask]
        if source.signature == target.signature:
            target.copy_rows(source, old_rows, self._append(target, target, ids).start)
        else:
            values = {
                kind: [column[old_rows] for column in source.columns[kind]]
                if kind in source.signature
                else self._storage.read(ids, kind)
                for kind, columns in target.columns.items()
                if columns
            }
            self._fill(target, target, ids, values)
        self._vacate(source, old_rows, len(ids))

    def _fill(self, archetype: Table, table: Table, ids: Ids, values: Values) -> None:
        rows = self._append(archetype, table, ids)
        for kind, arrays in values.items():
            for column, array in zip(table.columns[kind], arrays, strict=True):
                column[rows] = array

    def _append(self, archetype: Table, table: Table, ids: Ids) -> slice:
        index, start = self._index, table.extend(ids, len(ids))
        slots = ids & index.mask
        index.archetype[slots] = archetype.index
        index.table[slots] = table.index
        index.row[slots] = np.arange(start, table.count)
        self._storage.last_found = None
        return slice(start, table.count)

    def _destination(self, values: Values, count: int) -> tuple[Table, Table]:
        """The archetype of new entities, and the table that holds their rows until the flush."""
        archetype = self._storage.archetype(frozenset(values))
        if not self._storage.borrowed:
            return archetype, archetype
        spawn_buffer = self._spawn_buffers.get(archetype)
        if spawn_buffer is None or (self.pinned and spawn_buffer.room < count):
            spawn_buffer = self._spawn_buffers[archetype] = self._empty_spawn_buffer(archetype)
        return archetype, spawn_buffer

    def _empty_spawn_buffer(self, archetype: Table) -> Table:
        for table in self._tables:
            if table.signature == archetype.signature and not (table is archetype or table.count):
                return table
        return self._storage.new_table(archetype.signature)

    def _retype(self, entity: int, kind: type, *, present: bool) -> None:
        archetype_at, slot = self._index.archetype_at, entity & self._index.mask
        old = self._tables[archetype_at[slot]]
        if (kind in old.signature) != present:
            if kind not in old.neighbours:
                old.neighbours[kind] = self._storage.archetype(old.signature ^ {kind}).index
            index = archetype_at[slot] = old.neighbours[kind]
            old.members -= 1
            self._tables[index].members += 1
            self.retypes[kind] += 1
        self._mark_moving([entity])

    def _retype_many(self, ids: Ids, kind: type, *, present: bool) -> None:
        for old, members in self._storage.by_archetype(ids):
            signature = old.signature | {kind} if present else old.signature - {kind}
            new = self._storage.archetype(signature)
            self._index.archetype[members & self._index.mask] = new.index
            old.members -= len(members)
            new.members += len(members)
            self.retypes[kind] += new is not old
            self._mark_moving(members.tolist())

    def _mark_moving(self, ids: list[int]) -> None:
        self._storage.moving += ids
        self._storage.backlog += len(ids)
        self._storage.last_found = None

    def _vacate(self, table: Table, rows: Indices | int, count: int) -> None:
        table.vacate(rows)
        self._vacated.add(table)
        self._storage.backlog += count
        self._storage.last_found = None
