"""The one module that touches esper's private state.

esper has no hooks and takes no ids from outside. So a world's context is built here, from
containers that answer from the world's storage, and note which entity esper's functions touched.
"""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

import esper

from ecs.world.errors import closed, no_entity
from ecs.world.live_objects import LiveObjects
from ecs.world.objects import detach, make_stale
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
        self._caches: tuple[dict[Any, Any], dict[Any, Any]] = {}, {}
        database = self.issuer, _Index(self), self.entities, self.doomed, *self._caches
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
        self.drop_caches()
        # The containers point back here; without them the tables are freed with the world.
        del self.entities, self.doomed, self.issuer

    def forget(self, ids: Iterable[int]) -> None:
        """Drop the objects of entities that the world has despawned."""
        pop = self.entities.pop
        for entity in ids:
            pop(entity, None)
        if self.doomed:
            self.doomed.difference_update(ids)
        self.drop_caches()

    def touch(self, entity: int) -> None:
        """Note an entity that esper is about to change, with its objects as they are now."""
        self.entities.get(entity)
        self.touched.append(int(entity))

    def drop_caches(self) -> None:
        """esper's cached queries are void after any structural change."""
        self._caches[0].clear()
        self._caches[1].clear()


class _Issuer(Iterator[int]):
    """Stands in for esper's id counter."""

    def __init__(self, context: EsperContext) -> None:
        self._context = context

    def __next__(self) -> int:
        entity = self._context.storage.spawn({})
        self._context.touch(entity)
        return entity


class _Entities(LiveObjects):
    def __init__(self, context: EsperContext) -> None:
        super().__init__(context.storage)
        self._context = context

    def __delitem__(self, entity: int) -> None:
        self._context.touch(entity)
        for component in self.pop(entity).values():
            make_stale(component, entity, self._context.storage)
        self.deleted.add(int(entity))
        self._context.doomed.discard(entity)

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
            self._context.touch(entity)

    def __iter__(self) -> Iterator[int]:
        # clear_dead_entities deletes as it iterates, and each deletion leaves this set.
        return iter(sorted(super().__iter__()))


class _Members:
    """Stands in for the set of entities with one type. esper calls it before it changes one."""

    def __init__(self, context: EsperContext, kind: type) -> None:
        self._context = context
        self._kind = kind

    def add(self, entity: int) -> None:
        if entity not in self._context.entities:
            raise no_entity(entity)
        self._note(entity)

    def discard(self, entity: int) -> None:
        if self._kind in self._context.entities.get(entity, ()):
            self._note(entity)

    def __iter__(self) -> Iterator[int]:
        """Oldest first, so that no result depends on who was asked for before."""
        entities, touched = self._context.entities, set(self._context.touched)
        ids: list[int] = self._context.storage.having(self._kind).tolist()
        if touched:  # the storage has yet to hear of these
            changed = [entity for entity in touched if self._kind in entities.get(entity, ())]
            ids = sorted([*itertools.filterfalse(touched.__contains__, ids), *changed])
        entities.make_for(ids)
        return iter(ids)

    def __len__(self) -> int:
        """Rough, since esper asks only to start from the rarest type."""
        tables = self._context.storage.tables
        return sum(table.count for table in tables if self._kind in table.signature)

    def __bool__(self) -> bool:
        return True  # or esper would drop it from the index

    def _note(self, entity: int) -> None:
        self._context.touch(entity)
        leaving = self._context.entities[entity].get(self._kind)
        detach(leaving, entity, self._context.storage)


class _Index(dict[type, _Members]):
    """Has members for any type that is asked for, and takes none of esper's own sets."""

    def __init__(self, context: EsperContext) -> None:
        self._context = context

    def __missing__(self, kind: type) -> _Members:
        return self.setdefault(kind, _Members(self._context, kind))

    def __setitem__(self, kind: type, members: object) -> None:
        self.__missing__(kind)

    def get(self, kind: type, default: object = None) -> _Members:
        return self[kind]


class _NoProcessors(list[esper.Processor]):
    def append(self, processor: esper.Processor) -> NoReturn:
        raise RuntimeError(
            f"esper.add_processor would never run {type(processor).__name__} in a World; "
            "use scene.add_system(processor, clock=Clock.SIM)"
        )
