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
        # With each hook, the entities that it was called for and whose removal is unfinished.
        self.on_remove: dict[type, list[tuple[Hook, set[int]]]] = {}
        self._storage = storage

    def added(self, kinds: Iterable[type], ids: Ids | list[int]) -> None:
        for kind in filter(self.on_add.__contains__, kinds):
            for hook in self.on_add[kind]:
                if len(holders := self._with_component(ids, kind)):
                    hook(holders)

    def observes_despawn(self, ids: Ids) -> bool:
        if not self.on_remove:
            return False
        tables = self._storage.census(ids)
        return not all(table.signature.isdisjoint(self.on_remove) for table in tables)

    def removing(self, kind: type, ids: Ids | list[int]) -> None:
        if kind in self.on_remove:
            self._notify_removal([kind], lambda: ids)

    def despawning(self, find_ids: Callable[[], Ids]) -> None:
        """`find_ids` is called again after the hooks, since they may spawn children."""
        self._notify_removal(list(self.on_remove), find_ids)

    def _notify_removal(self, kinds: list[type], find_ids: Callable[[], Ids | list[int]]) -> None:
        """Call each hook once for each entity, even if a hook removes it again."""
        calls_made: list[tuple[set[int], list[int]]] = []
        try:
            calls = -1
            while calls < len(calls_made):
                calls, ids = len(calls_made), find_ids()
                for kind in kinds:
                    for hook, notified in self.on_remove[kind]:
                        holders = self._with_component(ids, kind).tolist()
                        if fresh := [entity for entity in holders if entity not in notified]:
                            notified.update(fresh)
                            calls_made.append((notified, fresh))
                            hook(np.array(fresh, np.int64))
        finally:
            for notified, fresh in calls_made:
                notified.difference_update(fresh)

    def _with_component(self, ids: Ids | list[int], kind: type) -> Ids:
        """Checked before each hook, since an earlier hook may have changed these entities."""
        array = np.asarray(ids, np.int64)
        return array[self._storage.has(array, kind)]
