"""Holds the archetype tables, and finds, reads and writes the values of entities in them."""

from array import array
from collections.abc import Callable, Iterator, Mapping
from itertools import repeat
from typing import Any

import numpy as np

from ecs._util.arrays import Array, Ids, Indices, Mask
from ecs.world.catalog import Catalogs
from ecs.world.column_aliases import ColumnAliases
from ecs.world.entity_index import EntityIndex
from ecs.world.errors import no_component, no_entity, outlived
from ecs.world.locations import FEW, Locations, Where, groups, pick
from ecs.world.staging import Staging
from ecs.world.table import Table, dtypes_of


class Storage:
    """The tables and their index. Reads are correct even while rows wait for a flush."""

    def __init__(self) -> None:
        self.entity_index = EntityIndex()
        self.catalogs = Catalogs()
        self.tables: list[Table] = []
        self.aliases = ColumnAliases()
        # Set while an `edit` loop may have written values that the tables do not show yet.
        self.before_access: Callable[[], None] | None = None
        self.archetypes: dict[frozenset[type], Table] = {}
        self.kinds: set[type] = set()  # every type that any archetype has
        self.on_new_archetype: list[Callable[[list[Table]], None]] = []
        self.borrowed = False  # whether a batch may hold columns, so that rows must not move
        # The changes that wait for the next flush. `RowMover` keeps these up to date.
        self.backlog = 0  # how many rows are out of place or dead
        self.moving = array("q")  # each entity whose row may be out of place, in order of change
        self.flushes = 0  # how often `moving` was emptied
        self.staged: dict[type, Staging] = {}
        self._stagings: dict[type, Staging] = {}  # those of earlier flushes too, to use again
        self.last_found: Locations | None = None  # any structural change must drop it
        self._membership: dict[type, Mask] = {}  # whether each table has the type
        self.archetype(frozenset())

    def archetype(self, signature: frozenset[type]) -> Table:
        """The table for a set of component types, which is created on first use."""
        if signature not in self.archetypes:
            table = self.archetypes[signature] = self.new_table(signature)
            self.kinds |= signature
            for notify in self.on_new_archetype:
                notify([table])
        return self.archetypes[signature]

    def new_table(self, signature: frozenset[type]) -> Table:
        self.tables.append(Table(signature, len(self.tables)))
        self._membership.clear()
        return self.tables[-1]

    def staging(self, kind: type) -> Staging:
        if kind not in self._stagings:
            self._stagings[kind] = Staging(kind)
        return self.staged.setdefault(kind, self._stagings[kind])

    def merge_aliases_on_access(self) -> None:
        """Merge before each access while an `edit` loop has writes that no table can show."""
        self.before_access = self.aliases.merge if self.aliases.has_subsets else None
        if self.before_access:
            for table in self.tables:
                table.expire_borrows()

    def archetype_of(self, entity: int) -> Table:
        index: int = self.entity_index.archetype_at[entity & self.entity_index.mask]
        return self.tables[index]

    def signature(self, entity: int) -> frozenset[type]:
        return self.archetype_of(entity).signature

    def find(self, ids: Ids) -> Locations:
        """The last result is cached, since systems make several calls with the same ids."""
        key, last = ids.tobytes(), self.last_found
        if last is None or last.key != key:
            last = self.last_found = Locations(self.entity_index, ids, key)
        return last

    def census(self, ids: Ids) -> dict[Table, int]:
        """How many of these living ids belong in each archetype."""
        found, tables = self.find(ids), self.tables
        if not self.moving:  # every row is in its archetype
            return {tables[index]: len(rows) for index, rows, _ in found.rows()}
        counts = np.bincount(found.archetypes)
        return {tables[index]: counts.item(index) for index in counts.nonzero()[0].tolist()}

    def archetypes_of_few(self, ids: list[int]) -> set[Table]:
        """Those of the living."""
        index, found = self.entity_index, set()
        for entity in ids:
            if index.id_at[slot := entity & index.mask] == entity:
                found.add(self.tables[index.archetype_at[slot]])
        return found

    def by_archetype(self, ids: Ids) -> Iterator[tuple[Table, Ids]]:
        for index, where in groups(self.entity_index.archetype[ids & self.entity_index.mask]):
            yield self.tables[index], ids[where]

    def has(self, ids: Ids, kind: type) -> Mask:
        """Which ids are alive and have `kind`."""
        if kind not in self.kinds:
            return np.zeros(len(ids), np.bool_)
        if len(ids) <= FEW:
            return np.array(self.has_few(ids.tolist(), kind), np.bool_)
        if kind not in self._membership:
            self._membership[kind] = np.array([kind in table.signature for table in self.tables])
        members: Mask = self._membership[kind][self.find(ids).archetypes]
        return members

    def has_few(self, ids: list[int], kind: type) -> list[bool]:
        index, tables, found = self.entity_index, self.tables, []
        for entity in ids:
            slot = entity & index.mask
            is_alive = index.id_at[slot] == entity
            found.append(is_alive and kind in tables[index.archetype_at[slot]].signature)
        return found

    def has_one(self, entity: int, kind: type) -> bool:
        index = self.entity_index
        slot = entity & index.mask
        return (
            index.id_at[slot] == entity and kind in self.tables[index.archetype_at[slot]].signature
        )

    def cells(self, entity: int, kind: type) -> tuple[list[Any], int]:
        """The columns and row that hold one entity's component."""
        if self.before_access:
            self.before_access()
        entity_index = self.entity_index
        slot = entity & entity_index.mask
        if entity_index.id_at[slot] != entity:
            raise outlived(kind, abs(entity), "has lost it or is gone" if entity < 0 else "is gone")
        cells = self.tables[entity_index.table_at[slot]].cells.get(kind)
        if cells is not None:
            return cells, entity_index.row_at[slot]
        try:
            return self.staged[kind].cells(entity)
        except KeyError:  # a proxy restored from a snapshot, which the removal did not detach
            raise outlived(kind, entity, "has lost it") from None

    def has_cells(self, entity: int, kind: type) -> bool:
        """Whether a living entity has a row for this component, even if it has just lost it."""
        table = self.tables[self.entity_index.table_at[entity & self.entity_index.mask]]
        return kind in table.signature or entity in self.staged.get(kind, ())

    def borrow_cells(self, entity: int, kind: type) -> tuple[list[Any], list[Any], int]:
        """`cells`, preceded by a list of the columns that a proxy may cache.

        That list is empty if the row is staged, or if each access must merge an edit first.
        """
        cells, row = self.cells(entity, kind)
        table = self.tables[self.entity_index.table_at[entity & self.entity_index.mask]]
        may_borrow = kind in table.signature and not self.before_access
        return table.borrow_cells(kind) if may_borrow else [], cells, row

    def locate(self, ids: Ids, kind: type) -> Iterator[tuple[list[Array], Indices, Where]]:
        """For each table that holds some of `ids`: its columns, their rows, their positions."""
        if self.before_access:
            self.before_access()
        for index, rows, where in self.find(ids).rows():
            columns = self.tables[index].columns.get(kind)
            if columns is not None:
                yield columns, rows, where
            elif dtypes_of(kind):
                positions = np.arange(len(ids))[where]
                for columns, rows, among in self.staged[kind].locate(ids[where]):
                    yield columns, rows, positions[among]

    def require(self, ids: Ids, kind: type) -> None:
        if len(ids) <= FEW:
            if all(self.has_few(ids.tolist(), kind)):
                return
        elif self.find(ids).are_alive and all(kind in each.signature for each in self.census(ids)):
            return
        present = self.has(ids, kind)
        if np.count_nonzero(present) < len(ids):
            entity = int(ids[present.argmin()])
            raise (
                no_component(entity, kind) if self.entity_index.holds(entity) else no_entity(entity)
            )

    def read(self, ids: Ids, kind: type) -> list[Array]:
        dtypes = dtypes_of(kind)
        if 0 < len(ids) <= FEW and dtypes and not dtypes[0].hasobject:
            return self._read_few(ids.tolist(), kind)
        parts = list(self.locate(ids, kind))
        if len(parts) == 1:
            [(columns, rows, _)] = parts
            return [column[rows] for column in columns]
        copies = [np.empty(len(ids), dtype) for dtype in dtypes]
        for columns, rows, where in parts:
            for copy, column in zip(copies, columns, strict=True):
                copy[where] = column[rows]
        return copies

    def write(self, ids: Ids, kind: type, values: Mapping[int, Array]) -> None:
        """Each value is a scalar array or has a row for each id, and is of its column's dtype."""
        if len(ids) <= FEW:
            places = self._places(ids.tolist(), kind)
            for index, value in values.items():
                cells = value.tolist() if value.ndim else repeat(value.item())
                for (columns, row), cell in zip(places, cells, strict=False):
                    columns[index][row] = cell
            return
        for columns, rows, where in self.locate(ids, kind):
            for index, value in values.items():
                columns[index][rows] = pick(value, where)

    def accumulate(self, ids: Ids, kind: type, amounts: Mapping[int, Any]) -> None:
        for columns, rows, where in self.locate(ids, kind):
            for index, amount in amounts.items():
                np.add.at(columns[index], rows, pick(amount, where))

    def _places(self, ids: list[int], kind: type) -> list[tuple[list[Any], int]]:
        """`cells` for each of a few entities that have the component."""
        if self.before_access:
            self.before_access()
        index, tables, places = self.entity_index, self.tables, []
        for entity in ids:
            slot = entity & index.mask
            cells = tables[index.table_at[slot]].cells.get(kind)
            places.append(
                self.cells(entity, kind) if cells is None else (cells, index.row_at[slot])
            )
        return places

    def _read_few(self, ids: list[int], kind: type) -> list[Array]:
        places = self._places(ids, kind)
        table = self.tables[self.entity_index.table_at[ids[0] & self.entity_index.mask]]
        first = table.cells.get(kind)
        if len(rows := [row for cells, row in places if cells is first]) == len(ids):
            in_table = np.array(rows)
            return [column[in_table] for column in table.columns[kind]]
        return [
            np.array([cells[index][row] for cells, row in places], dtype)
            for index, dtype in enumerate(dtypes_of(kind))
        ]
