"""The one module that touches esper's private state.

esper has no hooks and takes no ids from outside. So a world's context is built here, from
containers that note which entity esper's own functions touched. The world's own changes go
through the base classes' methods, at C speed, and are not noted.
"""

import itertools
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

import esper

from ecs.world.component import detach, make_stale
from ecs.world.errors import closed, no_entity
from ecs.world.storage import Storage

_DEFAULT_CONTEXT = "default"
_serials = itertools.count(1)


class EsperContext:
    """One world's esper context. `touched` lists the entities that esper's functions changed."""

    def __init__(self, storage: Storage) -> None:
        self.name = f"ecs.World#{next(_serials)}"
        self.storage = storage
        self.touched: list[int] = []
        self.entities = _Entities(self)
        self.doomed = _Doomed(self)
        self.issuer = _Issuer(self)
        self.index = _Index(self)
        self._caches: tuple[dict[Any, Any], dict[Any, Any]] = {}, {}
        database = self.issuer, self.index, self.entities, self.doomed, *self._caches
        state: Any = (*database, _NoProcessors(), {}, False, {}, {})
        esper._context_map[self.name] = state

    def enter(self) -> str:
        """Make this context esper's current one, and return the name of the last."""
        previous = esper.current_world
        if previous != self.name:
            if self.name not in esper._context_map:
                raise closed()  # switch_world would quietly make an empty context
            esper.switch_world(self.name)
        return previous

    @staticmethod
    def leave(previous: str) -> None:
        if esper.current_world != previous:
            esper.switch_world(previous if previous in esper._context_map else _DEFAULT_CONTEXT)

    def close(self) -> None:
        if esper.current_world == self.name:
            esper.switch_world(_DEFAULT_CONTEXT)
        esper._context_map.pop(self.name, None)
        dict.clear(self.entities)
        self._drop_caches()
        # The containers point back here; without them the tables are freed with the world.
        del self.entities, self.doomed, self.issuer, self.index

    def create(self, ids: list[int], components: list[dict[type, Any]]) -> None:
        """Add entities that all have the same component types."""
        self.entities.update(zip(ids, components, strict=True))
        for kind in components[0]:
            self.list_under(kind, ids)
        self._drop_caches()

    def delete(self, ids: list[int], kinds: Iterable[type]) -> None:
        for kind in kinds:
            self.unlist(kind, ids)
        deque(map(self.entities.pop, ids, itertools.repeat(None)), maxlen=0)
        if self.doomed:
            self.doomed.difference_update(ids)
        self._drop_caches()

    def list_under(self, kind: type, ids: list[int]) -> None:
        if kind not in self.index:
            self.index[kind] = set()
        self.index[kind].update(ids)
        self._drop_caches()

    def unlist(self, kind: type, ids: list[int]) -> None:
        if kind in self.index:
            self.index[kind].difference_update(ids)
        self._drop_caches()

    def _drop_caches(self) -> None:
        self._caches[0].clear()
        self._caches[1].clear()


class _Issuer(Iterator[int]):
    """Stands in for esper's id counter."""

    def __init__(self, context: EsperContext) -> None:
        self._context = context

    def __next__(self) -> int:
        entity = self._context.storage.spawn({})
        self._context.entities[entity] = {}  # create_entity lists it before it stores it
        self._context.touched.append(entity)
        return entity


class _Entities(dict[int, dict[type, Any]]):
    def __init__(self, context: EsperContext) -> None:
        self._context = context

    def __delitem__(self, entity: int) -> None:
        for component in self.pop(entity).values():
            make_stale(component, entity, self._context.storage)
        self._context.doomed.discard(entity)
        self._context.touched.append(int(entity))

    def clear(self) -> None:
        for entity in list(self):
            del self[entity]
        # clear_database has just replaced the counter, but ids must never be reused.
        esper._entity_count = self._context.issuer  # type: ignore[assignment]


class _Doomed(set[int]):
    def __init__(self, context: EsperContext) -> None:
        self._context = context

    def add(self, entity: int) -> None:
        # An id that is already gone would make every later flush raise.
        if entity in self._context.entities:
            super().add(entity)
            self._context.touched.append(int(entity))

    def __iter__(self) -> Iterator[int]:
        # clear_dead_entities deletes as it iterates, and each deletion leaves this set.
        return iter(sorted(super().__iter__()))


class _Members(set[int]):
    """The entities with one component type. esper calls this just before it changes one."""

    def __init__(self, context: EsperContext, kind: type) -> None:
        self._context = context
        self._kind = kind

    def add(self, entity: int) -> None:
        if entity not in self._context.entities:
            raise no_entity(entity)
        self._note(int(entity))
        super().add(int(entity))

    def discard(self, entity: Any) -> None:
        if entity in self:
            self._note(int(entity))
            super().discard(entity)

    def _note(self, entity: int) -> None:
        self._context.touched.append(entity)
        leaving = self._context.entities[entity].get(self._kind)
        detach(leaving, entity, self._context.storage)


class _Index(dict[type, set[int]]):
    def __init__(self, context: EsperContext) -> None:
        self._context = context

    def __setitem__(self, kind: type, members: set[int]) -> None:
        super().__setitem__(kind, _Members(self._context, kind))


class _NoProcessors(list[esper.Processor]):
    def append(self, processor: esper.Processor) -> NoReturn:
        raise RuntimeError(
            f"esper.add_processor would never run {type(processor).__name__} in a World; "
            "use scene.add_system(processor, clock=Clock.SIM)"
        )
