"""Adds, removes and moves the rows of tables. Moves are deferred while batches hold columns.

A change updates the entity index at once, and `flush` moves the rows later. Until then:

- a despawned row stays where it is;
- a component that the entity's table lacks waits in a staging table;
- while columns are borrowed, a new entity waits in its archetype's spawn buffer.
"""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from ecs._util.arrays import Ids, Indices, distinct
from ecs.world.backend import row_kernels
from ecs.world.locations import FEW, groups, pick
from ecs.world.row_format import RowFormat
from ecs.world.staging import Staging
from ecs.world.storage import Storage
from ecs.world.table import Table, write_row

Values: TypeAlias = Mapping[type, list[Any]]
"""For each component type, one encoded value or array for each of its columns."""

# The kernel fills every column, even one that then gets an array. With more rows, that is a loss.
_MOST_REPEATED = 4096


class RowMover:
    """The only code that changes which rows a `Storage` has. Callers pass live, distinct ids."""

    def __init__(self, storage: Storage) -> None:
        self.pinned = False  # batches hold waiting rows too, so their columns must not reallocate
        self.retyped: set[type] = set()  # the types added or removed since each was last taken out
        self._storage = storage
        self._index, self._tables = storage.entity_index, storage.tables
        self._spawn_buffers: dict[Table, Table] = {}  # by archetype
        self._archetypes: dict[tuple[type, ...], Table] = {}  # by the types that a spawn gave
        self._formats: dict[tuple[type, ...], RowFormat] = {}  # likewise
        self._vacated: set[Table] = set()

    def spawn(self, values: Values) -> int:
        storage, index = self._storage, self._index
        entity = index.issue()
        table = archetype = self._archetypes.get(tuple(values)) or self._archetype(values)
        if storage.borrowed:
            table = self._spawn_buffer(archetype, 1)
            storage.moving.append(entity)
            storage.backlog += 1
        storage.last_found = None
        archetype.members += 1
        if archetype.listings:
            archetype.expire_listings()
        slot = entity & index.mask
        index.row_at[slot] = row = table.append(entity)
        index.archetype_at[slot], index.table_at[slot] = archetype.index, table.index
        for kind in values:
            columns, column = table.cells[kind], 0  # `write_row`, without the cost of a call
            for cell in values[kind]:
                columns[column][row] = cell
                column += 1  # noqa: SIM113
        return entity

    def spawn_many(self, count: int, values: Values) -> Ids:
        kinds, index = tuple(values), self._index
        archetype = self._archetypes.get(kinds) or self._archetype(values)
        kernels = None if archetype.object_kinds or count > _MOST_REPEATED else row_kernels()
        if not kernels:
            self.place(ids := index.issue_many(count), values)
            return ids
        # One call issues the ids, enters them in the index and writes what the rows share.
        if not (row_format := self._formats.get(kinds)):
            row_format = self._formats[kinds] = RowFormat(archetype, kinds)
        arrays, ids = row_format.pack(values), np.empty(count, np.int64)
        table = self._spawn_buffer(archetype, count) if self._storage.borrowed else archetype
        index.make_room(count)
        start = table.grow(count)
        where = start, archetype.index, table.index
        index.next_id = kernels.append_rows(
            index.block, *table.all_blocks, row_format.row, *where, index.next_id, ids
        )
        index.count += count
        if table is not archetype:
            self._mark_moving(ids)
        self._recount(archetype, count)
        self._storage.last_found = None
        for (kind, field), array in arrays:
            table.columns[kind][field][start : table.count] = array
        return ids

    def issue(self) -> int:
        """An id with no components, which has no row either until it is given to `place`."""
        index = self._index
        entity = index.issue()
        index.archetype_at[entity & index.mask] = index.table_at[entity & index.mask] = 0
        return entity

    def place(self, ids: Ids, values: Values) -> None:
        """Give rows to new entities."""
        table = archetype = self._archetypes.get(tuple(values)) or self._archetype(values)
        if self._storage.borrowed:
            table = self._spawn_buffer(archetype, len(ids))
            self._mark_moving(ids)
        self._recount(archetype, len(ids))
        self._fill(archetype, table, ids, values)

    def refill(self, parts: list[tuple[Ids, Values]], next_id: int) -> None:
        """Replace all rows with these, in this order. Flush first."""
        everyone = np.concatenate([np.zeros(0, np.int64), *(ids for ids, _ in parts)])
        self._index.reissue(everyone, next_id)
        self._storage.last_found = None
        for table in self._tables:
            table.clear()
            table.members = 0
        self.retyped |= self._storage.kinds
        for ids, values in parts:
            table = self._storage.archetype(frozenset(values))
            table.members += len(ids)
            self._fill(table, table, ids, values)

    def despawn_few(self, ids: list[int]) -> list[int]:
        """Unlike the rest, it skips dead and repeated ids. It returns the others."""
        index, tables, living = self._index, self._tables, []
        for entity in ids:
            slot = entity & index.mask
            if index.id_at[slot] == entity:
                table, archetype = tables[index.table_at[slot]], tables[index.archetype_at[slot]]
                table.vacate(index.row_at[slot])
                self._vacated.add(table)
                archetype.members -= 1
                if archetype.listings:
                    archetype.expire_listings()
                index.release(slot)
                living.append(entity)
        self._storage.backlog += len(living)
        self._storage.last_found = None
        return living

    def despawn_many(self, ids: Ids) -> None:
        found = self._storage.find(ids)
        for archetype, count in self._storage.census(ids).items():
            self._recount(archetype, -count)
        for index, rows, _ in found.rows():
            self._vacate(self._tables[index], rows)
        self._index.release_many(ids & self._index.mask)

    def add(self, entity: int, kind: type, values: list[Any]) -> None:
        """`values` is kept, and must not change."""
        self.retype(entity, kind, True)
        if not values:
            return
        storage, index = self._storage, self._index
        if storage.before_access:
            storage.before_access()
        cells = self._tables[index.table_at[entity & index.mask]].cells
        if kind in cells:
            write_row(cells[kind], index.row_at[entity & index.mask], values)
        else:
            (storage.staged.get(kind) or storage.staging(kind)).put(entity, values, self.pinned)

    def retype(self, entity: int, kind: type, present: bool) -> None:
        """Change an entity's archetype to the one with or without `kind`."""
        storage, index = self._storage, self._index
        slot = entity & index.mask
        old = self._tables[index.archetype_at[slot]]
        if old.listings:
            old.expire_listings()
        if (kind in old.signature) is not present:
            try:
                index.archetype_at[slot] = neighbour = old.neighbours[kind]
            except KeyError:
                neighbour = storage.archetype(old.signature ^ {kind}).index
                index.archetype_at[slot] = old.neighbours[kind] = neighbour
            new = self._tables[neighbour]
            old.members -= 1
            new.members += 1
            if new.listings:
                new.expire_listings()
            self.retyped.add(kind)
        storage.moving.append(entity)
        storage.backlog += 1
        storage.last_found = None

    def add_many(self, ids: Ids, kind: type, values: list[Any]) -> None:
        storage = self._storage
        self._retype_many(ids, kind, present=True)
        if not values:
            return
        if storage.before_access:
            storage.before_access()
        slots = ids & self._index.mask
        for index, where in groups(self._index.table[slots]):
            table, arrays = self._tables[index], [pick(array, where) for array in values]
            if kind in table.signature:
                rows = self._index.row[slots[where]]
                for column, array in zip(table.columns[kind], arrays, strict=True):
                    column[rows] = array
            else:
                storage.staging(kind).put_many(ids[where], arrays, self.pinned)

    def remove_many(self, ids: Ids, kind: type) -> None:
        self._retype_many(ids, kind, present=False)

    def flush(self) -> None:
        """Move every row to its archetype. This invalidates all borrowed arrays."""
        storage = self._storage
        storage.borrowed = self.pinned = False
        if storage.moving:
            for source, target, ids in self._moves():
                self._move(source, target, ids)
            del storage.moving[:]
            storage.flushes += 1
        for table in self._vacated:
            table.compact(self._index)
        self._vacated.clear()
        storage.last_found, storage.backlog = None, 0
        while storage.staged:
            self._unstage(*storage.staged.popitem())

    def _moves(self) -> list[tuple[Table, Table, Ids]]:
        """The entities whose rows are out of place, by the table that they leave and join."""
        index, tables, moving = self._index, self._tables, self._storage.moving
        if len(moving) <= 2 * FEW:
            routes: dict[tuple[int, int], list[int]] = {}
            for entity in sorted(set(moving)):
                if index.id_at[slot := entity & index.mask] == entity:
                    route = index.table_at[slot], index.archetype_at[slot]
                    routes.setdefault(route, []).append(entity)
            moves = [(tables[a], tables[b], np.array(ids)) for (a, b), ids in routes.items()]
        else:
            changed = distinct(np.array(moving, np.int64))
            moves = [
                (tables[source], target, members[where])
                for target, members in self._storage.by_archetype(
                    changed[index.holds_many(changed)]
                )
                for source, where in groups(index.table[members & index.mask])
            ]
        # Row order must not depend on the values of ids, or on which table was made first.
        if len(moves) > 1:
            moves.sort(key=lambda move: (move[1].order, move[0].order, move[2][0]))
        return [move for move in moves if move[0] is not move[1]]

    def _move(self, source: Table, target: Table, ids: Ids) -> None:
        """A component that the source lacks is filled in by `_unstage`."""
        old_rows = self._index.row[ids & self._index.mask]
        target.copy_rows(source, old_rows, self._append(target, target, ids).start)
        self._vacate(source, old_rows)

    def _unstage(self, kind: type, staging: Staging) -> None:
        storage = self._storage
        for ids, arrays in staging.contents():
            if np.count_nonzero(kept := storage.has(ids, kind)) < len(ids):
                ids, arrays = ids[kept], [array[kept] for array in arrays]
            storage.write(ids, kind, dict(enumerate(arrays)))
        staging.clear()

    def _fill(self, archetype: Table, table: Table, ids: Ids, values: Values) -> None:
        rows = self._append(archetype, table, ids)
        for kind, arrays in values.items():
            write_row(table.columns[kind], rows, arrays)

    def _append(self, archetype: Table, table: Table, ids: Ids) -> slice:
        index, start = self._index, table.extend(ids, len(ids))
        if len(ids) <= FEW // 2:
            for row, entity in enumerate(ids.tolist(), start):
                index.row_at[slot := entity & index.mask] = row
                index.archetype_at[slot], index.table_at[slot] = archetype.index, table.index
        else:
            slots = ids & index.mask
            index.archetype[slots] = archetype.index
            index.table[slots] = table.index
            index.row[slots] = np.arange(start, table.count)
        self._storage.last_found = None
        return slice(start, table.count)

    def _archetype(self, values: Values) -> Table:
        archetype = self._archetypes[tuple(values)] = self._storage.archetype(frozenset(values))
        return archetype

    def _spawn_buffer(self, archetype: Table, count: int) -> Table:
        """The table that holds an archetype's new rows until the flush."""
        spawn_buffer = self._spawn_buffers.get(archetype)
        if spawn_buffer is None or (self.pinned and spawn_buffer.room < count):
            spawn_buffer = self._spawn_buffers[archetype] = self._empty_spawn_buffer(archetype)
        return spawn_buffer

    def _empty_spawn_buffer(self, archetype: Table) -> Table:
        for table in self._tables:
            if table.signature == archetype.signature and not (table is archetype or table.count):
                return table
        return self._storage.new_table(archetype.signature)

    def _retype_many(self, ids: Ids, kind: type, *, present: bool) -> None:
        for old, members in self._storage.by_archetype(ids):
            signature = old.signature | {kind} if present else old.signature - {kind}
            new = self._storage.archetype(signature)
            self._index.archetype[members & self._index.mask] = new.index
            self._recount(old, -len(members))
            self._recount(new, len(members))
            if new is not old:
                self.retyped.add(kind)
            self._mark_moving(members)

    @staticmethod
    def _recount(archetype: Table, change: int) -> None:
        archetype.members += change
        if archetype.listings:
            archetype.expire_listings()

    def _mark_moving(self, ids: Ids) -> None:
        self._storage.moving.frombytes(ids.tobytes())
        self._storage.backlog += len(ids)
        self._storage.last_found = None

    def _vacate(self, table: Table, rows: Indices) -> None:
        table.vacate_many(rows)
        self._vacated.add(table)
        self._storage.backlog += len(rows)
        self._storage.last_found = None
