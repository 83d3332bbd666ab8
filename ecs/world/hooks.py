"""Callbacks on the adding and removing of a component type."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np

from ecs._util.arrays import Ids
from ecs.world.storage import Storage

Hook: TypeAlias = Callable[[Ids], None]


class Hooks:
    def __init__(self, storage: Storage) -> None:
        self.on_add: dict[type, list[Hook]] = {}
        # With each hook, the entities it has heard of whose removal is still under way.
        self.on_remove: dict[type, list[tuple[Hook, set[int]]]] = {}
        self._storage = storage

    def added(self, kinds: Iterable[type], ids: Ids | list[int]) -> None:
        for kind in kinds:
            for hook in self.on_add.get(kind, ()):
                if len(holders := self._holders(ids, kind)):
                    hook(holders)

    def watch_removal(self, kinds: Iterable[type]) -> bool:
        return not self.on_remove.keys().isdisjoint(kinds)

    def watch_despawning(self, ids: Ids) -> bool:
        if not self.on_remove:
            return False
        return any(
            self.watch_removal(table.signature) for table in self._storage.archetypes_of(ids)
        )

    def removing(self, kind: type, ids: Ids | list[int]) -> None:
        if kind in self.on_remove:
            self._announce([kind], lambda: ids)

    def despawning(self, doomed: Callable[[], Ids]) -> None:
        """`doomed` is asked again after hooks have run, since they may add to the hierarchy."""
        self._announce(list(self.on_remove), doomed)

    def _announce(self, kinds: list[type], leaving: Callable[[], Ids | list[int]]) -> None:
        """Tell each hook once of each entity, even if a hook removes it again."""
        told: list[tuple[set[int], list[int]]] = []
        try:
            calls = -1
            while calls < len(told):
                calls, ids = len(told), leaving()
                for kind in kinds:
                    for hook, heard in self.on_remove[kind]:
                        if news := [e for e in self._holders(ids, kind).tolist() if e not in heard]:
                            heard.update(news)
                            told.append((heard, news))
                            hook(np.array(news, np.int64))
        finally:
            for heard, news in told:
                heard.difference_update(news)

    def _holders(self, ids: Ids | list[int], kind: type) -> Ids:
        """Asked before every call, since an earlier hook may have changed these entities."""
        array = np.asarray(ids, np.int64)
        return array[self._storage.has(array, kind)]
