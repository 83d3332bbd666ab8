"""Finds, reads and writes the values of entities, wherever their rows are for now."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from ecs._util.arrays import Array, Ids, Indices, Mask
from ecs.world.catalog import Catalogs
from ecs.world.column_aliases import Aliases
from ecs.world.entity_index import EntityIndex
from ecs.world.errors import no_component, no_entity, outlived
from ecs.world.locations import Locations, Where, groups, pick
from ecs.world.staging import Staging
from ecs.world.table import Table, dtypes_of

# Up to this many ids, Python finds them one by one sooner than numpy finds them all.
_FEW = 12


class Lookup:
    """The half of `Storage` that moves no row."""

    def __init__(self) -> None:
        self.entity_index = EntityIndex()
        self.catalogs = Catalogs()
        self.tables: list[Table] = []
        self.aliases = Aliases()
        # Set while an `edit` loop may have written values that the tables do not show yet.
        self.before_access: Callable[[], None] | None = None
        self._staged: dict[type, Staging] = {}
        self._last_sought: Locations | None = None  # any structural change must drop it
        self._membership: dict[type, Mask] = {}  # by table; a new table must clear it

    def merge_aliases_on_access(self) -> None:
        """Or stop doing so, if the tables show every open `edit` loop's writes by themselves."""
        self.before_access = self.aliases.merge if self.aliases.has_subsets else None
        if self.before_access:
            for table in self.tables:
                table.recall_loans()

    def archetype_of(self, entity: int) -> Table:
        index: int = self.entity_index.archetype_at[entity & self.entity_index.mask]
        return self.tables[index]

    def signature(self, entity: int) -> frozenset[type]:
        return self.archetype_of(entity).signature

    def archetypes_of(self, ids: Ids) -> list[Table]:
        counts = np.bincount(self._seek(ids).archetypes)
        return [self.tables[index] for index in counts.nonzero()[0].tolist()]

    def by_archetype(self, ids: Ids) -> Iterator[tuple[Table, Ids]]:
        for index, where in groups(self.entity_index.archetype[ids & self.entity_index.mask]):
            yield self.tables[index], ids[where]

    def has(self, ids: Ids, kind: type) -> Mask:
        """Which of any ids are alive and have `kind`."""
        if len(ids) <= _FEW:
            return np.array(self._has_few(ids.tolist(), kind), np.bool_)
        if kind not in self._membership:
            self._membership[kind] = np.array([kind in table.signature for table in self.tables])
        members: Mask = self._membership[kind][self._seek(ids).archetypes]
        return members

    def cells(self, entity: int, kind: type) -> tuple[list[Any], int]:
        """The columns and row that hold one entity's component."""
        if self.before_access:
            self.before_access()
        directory = self.entity_index
        slot = entity & directory.mask
        if directory.id_at[slot] != entity:
            raise outlived(kind, abs(entity), "has lost it or is gone" if entity < 0 else "is gone")
        cells = self.tables[directory.table_at[slot]].cells.get(kind)
        if cells is not None:
            return cells, directory.row_at[slot]
        try:
            return self._staged[kind].cells(entity)
        except KeyError:  # only a view from a snapshot, which no removal knows to detach
            raise outlived(kind, entity, "has lost it") from None

    def has_cells(self, entity: int, kind: type) -> bool:
        """Whether a living entity has a row for this component, even if it has just lost it."""
        table = self.tables[self.entity_index.table_at[entity & self.entity_index.mask]]
        return kind in table.signature or entity in self._staged.get(kind, ())

    def lend(self, entity: int, kind: type) -> tuple[list[Any], list[Any], int]:
        """As `cells`, after a loan of the same from their table, which is empty if it has none."""
        cells, row = self.cells(entity, kind)
        table = self.tables[self.entity_index.table_at[entity & self.entity_index.mask]]
        may_lend = kind in table.signature and not self.before_access
        return table.lend(kind) if may_lend else [], cells, row

    def locate(self, ids: Ids, kind: type) -> Iterator[tuple[list[Array], Indices, Where]]:
        """For each table that holds some of `ids`: its columns, their rows, their positions."""
        if self.before_access:
            self.before_access()
        for index, rows, where in self._seek(ids).rows():
            columns = self.tables[index].columns.get(kind)
            if columns is not None:
                yield columns, rows, where
            elif dtypes_of(kind):
                positions = np.arange(len(ids))[where]
                for columns, rows, among in self._staged[kind].locate(ids[where]):
                    yield columns, rows, positions[among]

    def require(self, ids: Ids, kind: type) -> None:
        if len(ids) <= _FEW and all(self._has_few(ids.tolist(), kind)):
            return
        present = self.has(ids, kind)
        if np.count_nonzero(present) < len(ids):
            entity = int(ids[present.argmin()])
            raise (
                no_component(entity, kind) if self.entity_index.holds(entity) else no_entity(entity)
            )

    def read(self, ids: Ids, kind: type) -> list[Array]:
        dtypes = dtypes_of(kind)
        if len(ids) <= _FEW and dtypes and not dtypes[0].hasobject:
            places = [self.cells(entity, kind) for entity in ids.tolist()]
            return [
                np.array([cells[index][row] for cells, row in places], dtype)
                for index, dtype in enumerate(dtypes)
            ]
        parts = list(self.locate(ids, kind))
        if len(parts) == 1:
            [(columns, rows, _)] = parts
            return [column[rows] for column in columns]
        copies = [np.empty(len(ids), dtype) for dtype in dtypes]
        for columns, rows, where in parts:
            for copy, column in zip(copies, columns, strict=True):
                copy[where] = column[rows]
        return copies

    def write(self, ids: Ids, kind: type, values: Mapping[int, Any]) -> None:
        for columns, rows, where in self.locate(ids, kind):
            for index, value in values.items():
                columns[index][rows] = pick(value, where)

    def accumulate(self, ids: Ids, kind: type, amounts: Mapping[int, Any]) -> None:
        for columns, rows, where in self.locate(ids, kind):
            for index, amount in amounts.items():
                np.add.at(columns[index], rows, pick(amount, where))

    def _seek(self, ids: Ids) -> Locations:
        """Systems ask one thing after another of the same ids, so the last search is kept."""
        key, last = ids.tobytes(), self._last_sought
        if last is None or last.key != key:
            last = self._last_sought = Locations(self.entity_index, ids, key)
        return last

    def _has_few(self, ids: list[int], kind: type) -> list[bool]:
        directory, tables = self.entity_index, self.tables
        id_at, archetype_at, mask = directory.id_at, directory.archetype_at, directory.mask
        return [
            id_at[e & mask] == e and kind in tables[archetype_at[e & mask]].signature for e in ids
        ]
