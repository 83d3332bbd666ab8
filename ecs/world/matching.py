"""Which tables and entities match one query. The match is updated as tables are created."""

from collections.abc import Iterable, Mapping
from operator import attrgetter

import numpy as np

from ecs._util.arrays import Ids, Mask, distinct
from ecs.world.columns import read_only
from ecs.world.component import fields_of
from ecs.world.row_subset import RowSubset
from ecs.world.stopped_rows import StoppedRows
from ecs.world.storage import Storage
from ecs.world.table import Table, dtypes_of

_NO_IDS = np.zeros(0, np.int64)
_NO_IDS.setflags(write=False)


class Query:
    def __init__(
        self,
        storage: Storage,
        kinds: tuple[type, ...],
        without: tuple[type, ...],
        aside: Mapping[Table, StoppedRows],
    ) -> None:
        for kind in (*kinds, *without):
            if not isinstance(kind, type):
                raise TypeError(f"a query takes component types, not {kind!r}")
        self.kinds, self.without, self._aside = kinds, without, aside
        fields = [field for kind in kinds for field in fields_of(kind)]
        floats = {field.dtype for field in fields if field.kind is float}
        self.dt_type = floats.pop() if len(floats) == 1 else np.dtype(np.float64)
        self.signature = frozenset(kinds)
        empty = {
            kind: read_only([np.empty(0, dtype) for dtype in dtypes_of(kind)]) for kind in kinds
        }
        self.no_rows = RowSubset(_NO_IDS, self.signature, empty)
        self.tables: list[Table] = []
        self._matches_table: Mask = np.zeros(0, np.bool_)  # by the index of a table
        # The matching ids whose rows are elsewhere, and how far `storage.moving` has been read.
        self._incoming, self._read_up_to = _NO_IDS, (0, 0)
        self.add_tables(storage.archetypes.values())
        storage.on_new_archetype.append(self.add_tables)

    def matches(self, signature: frozenset[type]) -> bool:
        return signature.issuperset(self.kinds) and signature.isdisjoint(self.without)

    def add_tables(self, tables: Iterable[Table]) -> None:
        """Add those that match, in a new list, since a loop may be iterating over the old one."""
        if matching := [table for table in tables if self.matches(table.signature)]:
            self.tables = sorted(self.tables + matching, key=attrgetter("order"))

    def select(self, storage: Storage) -> Ids:
        """The ids that match now, in row order, followed by those that wait for a flush.

        Rows that are set aside keep their usual places, so that one system's `gather`s line up.
        """
        aside = self._aside
        parts = [
            aside[table].ids if table in aside else table.entities()
            for table in self.tables
            if table.count
        ]
        ids = parts[0] if len(parts) == 1 else np.concatenate(parts) if parts else _NO_IDS
        if not storage.backlog:
            return ids
        if len(self._matches_table) < len(storage.tables):
            self._matches_table = np.zeros(len(storage.tables), np.bool_)
            self._matches_table[[table.index for table in self.tables]] = True
        return np.concatenate([self._matching(storage, ids), self._find_incoming(storage)])

    def _find_incoming(self, storage: Storage) -> Ids:
        """Reads each change once, so a query between spawns does not rescan earlier ones."""
        (flushes, read), entity_index = self._read_up_to, storage.entity_index
        if flushes != storage.flushes:
            self._incoming, read = _NO_IDS, 0
        self._read_up_to = storage.flushes, len(storage.moving)
        ids = self._incoming
        if unread := storage.moving[read:]:
            ids = distinct(np.concatenate([ids, np.array(unread, np.int64)]))
            ids = ids[~self._matches_table[entity_index.table[ids & entity_index.mask]]]
        self._incoming = self._matching(storage, ids)
        return self._incoming

    def _matching(self, storage: Storage, ids: Ids) -> Ids:
        entity_index = storage.entity_index
        belongs = self._matches_table[entity_index.archetype[ids & entity_index.mask]]
        return ids.compress(belongs & entity_index.holds_many(ids))


def excluded_kinds(without: Iterable[type]) -> tuple[type, ...]:
    if isinstance(without, type):
        raise TypeError(f"without takes a list of types, such as [{without.__name__}]")
    return tuple(without)
