"""Updates the tables with the changes that esper's own functions made."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import repeat
from operator import is_
from typing import Any

import numpy as np

from ecs._util.arrays import Mask
from ecs._util.stored_names import stored_name
from ecs.world import proxies
from ecs.world.component import Component, ComponentType, fields_of
from ecs.world.locations import FEW
from ecs.world.structural_changes import Structure


class _Absent:
    """Stands for no component, since None may have been given as one."""


class EsperSync:
    """One pass over the changes. It undoes a misuse, and raises it at the end.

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
        self._deleted = self._context.deleting.copy()
        self._errors: list[Exception] = []

    def run(self) -> None:
        context, structure = self._context, self._structure
        changed = {each.kind: each.take_changed() for each in context.touched if each is not None}
        context.touched.clear()
        context.place_created()
        context.deleting.clear()
        context.entities.deleted.clear()  # their objects are made again if a hook asks for them
        context.drop_caches()
        is_observed = self._runs_hooks(changed)
        for kind, ids in changed.items():
            if len(ids) > FEW and kind in context.plain_kinds:
                ids = self._compare_many(ids, kind, is_observed=is_observed)
            for entity in ids:
                self._compare(int(entity), kind)
        for kind, ids in self._arrived.items():
            self._attempt(structure.hooks.added, [kind], ids)
        for kind in sorted(self._removed, key=stored_name):
            self._attempt(structure.remove_many, np.array(self._removed[kind]), kind)
        for replacement in self._replaced:
            self._attempt(self._replace, *replacement)
        if self._deleted:
            self._attempt(structure.despawn_many, np.fromiter(self._deleted, np.int64))
        if self._errors:
            raise self._errors[0]

    def _runs_hooks(self, kinds: Iterable[type]) -> bool:
        hooks = self._structure.hooks
        if self._deleted and hooks.on_remove:
            return True
        return any(kind in hooks.on_add or kind in hooks.on_remove for kind in kinds)

    def _compare(self, entity: int, kind: type) -> None:
        held, is_stored = self._context.entities[entity], kind in self._storage.signature(entity)
        if kind not in held:
            if is_stored:
                self._put_back(entity, kind)
                if entity not in self._deleted:
                    self._removed[kind].append(entity)
        elif not is_stored:
            if not self._attempt(self._adopt, entity, kind, held[kind]):
                del held[kind]
        elif not self._is_current(entity, kind, held[kind]):
            self._replaced.append((entity, kind, held[kind]))
            self._put_back(entity, kind)

    def _compare_many(self, changed: list[int], kind: type, *, is_observed: bool) -> list[int]:
        """Make the changes that need no check and no hook, and return the other entities."""
        entities, mover = self._context.entities, self._structure.mover
        ids = np.fromiter(changed, np.int64, len(changed))
        made: Callable[[int], Any] = entities.made
        objects = list(map(dict.get, map(made, changed), repeat(kind), repeat(_Absent())))
        types, is_stored = list(map(type, objects)), self._storage.has(ids, kind)
        done = _are(types, kind) & ~is_stored
        if len(gained := ids[done]):
            mover.add_many(gained, kind, [np.fromiter(objects, object, len(ids))[done]])
            if is_observed:
                self._arrived[kind] += gained.tolist()
        if len(gained) < len(ids) and not is_observed:
            lacking = _are(types, _Absent)
            mover.remove_many(ids[lacking & is_stored], kind)
            done |= lacking
        return ids[~done].tolist()  # type: ignore[no-any-return]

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


def _are(types: list[type], kind: type) -> Mask:
    if (count := types.count(kind)) in (0, len(types)):
        return np.full(len(types), bool(count))
    return np.fromiter(map(is_, types, repeat(kind)), np.bool_, len(types))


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
