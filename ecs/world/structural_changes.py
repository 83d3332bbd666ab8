"""Spawns, despawns, adds and removes, in the tables and in esper together, and runs hooks."""

import operator
import weakref
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from ecs._util.arrays import Ids
from ecs.collector import collection_held
from ecs.world import proxies
from ecs.world.component import ColumnValues, Component, ComponentType, kind_of
from ecs.world.errors import no_entity
from ecs.world.esper_adapter import EsperContext
from ecs.world.fields import NO_ENTITY, Entities
from ecs.world.hierarchy import Hierarchy
from ecs.world.hooks import Hooks
from ecs.world.locations import FEW, pick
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
        # Results stay valid until a parent changes, or an entity gains or loses the type.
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

    def set_parent(self, entity: int, parent: int | None) -> None:
        if not self.storage.entity_index.holds(entity):
            raise no_entity(entity)
        self._check_parent(parent)
        self.hierarchy.set_parent(entity, parent)
        self._nearest.clear()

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
        values = self._encode_many(components, count)
        if parent is not None or len(values) < len(components):
            self._check_spawn(components, len(values), parent)
        if not count:
            return np.zeros(0, np.int64)
        ids = self.mover.spawn_many(count, values)
        self._finish_spawn(ids, values, parent)
        return ids

    def despawn(self, entity: int) -> None:
        if self._are_unobserved([entity]):
            self._despawn_few([entity])
        elif self.storage.entity_index.holds(entity):
            self.despawn_many(np.array([entity]))

    def despawn_many(self, ids: Ids) -> None:
        if len(ids) <= FEW and self._are_unobserved(listed := ids.tolist()):
            self._despawn_few(listed)
            return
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
        storage, context = self.storage, self.context
        cells = proxies.encode(component, storage, entity)
        if kind in self.hooks.on_remove and entity in context.entities:
            cells = cells.copy()  # they may be the component's own, which a hook could change
            self.hooks.removing(kind, [entity])
            if entity not in context.entities:  # a hook despawned it
                return
        held = context.entities[entity]
        if kind in held:
            proxies.detach(held[kind], entity, storage)
        self.mover.add(entity, kind, cells)
        proxies.attach(component, entity, storage)
        held[kind] = component
        if context.queried:
            context.drop_caches()
        if kind in self.hooks.on_add:
            self.hooks.added([kind], [entity])

    def add_many(self, ids: Ids, component: object) -> None:
        [(kind, arrays)] = self._encode_many([component], len(ids), lambda: ids).items()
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
        storage, context = self.storage, self.context
        if kind in self.hooks.on_remove:
            self.hooks.removing(kind, [entity])
        held = context.entities.made(entity)
        if held and kind in held:
            proxies.detach(held.pop(kind), entity, storage)
        elif held is not None or not storage.has_one(entity, kind):
            return
        self.mover.retype(entity, kind, False)
        if context.queried:
            context.drop_caches()

    def remove_many(self, ids: Ids, kind: type) -> None:
        ids = ids[self.storage.entity_index.first_living(ids)]
        self.hooks.removing(kind, ids)
        ids = ids[self.storage.has(ids, kind)]
        entities = self.context.entities
        for entity in entities.made_for(ids):
            proxies.make_stale(entities[entity].pop(kind, None), entity, self.storage)
        self.mover.remove_many(ids, kind)
        self.context.drop_caches()

    def _are_unobserved(self, ids: list[int]) -> bool:
        """Whether despawning these would take no child and call no hook."""
        children, hooked = self.hierarchy.children, self.hooks.on_remove
        if children and not children.keys().isdisjoint(ids):
            return False
        if hooked:
            for archetype in self.storage.archetypes_of_few(ids):
                if not hooked.keys().isdisjoint(archetype.signature):
                    return False
        return True

    def _despawn_few(self, ids: list[int]) -> None:
        living = self.mover.despawn_few(ids)
        self.context.forget(living)
        if self.hierarchy.parents:
            self.hierarchy.forget(living)
        for watched, despawned in self._watches:
            if watched:
                despawned += watched.keys() & living

    def _check_spawn(self, components: tuple[object, ...], kinds: int, parent: int | None) -> None:
        if kinds < len(components):
            names = [kind_of(component).__name__ for component in components]
            raise ValueError(f"an entity cannot have two of {max(names, key=names.count)}")
        self._check_parent(parent)

    def _check_parent(self, parent: int | None) -> None:
        if parent is not None and not self.storage.entity_index.holds(operator.index(parent)):
            raise KeyError(f"parent {parent} does not exist")

    def _finish_spawn(
        self, ids: Ids | list[int], kinds: Iterable[type], parent: int | None
    ) -> None:
        if self.context.queried:
            self.context.drop_caches()
        if parent is not None:
            self.hierarchy.add_children(int(parent), list(map(int, ids)))
        if not self.hooks.on_add.keys().isdisjoint(kinds):
            self.hooks.added(list(kinds), ids)

    def _encode_many(
        self, components: Sequence[Any], count: int, entities: Entities = None
    ) -> dict[type, list[Any]]:
        storage, objects = self.storage, []
        values: dict[type, list[Any]] = {}
        for each in components:
            kind = type(each)
            if isinstance(kind, ComponentType):
                values[kind] = proxies.encode_values(each, storage)
            elif kind is ColumnValues:
                values[each.kind] = arrays = []
                for field, given in zip(each.kind.__fields__, each.values, strict=True):
                    arrays.append(field.encode_many(given, count, storage.catalogs, entities))
            else:
                values[kind] = []  # in its place, since hooks run in this order
                objects += proxies.encode(each, storage)
        if objects:
            templates = Templates(objects, storage, self._resources)
            with collection_held():
                copies = chain.from_iterable(templates.copies() for _ in range(count))
                rows = np.fromiter(copies, object, count * len(objects))
            for each, column in zip(objects, rows.reshape(count, len(objects)).T, strict=True):
                values[type(each)] = [column]
        return values

    def _with_descendants(self, ids: Ids) -> Ids:
        if self.hierarchy.children and (descendants := self.hierarchy.descendants(ids.tolist())):
            ids = np.concatenate([ids, descendants])
        return ids[self.storage.entity_index.first_living(ids)]

    def _living_rows(self, ids: Ids, arrays: list[Any]) -> tuple[Ids, list[Any]]:
        kept = self.storage.entity_index.first_living(ids)
        return ids[kept], [pick(array, kept) for array in arrays]
