"""The one module that touches esper's private state.

esper has no hooks and takes no ids from outside. So a world's context is built here, from
containers that answer from the world's storage, and note which entity esper's functions touched.
"""

import itertools
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NoReturn

import esper

from ecs.world.errors import closed, no_entity
from ecs.world.live_objects import Held, LiveObjects
from ecs.world.proxies import detach, is_free, make_proxy, make_stale
from ecs.world.queries import Queries
from ecs.world.row_mover import RowMover
from ecs.world.storage import Storage

_DEFAULT_CONTEXT = "default"
_serials = itertools.count(1)


class _Contexts(dict[str, Any]):
    """esper's map of contexts. It holds ours weakly, since a component may refer to its world."""

    def __setitem__(self, name: str, state: tuple[Any, ...]) -> None:
        if isinstance(state[0], _IdCounter):
            state[0].context.state = state
            super().__setitem__(name, weakref.ref(state[0].context))
        else:
            super().__setitem__(name, state)

    def __getitem__(self, name: str) -> Any:
        held = super().__getitem__(name)
        return held().state if isinstance(held, weakref.ref) else held  # type: ignore[union-attr]


esper._context_map = _Contexts(esper._context_map)


class EsperContext:
    """One world's esper context, and what esper's functions changed since the last sync."""

    state: tuple[Any, ...]
    add_now: weakref.WeakMethod[Callable[[int, type, object], None]]

    def __init__(self, storage: Storage, mover: RowMover, queries: Queries) -> None:
        self.name = f"ecs.World#{next(_serials)}"
        self.storage = storage
        self.mover = mover
        self.queries = queries
        self.touched: dict[int, bool] = {}  # in order of change; true if esper created it
        self.gained: defaultdict[type, set[int]] = defaultdict(set)  # since the last sync
        self.stored: dict[type, list[int]] = {}  # who has each type, leaving out `gained`
        self.entities = _Entities(self)
        self.pending_deletes = _PendingDeletes(self)
        self.id_counter = _IdCounter(self)
        self._caches: tuple[dict[Any, Any], dict[Any, Any]] = {}, {}
        database = self.id_counter, _Index(self), self.entities, self.pending_deletes, *self._caches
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

    def close_with(self, owner: object) -> "weakref.finalize[Any, object]":
        """It closes when `owner` is freed, or when the result is called."""
        finalizer = weakref.finalize(owner, self._close, self.name, weakref.ref(self))
        finalizer.atexit = False
        return finalizer

    @staticmethod
    def _close(name: str, reference: "weakref.ref[EsperContext]") -> None:
        if esper.current_world == name:
            esper.switch_world(_DEFAULT_CONTEXT)
        esper._context_map.pop(name, None)
        if context := reference():  # or else the garbage collector is freeing it
            dict.clear(context.entities)
            context.drop_caches()
            # The containers point back here; without them the tables are freed with the world.
            del context.entities, context.pending_deletes, context.id_counter, context.state

    def forget(self, ids: Iterable[int]) -> None:
        """Drop the objects of entities that the world has despawned."""
        pop = self.entities.pop
        for entity in ids:
            pop(entity, None)
        if self.pending_deletes:
            self.pending_deletes.difference_update(ids)
        self.drop_caches()

    def touch(self, entity: int) -> None:
        """Note an entity that esper is about to change, with its objects as they are now."""
        self.entities.get(entity)
        self.touched.setdefault(int(entity), False)

    def drop_caches(self) -> None:
        """Any structural change invalidates esper's cached queries."""
        self._caches[0].clear()
        self._caches[1].clear()
        if self.stored:
            self.stored.clear()


class _IdCounter(Iterator[int]):
    """Replaces esper's id counter."""

    def __init__(self, context: EsperContext) -> None:
        self.context = context

    def __next__(self) -> int:
        entity = self.context.mover.spawn({})
        self.context.touched[entity] = True
        return entity


class _Entities(LiveObjects):
    def __init__(self, context: EsperContext) -> None:
        super().__init__(context.storage)
        self._context = context

    def __delitem__(self, entity: int) -> None:
        context, entity = self._context, int(entity)
        context.touch(entity)
        for component in self.pop(entity).values():
            make_stale(component, entity, context.storage)
        context.pending_deletes.discard(entity)
        if context.touched[entity]:  # esper created it, and the world may never sync
            del context.touched[entity]
            context.mover.despawn(entity)
            context.queries.limit_backlog()
        else:
            self.deleted.add(entity)

    def clear(self) -> None:
        self._context.gained.clear()
        for entity in list(self):
            del self[entity]
        # clear_database has just replaced the counter, but ids must never be reused.
        esper._entity_count = self._context.id_counter  # type: ignore[assignment]


class _PendingDeletes(set[int]):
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
    """Replaces esper's set of the entities with one type. esper calls it before each change."""

    def __init__(self, context: EsperContext, kind: type) -> None:
        self._context = context
        self._kind = kind

    def add(self, entity: int) -> None:
        context = self._context
        if entity not in context.entities:
            raise no_entity(entity)
        self._note(entity := int(entity))
        context.gained[self._kind].add(entity)
        if context.storage.borrowed and context.storage.has_cells(entity, self._kind):
            context.entities[entity] = _AddInterceptor(context, entity)

    def discard(self, entity: int) -> None:
        if self._kind in self._context.entities.get(entity, ()):
            self._note(entity)
            self._context.gained[self._kind].discard(entity)

    def __iter__(self) -> Iterator[int]:
        """Oldest first, so that no result depends on earlier queries."""
        context, kind = self._context, self._kind
        entities, touched, ids = context.entities, context.touched, context.stored.get(kind)
        if ids is None:
            ids = context.queries.oldest_first(kind) if kind in context.storage.kinds else []
        if touched:  # the storage does not have these changes yet
            kept = [e for e in ids if e not in touched or kind in entities.get(e, ())]
            context.stored[kind], ids = kept, sorted({*kept, *context.gained[kind]})
        entities.make_for(ids)
        return iter(ids)

    def __len__(self) -> int:
        """An estimate is enough: esper uses it only to start a query from the rarest type."""
        tables, gained = self._context.storage.tables, self._context.gained[self._kind]
        return len(gained) + sum(table.members for table in tables if self._kind in table.signature)

    def __bool__(self) -> bool:
        return True  # or esper would drop it from the index

    def _note(self, entity: int) -> None:
        self._context.touch(entity)
        leaving = self._context.entities[entity].get(self._kind)
        detach(leaving, entity, self._context.storage)


class _AddInterceptor(Held):
    """Replaces an entity's dict of objects, to catch the one that `add_component` sets next.

    A batch may hold that component's row. If the new values waited for the world's next call,
    they would overwrite whatever the batch writes meanwhile.
    """

    def __init__(self, context: EsperContext, entity: int) -> None:
        self._context, self._entity, self._held = context, entity, context.entities[entity]

    def __setitem__(self, kind: type, component: object) -> None:
        context, entity, held = self._context, self._entity, self._held
        context.entities[entity] = held
        if not (is_free(component, kind) and (add := context.add_now())):
            held[kind] = component
            return
        if kind in context.storage.signature(entity):
            held[kind] = make_proxy(kind, entity, context.storage)  # for the remove hooks
        else:
            held.pop(kind, None)
        add(entity, kind, component)


class _Index(dict[type, _Members]):
    """Replaces esper's index by type. It creates `_Members` on demand, and ignores esper's sets."""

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
