"""Callbacks on the adding and removing of a component type."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import numpy as np

from ecs.arrays import Ids
from ecs.world.storage import Storage

Hook: TypeAlias = Callable[[Ids], None]


class Hooks:
    def __init__(self, storage: Storage) -> None:
        self.on_add: dict[type, list[Hook]] = {}
        self.on_remove: dict[type, list[Hook]] = {}
        self._storage = storage
        self._leaving: dict[type, set[int]] = {}

    def added(self, kinds: Iterable[type], ids: Ids | list[int]) -> None:
        for kind in kinds:
            if kind in self.on_add:
                self._run(self.on_add[kind], kind, np.array(ids, np.int64))

    def watch_removal(self, kinds: Iterable[type]) -> bool:
        return not self.on_remove.keys().isdisjoint(kinds)

    def removing(self, kinds: Iterable[type], ids: Ids | list[int]) -> None:
        """Run the hooks once for each entity, even if one of them removes it again."""
        watched = set(kinds)
        with self._announcement() as leaving:
            for kind in [kind for kind in self.on_remove if kind in watched]:
                announced = leaving.setdefault(kind, set())
                fresh = [e for e in np.asarray(ids).tolist() if e not in announced]
                announced.update(fresh)
                self._run(self.on_remove[kind], kind, np.array(fresh, np.int64))

    @contextmanager
    def _announcement(self) -> Iterator[dict[type, set[int]]]:
        outer = self._leaving
        self._leaving = {kind: set(ids) for kind, ids in outer.items()}
        try:
            yield self._leaving
        finally:
            self._leaving = outer

    def _run(self, hooks: list[Hook], kind: type, ids: Ids) -> None:
        for hook in hooks:
            # An earlier hook may have changed these entities.
            holders = ids[self._storage.has(ids, kind)]
            if len(holders):
                hook(holders)
