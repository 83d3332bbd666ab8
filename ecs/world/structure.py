"""Structural changes, made in the tables and in esper together."""

import copy
import gc
import operator
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np

from ecs.arrays import Ids, Indices
from ecs.world import component as objects
from ecs.world.component import ColumnValues, Component, ComponentType
from ecs.world.errors import no_entity
from ecs.world.esper_adapter import EsperContext
from ecs.world.family import Family
from ecs.world.hooks import Hooks
from ecs.world.storage import Storage, Values, pick


class Structure:
    """Each change checks all its input first, so one that raises has changed nothing."""

    def __init__(self, storage: Storage, context: EsperContext) -> None:
        self.storage = storage
        self.context = context
        self.family = Family()
        self.hooks = Hooks(storage)
        self.despawns = 0

    def spawn(self, components: tuple[object, ...], parent: int | None) -> int:
        storage = self.storage
        held = {type(component): component for component in components}
        cells = {kind: objects.encode(component, storage) for kind, component in held.items()}
        self._check_spawn(components, len(held), parent)
        entity = storage.spawn(cells)
        for component in components:
            objects.attach(component, entity, storage)
        self._finish_spawn([entity], [held], parent)
        return entity

    def spawn_many(self, count: int, components: tuple[object, ...], parent: int | None) -> Ids:
        if count < 0:
            raise ValueError(f"cannot spawn {count} entities")
        values = dict(self._encode_many(component, count) for component in components)
        self._check_spawn(components, len(values), parent)
        if not count:
            return np.zeros(0, np.int64)
        ids = self.storage.spawn_many(count, values)
        id_list = ids.tolist()
        self._finish_spawn(id_list, self._holders(id_list, values), parent)
        return ids

    def introduce(self, ids: list[int], values: Values) -> None:
        """Tell esper of entities whose rows are in the tables already. No hook runs."""
        self.context.create(ids, self._holders(ids, values))

    def despawn(self, entity: int) -> None:
        if not self.storage.directory.holds(entity):
            return
        signature = self.storage.signature(entity)
        if entity in self.family.children or self.hooks.watch_removal(signature):
            self.despawn_many(np.array([entity]))
            return
        self.context.delete([entity], signature)
        self.family.forget([entity])
        self.storage.despawn(entity)
        self.despawns += 1

    def despawn_many(self, ids: Ids) -> None:
        ids = self._with_descendants(ids)
        groups = list(self.storage.by_archetype(ids))
        kinds = {kind for archetype, _ in groups for kind in archetype.signature}
        if self.hooks.watch_removal(kinds):
            self.hooks.despawning(partial(self._with_descendants, ids))
            ids = self._with_descendants(ids)
            groups = list(self.storage.by_archetype(ids))
        for archetype, members in groups:
            id_list = members.tolist()
            self.context.delete(id_list, archetype.signature)
            if self.family.parents:
                self.family.forget(id_list)
        self.storage.despawn_many(ids)
        self.despawns += len(ids)

    def add(self, entity: int, kind: type, component: object) -> None:
        storage = self.storage
        cells = objects.encode(component, storage, entity)
        if entity not in self.context.entities:
            raise no_entity(entity)
        self.hooks.removing(kind, [entity])
        held = self.context.entities.get(entity)
        if held is None:  # a hook despawned it
            return
        objects.detach(held.get(kind), entity, storage)
        storage.add(entity, kind, cells)
        objects.attach(component, entity, storage)
        held[kind] = component
        self.context.list_under(kind, [entity])
        self.hooks.added([kind], [entity])

    def add_many(self, ids: Ids, component: object) -> None:
        kind, arrays = self._encode_many(component, len(ids))
        ids, arrays = self._usable_rows(ids, arrays)
        if kind in self.hooks.on_remove:
            self.hooks.removing(kind, ids)
            ids, arrays = self._usable_rows(ids, arrays)
        # A live object stays the view of its row, so only newcomers need one.
        lacking = ids[~self.storage.has(ids, kind)] if isinstance(kind, ComponentType) else ids
        self.storage.add_many(ids, kind, arrays)
        with _collection_held():
            id_list = lacking.tolist()
            self._fill(list(map(self.context.entities.__getitem__, id_list)), id_list, kind, arrays)
        self.context.list_under(kind, id_list)
        self.hooks.added([kind], ids)

    def remove(self, entity: int, kind: type) -> None:
        if entity in self.context.entities:
            self.hooks.removing(kind, [entity])
        component = self.context.entities.get(entity, {}).pop(kind, None)
        if component is not None:
            objects.detach(component, entity, self.storage)
            self.context.unlist(kind, [entity])
            self.storage.remove(entity, kind)

    def remove_many(self, ids: Ids, kind: type) -> None:
        ids = ids[self._usable(ids)]
        self.hooks.removing(kind, ids)
        ids = ids[self.storage.has(ids, kind)]
        id_list, entities = ids.tolist(), self.context.entities
        for entity in id_list:
            objects.make_stale(entities[entity].pop(kind, None), entity, self.storage)
        self.context.unlist(kind, id_list)
        self.storage.remove_many(ids, kind)

    def _check_spawn(self, components: tuple[object, ...], kinds: int, parent: int | None) -> None:
        if kinds < len(components):
            names = [objects.kind_of(component).__name__ for component in components]
            raise ValueError(f"an entity cannot have two of {max(names, key=names.count)}")
        if parent is not None and not self.storage.directory.holds(operator.index(parent)):
            raise KeyError(f"parent {parent} does not exist")

    def _finish_spawn(
        self, ids: list[int], holders: list[dict[type, Any]], parent: int | None
    ) -> None:
        self.context.create(ids, holders)
        if parent is not None:
            self.family.adopt(int(parent), ids)
        if self.hooks.on_add:
            self.hooks.added(list(holders[0]), ids)

    def _encode_many(self, component: object, count: int) -> tuple[type, list[Any]]:
        if isinstance(component, Component):
            component = ColumnValues(type(component), objects.values_of(component))
        if not isinstance(component, ColumnValues):
            (original,) = objects.encode(component, self.storage)
            copies = (copy.copy(original) for _ in range(count))
            return type(component), [np.fromiter(copies, object, count)]
        pairs = zip(component.kind.__fields__, component.values, strict=True)
        catalogs = self.storage.catalogs
        return component.kind, [field.encode_many(v, count, catalogs) for field, v in pairs]

    def _holders(self, ids: list[int], values: Values) -> list[dict[type, Any]]:
        with _collection_held():
            # Copies are born at their full size, so filling them never reallocates.
            holders = list(map(dict.copy, repeat(dict.fromkeys(values), len(ids))))
            for kind, arrays in values.items():
                self._fill(holders, ids, kind, arrays)
        return holders

    def _fill(
        self, holders: list[dict[type, Any]], ids: list[int], kind: type, arrays: list[Any]
    ) -> None:
        if issubclass(kind, Component):
            objects.attach_new(kind, ids, holders, self.storage)
        else:
            for holder, component in zip(holders, arrays[0], strict=True):
                holder[kind] = component

    def _with_descendants(self, ids: Ids) -> Ids:
        if self.family.children and (descendants := self.family.descendants(ids.tolist())):
            ids = np.concatenate([ids, descendants])
        return ids[self._usable(ids)]

    def _usable_rows(self, ids: Ids, arrays: list[Any]) -> tuple[Ids, list[Any]]:
        usable = self._usable(ids)
        return ids[usable], [pick(array, usable) for array in arrays]

    def _usable(self, ids: Ids) -> Indices:
        """The position of each living id's first appearance."""
        living = self.storage.directory.holds_many(ids)
        if np.count_nonzero(ids[1:] <= ids[:-1]):
            first = np.zeros(len(ids), np.bool_)
            first[np.unique(ids, return_index=True)[1]] = True
            living &= first
        return living.nonzero()[0]


@contextmanager
def _collection_held() -> Iterator[None]:
    """Making many objects would set off collection after collection, with nothing to free."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
