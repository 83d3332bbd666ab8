"""Updates the tables with the changes that esper's own functions made."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np

from ecs._util.stored_names import stored_name
from ecs.world import proxies
from ecs.world.component import Component, ComponentType, fields_of
from ecs.world.structural_changes import Structure


class EsperSync:
    """One pass over the touched entities. It undoes a misuse, and raises it at the end.

    New components go into the tables. Whatever esper removed is put back and then removed by the
    world's own calls, so that hooks always see esper and the tables in agreement.
    """

    def __init__(self, structure: Structure) -> None:
        self._structure = structure
        self._storage = structure.storage
        self._context = structure.context
        self._arrived: dict[type, list[int]] = defaultdict(list)
        self._removed: dict[type, list[int]] = defaultdict(list)
        self._replaced: list[tuple[int, type, object]] = []
        self._deleted: list[int] = []
        self._errors: list[Exception] = []

    def run(self) -> None:
        context, structure = self._context, self._structure
        touched = list(filter(self._storage.entity_index.holds, context.touched))
        context.touched.clear()
        context.gained.clear()
        for entity in touched:
            self._compare(entity)
        context.pending_deletes.clear()
        context.entities.deleted.clear()
        context.drop_caches()
        for kind, ids in self._arrived.items():
            self._attempt(structure.hooks.added, [kind], ids)
        for kind, ids in self._removed.items():
            self._attempt(structure.remove_many, np.array(ids), kind)
        for replacement in self._replaced:
            self._attempt(self._replace, *replacement)
        if self._deleted:
            self._attempt(structure.despawn_many, np.array(self._deleted))
        if self._errors:
            raise self._errors[0]

    def _compare(self, entity: int) -> None:
        context, signature = self._context, self._storage.signature(entity)
        deleted = entity in context.entities.deleted or entity in context.pending_deletes
        if deleted:
            self._deleted.append(entity)
        held = context.entities.setdefault(entity, {})
        for kind, component in list(held.items()):
            if kind not in signature:
                if not self._attempt(self._adopt, entity, kind, component):
                    del held[kind]
            elif not self._is_current(entity, kind, component):
                self._replaced.append((entity, kind, component))
                self._put_back(entity, kind)
        for kind in sorted(signature - held.keys(), key=stored_name):
            self._put_back(entity, kind)
            if not deleted:
                self._removed[kind].append(entity)

    def _is_current(self, entity: int, kind: type, component: Any) -> bool:
        if not isinstance(kind, ComponentType):
            return proxies.make_proxy(kind, entity, self._storage) is component
        is_tag = not fields_of(kind)
        return type(component) is kind and (
            is_tag or proxies.is_proxy_for(component, entity, self._storage)
        )

    def _put_back(self, entity: int, kind: type) -> None:
        self._context.entities[entity][kind] = proxies.make_proxy(kind, entity, self._storage)

    def _adopt(self, entity: int, kind: type, component: object) -> None:
        _check_alias(entity, kind, component)
        self._structure.mover.add(entity, kind, proxies.encode(component, self._storage, entity))
        proxies.attach(component, entity, self._storage)
        self._arrived[kind].append(entity)

    def _replace(self, entity: int, kind: type, component: object) -> None:
        _check_alias(entity, kind, component)
        if entity in self._context.entities:
            self._structure.add(entity, kind, component)

    def _attempt(self, change: Callable[..., None], *arguments: object) -> bool:
        try:
            change(*arguments)
        except Exception as error:
            self._errors.append(error)
            return False
        return True


def _check_alias(entity: int, kind: object, component: object) -> None:
    if type(component) is kind:
        return
    if not isinstance(kind, type):
        raise TypeError(f"a type_alias must be a class, not {kind!r} as on entity {entity}")
    if isinstance(kind, ComponentType) or isinstance(component, Component):
        raise TypeError(
            f"a column component cannot take part in a type_alias, as "
            f"{type(component).__name__} under {kind.__name__} on entity {entity} would"
        )
