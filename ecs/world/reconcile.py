"""Brings the tables in line with what esper's own functions did."""

from collections import defaultdict
from typing import Any

import numpy as np

from ecs.world import component as objects
from ecs.world.component import Component, ComponentType
from ecs.world.errors import StaleError
from ecs.world.structure import Structure


class Reconciliation:
    """One pass over the touched entities. A misuse is undone, and raised once all else is done."""

    def __init__(self, structure: Structure) -> None:
        self._structure = structure
        self._storage = structure.storage
        self._context = structure.context
        self._arrived: dict[type, list[int]] = defaultdict(list)
        self._leaving: dict[type, list[int]] = defaultdict(list)
        self._errors: list[Exception] = []

    def run(self) -> None:
        context, hooks = self._context, self._structure.hooks
        touched = list(filter(self._storage.directory.holds, dict.fromkeys(context.touched)))
        context.touched.clear()
        deleted = [e for e in touched if e not in context.entities or e in context.doomed]
        # New components go in before any hook runs, so that a hook's own changes find them.
        for entity in filter(context.entities.__contains__, touched):
            self._compare(entity)
        for kind, ids in self._leaving.items():
            hooks.removing([kind], ids)
            for entity in filter(context.entities.__contains__, ids):
                self._replace_or_remove(entity, kind)
        for kind, ids in self._arrived.items():
            hooks.added([kind], ids)
        if deleted:
            self._structure.despawn_many(np.array(deleted, np.int64))
        if self._errors:
            raise self._errors[0]

    def _compare(self, entity: int) -> None:
        held, signature = self._context.entities[entity], self._storage.signature(entity)
        for kind in sorted(signature - held.keys(), key=repr):
            self._leaving[kind].append(entity)
        for kind, component in list(held.items()):
            if kind not in signature:
                self._adopt(entity, kind, component)
            elif not self._is_current(entity, kind, component):
                self._leaving[kind].append(entity)

    def _replace_or_remove(self, entity: int, kind: type) -> None:
        component = self._context.entities[entity].get(kind)
        if component is None or not self._adopt(entity, kind, component):
            self._storage.remove(entity, kind)

    def _is_current(self, entity: int, kind: type, component: Any) -> bool:
        if not isinstance(kind, ComponentType):
            cells, row = self._storage.cells(entity, kind)
            return cells[0][row] is component
        is_tag = not objects.fields_of(kind)
        return type(component) is kind and (
            is_tag or objects.is_view(component, entity, self._storage)
        )

    def _adopt(self, entity: int, kind: type, component: Any) -> bool:
        try:
            columnar = isinstance(kind, ComponentType) or isinstance(component, Component)
            if columnar and type(component) is not kind:
                raise TypeError(
                    f"a column component cannot take part in a type_alias, as "
                    f"{type(component).__name__} under {kind.__name__} on entity {entity} would"
                )
            cells = objects.encode(component, self._storage, entity)
        except (TypeError, ValueError, StaleError) as error:
            self._errors.append(error)
            del self._context.entities[entity][kind]
            self._context.unlist(kind, [entity])
            return False
        self._storage.add(entity, kind, cells)
        objects.attach(component, entity, self._storage)
        self._arrived[kind].append(entity)
        return True
