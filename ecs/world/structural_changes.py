"""Spawns, despawns, adds and removes, in the tables and in esper together, and runs hooks."""

import operator
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from ecs._util.arrays import Ids, Indices, distinct
from ecs.collector import collection_held
from ecs.world import proxies
from ecs.world.component import ColumnValues, Component, ComponentType, kind_of
from ecs.world.errors import no_entity
from ecs.world.esper_adapter import EsperContext
from ecs.world.fields import NO_ENTITY, Entities
from ecs.world.hierarchy import Hierarchy
from ecs.world.hooks import Hooks
from ecs.world.locations import pick
from ecs.world.row_mover import RowMover
from ecs.world.storage import Storage
from ecs.world.templates import Templates


class Structure:
    """Each change checks all its input first, so one that raises has changed nothing."""

    def __init__(
        self,
        storage: Storage,
        mover: RowMover,
        context: EsperContext,
        resources: Mapping[type, Any],
    ) -> None:
        self.storage = storage
        self.mover = mover
        self.context = context
        self._resources = resources
        self.hierarchy = Hierarchy()
        self.hooks = Hooks(storage)
        self._watches: list[tuple[Mapping[int, object], list[int]]] = []
        self._nearest: dict[type, dict[int, int]] = {}
        context.add_now = weakref.WeakMethod(self.add)  # esper must not keep the hooks alive

    def watch(self, watched: Mapping[int, object]) -> list[int]:
        """Return a list that collects each key of `watched` that is despawned."""
        despawned: list[int] = []
        self._watches.append((watched, despawned))
        return despawned

    def nearest_with(self, entity: int, kind: type) -> int:
        """The entity if it has `kind`, or else its nearest ancestor that has, or `NO_ENTITY`."""
        storage, parents = self.storage, self.hierarchy.parents
        if not storage.entity_index.holds(entity):
            return NO_ENTITY
        # Parents never change, so results stay valid until an entity gains or loses the type.
        known = self._nearest.setdefault(kind, {})
        if kind in self.mover.retyped or len(known) > 2 * storage.entity_index.count:
            self.mover.retyped.discard(kind)
            known.clear()
        path = []
        while entity and entity not in known and kind not in storage.signature(entity):
            path.append(entity)
            entity = parents.get(entity, NO_ENTITY)
        entity = known.get(entity, entity)
        known.update(dict.fromkeys(path, entity))
        return entity

    def copies_of(self, templates: Sequence[object]) -> list[object]:
        """Components for one more entity, in the same order."""
        others = [each for each in templates if not isinstance(each, Component)]
        copies = iter(Templates(others, self.storage, self._resources).copies() if others else ())
        return [copy(each) if isinstance(each, Component) else next(copies) for each in templates]

    def spawn(self, components: tuple[object, ...], parent: int | None) -> int:
        storage = self.storage
        held, cells = {}, {}
        for component in components:
            held[kind := type(component)] = component
            cells[kind] = proxies.encode(component, storage)
        if parent is not None or len(held) < len(components):
            self._check_spawn(components, len(held), parent)
        entity = self.mover.spawn(cells)
        for component in components:
            proxies.attach(component, entity, storage)
        self.context.entities[entity] = held
        if parent is not None or self.context.queried or self.hooks.on_add:
            self._finish_spawn([entity], held, parent)
        return entity

    def spawn_many(self, count: int, components: tuple[object, ...], parent: int | None) -> Ids:
        if count < 0:
            raise ValueError(f"cannot spawn {count} entities")
        values = dict(self._encode_many(components, count))
        self._check_spawn(components, len(values), parent)
        if not count:
            return np.zeros(0, np.int64)
        ids = self.mover.spawn_many(count, values)
        self._finish_spawn(ids, values, parent)
        return ids

    def despawn(self, entity: int) -> None:
        if not self.storage.entity_index.holds(entity):
            return
        signature = self.storage.signature(entity)
        if entity in self.hierarchy.children or self.hooks.observes_removal(signature):
            self.despawn_many(np.array([entity]))
            return
        self._drop(entity)

    def _drop(self, entity: int) -> None:
        self.context.forget([entity])
        if entity in self.hierarchy.parents:
            self.hierarchy.forget([entity])
        self.mover.despawn(entity)
        for watched, despawned in self._watches:
            if entity in watched:
                despawned.append(entity)

    def despawn_many(self, ids: Ids) -> None:
        ids = self._with_descendants(ids)
        if self.hooks.observes_despawn(ids):
            self.hooks.despawning(partial(self._with_descendants, ids))
            ids = self._with_descendants(ids)
        self.context.forget(self.context.entities.made_for(ids))
        if self.hierarchy.parents:
            self.hierarchy.forget(ids.tolist())
        self.mover.despawn_many(ids)
        for watched, despawned in self._watches:
            if watched:
                despawned += watched.keys() & ids.tolist()

    def add(self, entity: int, kind: type, component: object) -> None:
        storage = self.storage
        cells = proxies.encode(component, storage, entity)
        if not storage.entity_index.holds(entity):
            raise no_entity(entity)
        if kind in self.hooks.on_remove:
            self.hooks.removing(kind, [entity])
            if not storage.entity_index.holds(entity):  # a hook despawned it
                return
        held = self.context.entities[entity]
        if kind in held:
            proxies.detach(held[kind], entity, storage)
        self.mover.add(entity, kind, cells)
        proxies.attach(component, entity, storage)
        held[kind] = component
        if self.context.queried:
            self.context.drop_caches()
        if kind in self.hooks.on_add:
            self.hooks.added([kind], [entity])

    def add_many(self, ids: Ids, component: object) -> None:
        [(kind, arrays)] = self._encode_many([component], len(ids), lambda: ids)
        ids, arrays = self._living_rows(ids, arrays)
        if kind in self.hooks.on_remove:
            self.hooks.removing(kind, ids)
            ids, arrays = self._living_rows(ids, arrays)
        self.mover.add_many(ids, kind, arrays)
        entities = self.context.entities
        for entity in entities.made_for(ids):
            # An existing proxy still reads the same row, so it needs no replacement.
            if not (isinstance(kind, ComponentType) and kind in entities[entity]):
                entities[entity][kind] = proxies.make_proxy(kind, entity, self.storage)
        self.context.drop_caches()
        self.hooks.added([kind], ids)

    def remove(self, entity: int, kind: type) -> None:
        storage = self.storage
        if kind in self.hooks.on_remove:
            self.hooks.removing(kind, [entity])
        if storage.entity_index.holds(entity) and kind in storage.archetype_of(entity).signature:
            if held := self.context.entities.made(entity):
                proxies.detach(held.pop(kind), entity, storage)
            self.mover.retype(entity, kind, False)
            if self.context.queried:
                self.context.drop_caches()

    def remove_many(self, ids: Ids, kind: type) -> None:
        ids = ids[self._first_living(ids)]
        self.hooks.removing(kind, ids)
        ids = ids[self.storage.has(ids, kind)]
        entities = self.context.entities
        for entity in entities.made_for(ids):
            proxies.make_stale(entities[entity].pop(kind, None), entity, self.storage)
        self.mover.remove_many(ids, kind)
        self.context.drop_caches()

    def _check_spawn(self, components: tuple[object, ...], kinds: int, parent: int | None) -> None:
        if kinds < len(components):
            names = [kind_of(component).__name__ for component in components]
            raise ValueError(f"an entity cannot have two of {max(names, key=names.count)}")
        if parent is not None and not self.storage.entity_index.holds(operator.index(parent)):
            raise KeyError(f"parent {parent} does not exist")

    def _finish_spawn(
        self, ids: Ids | list[int], kinds: Iterable[type], parent: int | None
    ) -> None:
        self.context.drop_caches()
        if parent is not None:
            self.hierarchy.add_children(int(parent), list(map(int, ids)))
        if not self.hooks.on_add.keys().isdisjoint(kinds):
            self.hooks.added(list(kinds), ids)

    def _encode_many(
        self, components: Sequence[object], count: int, entities: Entities = None
    ) -> Iterator[tuple[type, list[Any]]]:
        storage = self.storage
        others = [each for each in components if not isinstance(each, Component | ColumnValues)]
        if others:
            cells = [proxies.encode(each, storage)[0] for each in others]
            templates = Templates(cells, storage, self._resources)
            with collection_held():
                copies = chain.from_iterable(templates.copies() for _ in range(count))
                rows = np.fromiter(copies, object, count * len(others))
            columns = iter(rows.reshape(count, len(others)).T)
        for each in components:
            if isinstance(each, Component):
                yield type(each), proxies.encode_values(each, storage)
            elif isinstance(each, ColumnValues):
                pairs = zip(each.kind.__fields__, each.values, strict=True)
                yield (
                    each.kind,
                    [f.encode_many(v, count, storage.catalogs, entities) for f, v in pairs],
                )
            else:
                yield type(each), [next(columns)]

    def _with_descendants(self, ids: Ids) -> Ids:
        if self.hierarchy.children and (descendants := self.hierarchy.descendants(ids.tolist())):
            ids = np.concatenate([ids, descendants])
        return ids[self._first_living(ids)]

    def _living_rows(self, ids: Ids, arrays: list[Any]) -> tuple[Ids, list[Any]]:
        kept = self._first_living(ids)
        return ids[kept], [pick(array, kept) for array in arrays]

    def _first_living(self, ids: Ids) -> Indices:
        """The position of each living id's first appearance."""
        living = self.storage.entity_index.holds_many(ids)
        if len(distinct(ids)) < len(ids):
            first = np.zeros(len(ids), np.bool_)
            first[np.unique(ids, return_index=True)[1]] = True
            living &= first
        return living.nonzero()[0]
