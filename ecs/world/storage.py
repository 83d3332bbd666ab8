"""Structural changes to the tables, and how they wait for open batches.

A change is recorded at once in the directory, and rows move later, in `flush`. Until then a
despawned row stays in place, a component that the entity's table lacks waits in a staging table,
and, while columns are lent to batches, new entities wait in an annex of their table.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np

from ecs._util.arrays import Ids, Indices, distinct
from ecs.world.locations import groups
from ecs.world.lookup import Lookup
from ecs.world.staging import Staging
from ecs.world.table import Table

Values: TypeAlias = Mapping[type, list[Any]]
"""For each component type, one encoded value or array for each of its columns."""


def _write_row(columns: list[Any], row: int, cells: list[Any]) -> None:
    for index, cell in enumerate(cells):
        columns[index][row] = cell


class Storage(Lookup):
    """Tables and the directory that indexes them. Callers pass live, distinct ids."""

    def __init__(self) -> None:
        super().__init__()
        self.archetypes: dict[frozenset[type], Table] = {}
        self.kinds: set[type] = set()
        self.admitters: list[Callable[[list[Table]], None]] = []  # told of each new archetype
        self.borrowed = False
        self.pinned = False  # waiting rows are lent too, so their columns must stay put
        self.backlog = 0
        self.moving: list[int] = []  # every entity whose row may be out of place, in turn
        self.flushes = 0
        self.retypes: Counter[type] = Counter()  # how often each was added or removed
        self._annexes: dict[Table, Table] = {}
        self._vacated: set[Table] = set()
        self.archetype(frozenset())

    def archetype(self, signature: frozenset[type]) -> Table:
        if signature not in self.archetypes:
            table = self.archetypes[signature] = self._new_table(signature)
            self.kinds |= signature
            for admit in self.admitters:
                admit([table])
        return self.archetypes[signature]

    def spawn(self, values: Values) -> int:
        directory = self.entity_index
        entity = directory.issue()
        self._last_sought = None
        slot = entity & directory.mask
        archetype, table = self._landing(values, 1)
        archetype.members += 1
        row = table.append(entity)
        directory.archetype_at[slot] = archetype.index
        directory.table_at[slot] = table.index
        directory.row_at[slot] = row
        for kind, cells in values.items():
            _write_row(table.cells[kind], row, cells)
        if table is not archetype:
            self._mark_moving([entity])
        return entity

    def spawn_many(self, count: int, values: Values) -> Ids:
        ids = self.entity_index.issue_many(count)
        archetype, table = self._landing(values, count)
        archetype.members += count
        self._fill(archetype, table, ids, values)
        if table is not archetype:
            self._mark_moving(ids.tolist())
        return ids

    def refill(self, parts: list[tuple[Ids, Values]], next_id: int) -> None:
        """Hold just these rows, in this order. The storage must be settled."""
        everyone = np.concatenate([np.zeros(0, np.int64), *(ids for ids, _ in parts)])
        self.entity_index.reissue(everyone, next_id)
        self._last_sought = None
        for table in self.tables:
            table.clear()
            table.members = 0
        self.retypes.update(self.kinds)
        for ids, values in parts:
            table = self.archetype(frozenset(values))
            table.members += len(ids)
            self._fill(table, table, ids, values)

    def despawn(self, entity: int) -> None:
        directory = self.entity_index
        slot = entity & directory.mask
        self._vacate(self.tables[directory.table_at[slot]], directory.row_at[slot], 1)
        self.tables[directory.archetype_at[slot]].members -= 1
        directory.release(slot, 1)

    def despawn_many(self, ids: Ids) -> None:
        found = self._seek(ids)
        for index, rows, _ in found.rows():
            self._vacate(self.tables[index], rows, len(rows))
        counts = np.bincount(found.archetypes)
        for index in counts.nonzero()[0].tolist():
            self.tables[index].members -= counts.item(index)
        self.entity_index.release(ids & self.entity_index.mask, len(ids))

    def add(self, entity: int, kind: type, values: list[Any]) -> None:
        self._retype(entity, kind, present=True)
        if not values:
            return
        if (
            kind
            not in self.tables[
                self.entity_index.table_at[entity & self.entity_index.mask]
            ].signature
        ):
            self._staging(kind).reserve(entity, self.pinned)
        _write_row(*self.cells(entity, kind), values)

    def add_many(self, ids: Ids, kind: type, values: list[Any]) -> None:
        self._retype_many(ids, kind, present=True)
        if values:
            for index, _, where in self._seek(ids).rows():
                if kind not in self.tables[index].signature:
                    self._staging(kind).reserve_many(ids[where].tolist(), self.pinned)
            self.write(ids, kind, dict(enumerate(values)))

    def remove(self, entity: int, kind: type) -> None:
        self._retype(entity, kind, present=False)

    def remove_many(self, ids: Ids, kind: type) -> None:
        self._retype_many(ids, kind, present=False)

    def flush(self) -> None:
        """Put every row where it belongs. Arrays lent before this are no longer valid."""
        self.borrowed = self.pinned = False
        if self.moving:
            self._move_changed()
            self.moving = []
            self.flushes += 1
            self._staged = {}
        for table in self._vacated:
            if len(holes := table.compact()):
                self.entity_index.row[table.ids[holes] & self.entity_index.mask] = holes
        self._vacated.clear()
        self._last_sought = None
        self.backlog = 0

    def _move_changed(self) -> None:
        changed = distinct(np.array(self.moving, np.int64))
        moves = [
            (self.tables[index], target, members[where])
            for target, members in self.by_archetype(changed[self.entity_index.holds_many(changed)])
            for index, where in groups(self.entity_index.table[members & self.entity_index.mask])
            if index != target.index
        ]
        moves.sort(key=lambda move: (move[1].order, move[0].order, move[2][0]))
        for source, target, ids in moves:
            self._move(source, target, ids)

    def _move(self, source: Table, target: Table, ids: Ids) -> None:
        old_rows = self.entity_index.row[ids & self.entity_index.mask]
        if source.signature == target.signature:
            target.copy_rows(source, old_rows, self._append(target, target, ids).start)
        else:
            values = {
                kind: [column[old_rows] for column in source.columns[kind]]
                if kind in source.signature
                else self.read(ids, kind)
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
        directory, start = self.entity_index, table.extend(ids, len(ids))
        slots = ids & directory.mask
        directory.archetype[slots] = archetype.index
        directory.table[slots] = table.index
        directory.row[slots] = np.arange(start, table.count)
        self._last_sought = None
        return slice(start, table.count)

    def _landing(self, values: Values, count: int) -> tuple[Table, Table]:
        """The archetype of new entities, and the table that takes their rows for now."""
        archetype = self.archetype(frozenset(values))
        if not self.borrowed:
            return archetype, archetype
        annex = self._annexes.get(archetype)
        if annex is None or (self.pinned and annex.room < count):
            annex = self._annexes[archetype] = self._empty_annex(archetype)
        return archetype, annex

    def _empty_annex(self, archetype: Table) -> Table:
        for table in self.tables:
            if table.signature == archetype.signature and not (table is archetype or table.count):
                return table
        return self._new_table(archetype.signature)

    def _new_table(self, signature: frozenset[type]) -> Table:
        self.tables.append(Table(signature, len(self.tables)))
        self._membership.clear()
        return self.tables[-1]

    def _staging(self, kind: type) -> Staging:
        return self._staged.get(kind) or self._staged.setdefault(kind, Staging(kind))

    def _retype(self, entity: int, kind: type, *, present: bool) -> None:
        archetype_at, slot = self.entity_index.archetype_at, entity & self.entity_index.mask
        old = self.tables[archetype_at[slot]]
        if (kind in old.signature) != present:
            if kind not in old.neighbours:
                old.neighbours[kind] = self.archetype(old.signature ^ {kind}).index
            index = archetype_at[slot] = old.neighbours[kind]
            old.members -= 1
            self.tables[index].members += 1
            self.retypes[kind] += 1
        self._mark_moving([entity])

    def _retype_many(self, ids: Ids, kind: type, *, present: bool) -> None:
        for old, alike in self.by_archetype(ids):
            new = self.archetype(old.signature | {kind} if present else old.signature - {kind})
            self.entity_index.archetype[alike & self.entity_index.mask] = new.index
            old.members -= len(alike)
            new.members += len(alike)
            self.retypes[kind] += new is not old
            self._mark_moving(alike.tolist())

    def _mark_moving(self, ids: list[int]) -> None:
        self.moving += ids
        self.backlog += len(ids)
        self._last_sought = None

    def _vacate(self, table: Table, rows: Indices | int, count: int) -> None:
        table.vacate(rows)
        self._vacated.add(table)
        self.backlog += count
        self._last_sought = None
