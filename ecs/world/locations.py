"""Looks up an array of ids in the entity index once, for any number of reads and writes."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

from ecs._util.arrays import Array, Ids, Indices, least, most
from ecs.world.backend import row_kernels
from ecs.world.entity_index import EntityIndex

Where: TypeAlias = Indices | slice
ALL_ROWS = slice(None)

FEW = 12
"""Up to this many ids, a Python loop is faster than numpy."""


def groups(keys: Array) -> Iterator[tuple[int, Where]]:
    """Each distinct key, with the positions that hold it."""
    if not len(keys):
        return
    if (lowest := least(keys)) == most(keys):
        yield lowest, ALL_ROWS
        return
    for key in np.bincount(keys).nonzero()[0].tolist():
        yield key, (keys == key).nonzero()[0]


def pick(values: Any, where: Where) -> Any:
    """Some rows of an array, or a scalar as it is."""
    return values[where] if isinstance(values, np.ndarray) and values.ndim else values


class Locations:
    """Valid until the next structural change. A dead id gets the empty archetype."""

    __slots__ = ("_entity_index", "_rows", "_slots", "archetypes", "are_alive", "key")

    def __init__(self, entity_index: EntityIndex, ids: Ids, key: bytes) -> None:
        self.key = key
        self._entity_index = entity_index
        self._slots = slots = ids & entity_index.mask
        self._rows: list[tuple[int, Indices, Where]] | None = None
        self.archetypes: Indices = entity_index.archetype[slots]
        holders = entity_index.ids[slots]
        self.are_alive = holders.tobytes() == key
        if not self.are_alive:
            self.archetypes *= holders == ids

    def rows(self) -> list[tuple[int, Indices, Where]]:
        """For each table that holds some: its index, their rows, and their places among the ids."""
        if self._rows is None:
            self._rows = self._by_table()
        return self._rows

    def _by_table(self) -> list[tuple[int, Indices, Where]]:
        index, slots = self._entity_index, self._slots
        if not (kernels := row_kernels()):
            rows = index.row[slots]
            return [(table, rows[where], where) for table, where in groups(index.table[slots])]
        found = np.empty((4, len(slots)), np.int64)
        count = kernels.sort_by_table(index.block, slots, found)
        if count == 1:
            return [(found.item(2, 0), found[0], ALL_ROWS)]
        tables, ends = found[2:, :count].tolist()
        bounds = zip(tables, [0, *ends], ends, strict=False)
        return [(table, found[0, a:b], found[1, a:b]) for table, a, b in bounds]
