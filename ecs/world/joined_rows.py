"""The rows of several tables, which an `edit` loop sees as one batch.

A joined column is a copy, and most loops only copy it out and back. If anything else accesses the
same values during the loop, the column becomes shared: the tables use slices of the copy as their
columns until the loop ends. Every call, proxy and batch then reads and writes the same memory.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import Any, cast

import numpy as np

from ecs._util.arrays import Array, Ids
from ecs.world.column_aliases import Alias, Part
from ecs.world.row_subset import TableSlice
from ecs.world.storage import Storage
from ecs.world.table import Table


class Joined:
    """Copies each column on first use. `close` writes the copies back."""

    def __init__(self, parts: Sequence[Part], kinds: tuple[type, ...], storage: Storage) -> None:
        self.parts = parts
        self.kinds = kinds
        self.count = sum([part.count for part in parts])
        self._storage = storage
        self._is_shared = True
        self._sources: dict[type, list[Any]] = {}
        self._copies: dict[tuple[type, int], Array] = {}
        self._aliases: dict[tuple[type, int], list[Alias]] = {}
        self._ids: Ids | None = None

    def arrays(self, kind: type) -> Any:
        self._sources[kind] = [part.arrays(kind) for part in self._having(kind)]
        return _Fields(self, kind)

    def objects(self, kind: type) -> list[Any]:
        return list(chain.from_iterable(part.objects(kind) for part in self._having(kind)))

    def entities(self) -> Ids:
        if self._ids is None:
            self._ids = np.concatenate([part.entities() for part in self.parts])
            self._ids.setflags(write=False)
        return self._ids

    def column(self, kind: type, index: int) -> Array:
        key = kind, index
        copy = self._copies.get(key)
        if copy is None:
            copy = np.concatenate([arrays[index] for arrays in self._sources[kind]])
            self._copies[key] = copy
        if self._is_shared:
            self._activate(key)
        return copy

    def share_later(self) -> None:
        """Delay sharing until the storage is accessed. No other batch may hold these tables."""
        self._is_shared, self._storage.before_access = False, self._share
        for part in cast("list[Table | TableSlice]", self.parts):
            part.expire_borrows()

    def close(self) -> None:
        storage = self._storage
        try:
            if self._is_shared:
                storage.aliases.drop(list(chain.from_iterable(self._aliases.values())))
            else:
                self._write_back()
        finally:
            storage.merge_aliases_on_access()
            for copy in self._copies.values():
                copy.setflags(write=False)  # a later write would reach no table

    def _share(self) -> None:
        self._is_shared, self._storage.before_access = True, None
        self._write_back()
        for key in self._copies:
            self._activate(key)

    def _having(self, kind: type) -> Sequence[Part]:
        if kind not in self.kinds:
            raise KeyError(kind)
        return self.parts

    def _write_back(self) -> None:
        for (kind, index), copy in self._copies.items():
            stop = 0
            for arrays in self._sources[kind]:
                column = arrays[index]
                column[:] = copy[stop : (stop := stop + len(column))]

    def _activate(self, key: tuple[type, int]) -> None:
        """Runs at each use of a column, since a nested loop may have activated its own."""
        if key not in self._aliases:
            stops = np.cumsum([part.count for part in self.parts])
            cut = zip(self.parts, np.split(self._copies[key], stops[:-1]), strict=True)
            self._aliases[key] = [Alias(part, *key, array) for part, array in cut]
        if not all(alias.is_active for alias in self._aliases[key]):
            self._storage.aliases.use(self._aliases[key])
            self._storage.merge_aliases_on_access()


class _Fields:
    """One component's joined columns, by the index of their field."""

    __slots__ = ("_joined", "_kind")

    def __init__(self, joined: Joined, kind: type) -> None:
        self._joined = joined
        self._kind = kind

    def __getitem__(self, index: int) -> Array:
        return self._joined.column(self._kind, index)
