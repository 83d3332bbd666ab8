"""Looks up an array of ids in the entity index once, for any number of reads and writes."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

from ecs._util.arrays import Array, Ids, Indices, least, most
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

    __slots__ = ("_entity_index", "_rows", "_slots", "archetypes", "key")

    def __init__(self, entity_index: EntityIndex, ids: Ids, key: bytes) -> None:
        self.key = key
        self._entity_index = entity_index
        self._slots = slots = ids & entity_index.mask
        self._rows: list[tuple[int, Indices, Where]] | None = None
        self.archetypes: Indices = entity_index.archetype[slots]
        holders = entity_index.ids[slots]
        if holders.tobytes() != key:
            self.archetypes *= holders == ids

    def rows(self) -> list[tuple[int, Indices, Where]]:
        """For each table that holds some: its index, their rows, and their places among the ids."""
        if self._rows is None:
            rows, tables = (
                self._entity_index.row[self._slots],
                self._entity_index.table[self._slots],
            )
            self._rows = [(index, rows[where], where) for index, where in groups(tables)]
        return self._rows
