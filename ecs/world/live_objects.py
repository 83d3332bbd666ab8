"""Each entity's component objects, by type. Proxies are created on first use."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

from ecs._util.arrays import Ids
from ecs.collector import collection_held
from ecs.world.errors import no_entity
from ecs.world.locations import FEW
from ecs.world.proxies import make_proxy
from ecs.world.storage import Storage

Held: TypeAlias = dict[type, Any]

_NUMBERS = int, np.integer, float, np.floating
_IDS_A_SEARCH = 32  # to search an array for one id takes as long as to look up this many


class LiveObjects(dict[int, Held]):
    """Behaves as a dict of every entity, but stores only those that were accessed.

    Most entities of a large world are only used as rows. Creating and freeing their proxies would
    cost more than everything else that happens to them.
    """

    def __init__(self, storage: Storage) -> None:
        self.deleted: set[int] = set()  # by esper, while their rows are still in the storage
        self._storage = storage

    def __missing__(self, entity: int) -> Held:
        if entity not in self:
            raise no_entity(entity)
        return self._make(int(entity))

    def __contains__(self, entity: object) -> bool:
        if type(entity) is not int:
            # A dict treats 1.0 as 1, so this must too, whether or not the objects exist yet.
            return isinstance(entity, _NUMBERS) and not entity % 1 and int(entity) in self
        index = self._storage.entity_index
        return index.id_at[entity & index.mask] == entity and entity not in self.deleted

    def __iter__(self) -> Iterator[int]:
        living = self._storage.entity_index.living().tolist()
        return (entity for entity in living if entity not in self.deleted)

    def __len__(self) -> int:
        return self._storage.entity_index.count - len(self.deleted)

    def get(self, entity: int, default: Any = None) -> Any:
        return self[entity] if entity in self.keys() or entity in self else default

    made = dict.get
    """One entity's objects, or None if it has none yet."""

    def made_for(self, ids: Ids) -> set[int]:
        """Those of `ids` that have their objects already."""
        made = self.keys()
        if len(made) <= FEW and len(made) * _IDS_A_SEARCH < len(ids):
            return {entity for entity in made if len((ids == entity).nonzero()[0])}
        return made & ids.tolist() if made else set()

    def make_for(self, ids: list[int]) -> None:
        """Create the objects of many living entities, faster than one at a time."""
        made = self.keys()
        with collection_held():
            for entity in ids:
                if entity not in made:
                    self._make(entity)

    def _make(self, entity: int) -> Held:
        storage = self._storage
        held = self[entity] = {}
        for kind in storage.archetype_of(entity).kinds:
            held[kind] = make_proxy(kind, entity, storage)
        return held
