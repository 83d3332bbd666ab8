"""The one module that touches esper's private state.

esper has no hooks and takes no ids from outside. So a world's context is built here, from
containers that answer from the world's storage, and note which entities esper's functions changed.
"""

import itertools
import weakref
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

import esper
import numpy as np

from ecs.world.errors import closed, no_entity
from ecs.world.esper_handlers import Handlers, Registry, Unregister
from ecs.world.live_objects import Held, LiveObjects
from ecs.world.proxies import detach, is_free, is_plain, make_proxy, make_stale
from ecs.world.queries import Queries
from ecs.world.row_mover import RowMover
from ecs.world.storage import Storage

_DEFAULT_CONTEXT = "default"
_DISCARDS_BETWEEN_PRUNES = 256
_serials = itertools.count(1)
_last_entered = _DEFAULT_CONTEXT
_adopters: dict[str, object] = {}  # esper keeps a named context for good, and so these worlds


class _Contexts(dict[str, Any]):
    """esper's map of contexts. It holds ours weakly, since a component may refer to its world."""

    def __setitem__(self, name: str, state: tuple[Any, ...]) -> None:
        if type(state[0]) is _IdCounter:
            state[0].context.state = state
            dict.__setitem__(self, name, weakref.ref(state[0].context))
        else:
            dict.__setitem__(self, name, state)

    def __getitem__(self, name: str) -> Any:
        held = dict.__getitem__(self, name)
        return held().state if isinstance(held, weakref.ref) else held  # type: ignore[union-attr]

    def __delitem__(self, name: str) -> None:
        """This is `delete_world`."""
        counter = self[name][0]
        super().__delitem__(name)
        if type(counter) is _IdCounter:
            counter.context.start_afresh()
        _adopters.pop(name, None)


esper._context_map = _Contexts(esper._context_map)
esper._make_callback = lambda name: Unregister(esper.event_registry, name)


class EsperContext:
    """One world's esper context, and what esper's functions changed since the last sync."""

    state: tuple[Any, ...]
    sync: Callable[[], None]
    add_now: weakref.WeakMethod[Callable[[int, type, object], None]]

    def __init__(self, storage: Storage, mover: RowMover, queries: Queries) -> None:
        self._name = [""]  # in a list that the finalizer shares
        self.is_adopted = False
        self.unlisted: type = type(None)  # marks the engine's own entities
        self.storage = storage
        self.mover = mover
        self.queries = queries
        # What esper did since the last sync. The dicts are sets that keep the order of changes.
        self.touched: dict[Members | None, None] = {}  # None stands for the next two
        self.created: dict[int, None] = {}  # these have no rows yet
        self.deleting: dict[int, None] = {}
        self.plain_kinds: set[type] = set()  # those met so far whose objects need no care
        self.queried: dict[type, list[int]] = {}  # who had each type when esper last asked
        self.listings: dict[Hashable, list[Any]] = {}  # as `Table.listings`, for all tables
        self.entities = _Entities(self)
        self.pending_deletes = _PendingDeletes(self)
        self.id_counter = _IdCounter(self)
        self._caches: tuple[dict[Any, Any], dict[Any, Any]] = {}, {}
        self._index = _Index(self)
        self.by_type = _ProcessorsByType()
        self._register(f"ecs.World#{next(_serials)}", [], {})

    def _register(self, name: str, processors: list[Any], times: dict[str, int]) -> None:
        self.name = self._name[0] = name
        self.processors = processors
        self.handlers = Handlers(self.touched, self.storage, self._free_dead)
        database = self.id_counter, self._index, self.entities, self.pending_deletes, *self._caches
        state: Any = (*database, processors, self.by_type, False, times, self.handlers)
        esper._context_map[name] = state

    def adopt(self, name: str, owner: object) -> None:
        """Take the place of a plain context, and all that is in it. The world must be empty."""
        previous, former = esper.current_world, self.name
        if isinstance(esper._context_map.get(name), weakref.ref):
            raise ValueError(
                f"esper's context {name!r} already belongs to a world; close that first"
            )
        esper.switch_world(name)
        entities, dead, handlers = esper._entities, esper._dead_entities, esper.event_registry
        self.mover.refill([(np.fromiter(entities, np.int64), {})], next(esper._entity_count))
        processors, own_handlers = esper._processors, self.handlers
        for processor in self.processors:
            esper.add_processor(processor, processor.priority)
        self.by_type.update(esper._processors_dict)
        self._register(name, processors, esper.process_times)
        self.handlers.take_from(handlers)
        self.handlers.take_from(own_handlers)
        esper._current_world = None  # type: ignore[assignment]  # or it would be stored again
        esper.switch_world(name)
        esper._context_map.pop(former)
        self.is_adopted, _adopters[name] = True, owner
        for entity, held in entities.items():
            for kind, component in held.items():
                esper.add_component(entity, component, kind)
        for entity in dead:
            esper.delete_entity(entity)
        self.leave(name if previous == former else previous)

    def start_afresh(self) -> None:
        """The world outlives `delete_world`, as empty as esper says it is, under a new name."""
        self.is_adopted = False
        self.entities.delete_all()
        self.by_type.clear()
        self._register(f"ecs.World#{next(_serials)}", [], {})

    def set_processors(self, processors: list[Any]) -> None:
        self.processors[:] = processors
        self.by_type.clear()
        self.by_type.update((type(each), each) for each in processors)

    def take_handlers_of(self, processor: object) -> None:
        """A processor is often made, and sets its handlers, before its world is the current one."""
        registries: list[Registry] = [esper.event_registry]
        registries += (esper._context_map[name][-1] for name in list(esper._context_map))
        for registry in registries:
            if registry and registry is not self.handlers:
                self.handlers.take_from(registry, processor)

    def enter(self) -> None:
        """Make this context esper's current one."""
        global _last_entered
        if esper.current_world != (_last_entered := self.name):
            if self.name not in esper._context_map:
                raise closed()  # switch_world would quietly make an empty context
            esper.switch_world(self.name)

    @staticmethod
    def was_switched_to() -> bool:
        """Whether the current context was chosen by `switch_world`, and not by `activate`."""
        return esper.current_world != _last_entered

    @staticmethod
    def leave(previous: str) -> None:
        if esper.current_world != previous:
            esper.switch_world(previous if previous in esper._context_map else _DEFAULT_CONTEXT)

    def close_with(self, owner: object) -> "weakref.finalize[Any, object]":
        """It closes when `owner` is freed, or when the result is called."""
        finalizer = weakref.finalize(owner, self._close, self._name, weakref.ref(self))
        finalizer.atexit = False
        return finalizer

    @staticmethod
    def _close(names: list[str], reference: "weakref.ref[EsperContext]") -> None:
        [name] = names
        esper._context_map.pop(name, None)
        _adopters.pop(name, None)
        if esper.current_world == name:
            esper._current_world = None  # type: ignore[assignment]  # or it would be stored again
            esper.switch_world(_DEFAULT_CONTEXT)
        if context := reference():  # or else the garbage collector is freeing it
            dict.clear(context.entities)
            context.handlers.clear()
            context.is_adopted = False
            context.drop_caches()
            # The containers point back here; without them the tables are freed with the world.
            del context.entities, context.id_counter, context.state, context.handlers
            del context._index, context.sync, context.pending_deletes

    def forget(self, ids: Iterable[int]) -> None:
        """Drop the objects of entities that the world has despawned."""
        pop = self.entities.pop
        for entity in ids:
            pop(entity, None)
        if self.pending_deletes:
            self.pending_deletes.difference_update(ids)
        if self.queried:
            self.drop_caches()

    def touch(self, members: "Members | None" = None) -> None:
        """Note that esper is about to change something, so that the world's next call syncs."""
        self.touched[members] = None
        while self.listings:
            self.listings.popitem()[1].clear()

    def clear_dead_entities(self) -> None:
        """As esper's function, whichever context is current."""
        self.entities.delete(list(self.pending_deletes))
        self.sync()

    def _free_dead(self) -> None:
        """Tables hold what esper has let go, whose methods must stop hearing events."""
        self.sync()
        self.queries.flush_unless_borrowed()

    def place_created(self) -> None:
        """Give esper's new entities rows, with no components yet."""
        if self.created:
            self.mover.place(np.fromiter(self.created, np.int64, len(self.created)), {})
            self.created.clear()

    def drop_caches(self) -> None:
        """Any structural change invalidates esper's cached queries, if anything was `queried`."""
        self._caches[0].clear()
        self._caches[1].clear()
        self.queried.clear()


class _IdCounter(Iterator[int]):
    """Replaces esper's id counter."""

    def __init__(self, context: EsperContext) -> None:
        self.context = context

    def __next__(self) -> int:
        context = self.context
        if not context.created:
            context.touch()
        entity = context.mover.issue()
        context.created[entity] = None
        return entity


class _Entities(LiveObjects):
    def __init__(self, context: EsperContext) -> None:
        super().__init__(context.storage)
        self._context = context
        self._discards = 0

    def __delitem__(self, entity: int) -> None:
        context, held = self._context, self.pop(entity)
        if not context.plain_kinds.issuperset(held):
            for component in held.values():
                make_stale(component, int(entity), context.storage)
        if context.pending_deletes:
            context.pending_deletes.discard(entity)
        if entity in context.created:
            self._discard(int(entity))
            return
        if not context.deleting:
            context.touch()
        context.deleting[entity] = None
        self.deleted.add(entity)

    def __iter__(self) -> Iterator[int]:
        """This is `get_entities`. A game that was written for esper expects only its own."""
        context = self._context
        if not (context.is_adopted and context.unlisted in self._storage.kinds):
            return super().__iter__()
        return (e for e in super().__iter__() if not self._storage.has_one(e, context.unlisted))

    def clear(self) -> None:
        """This is `clear_database`, which has just replaced the counter."""
        context = self._context
        esper._entity_count = context.id_counter  # type: ignore[assignment]
        self.delete_all()
        if context.is_adopted:  # a game written for esper may count on getting the same ids again
            context.sync()
            context.queries.flush()
            self._storage.entity_index.next_id = 1

    def delete_all(self) -> None:
        self.delete(list(super().__iter__()))

    def delete(self, ids: list[int]) -> None:
        self.make_for(ids)
        for entity in ids:
            del self[entity]
        self._context.drop_caches()

    def _discard(self, entity: int) -> None:
        """Keep nothing of an entity that the world has not seen, since it may never sync."""
        context, entity_index = self._context, self._storage.entity_index
        del context.created[entity]
        context.deleting.pop(entity, None)
        entity_index.release(entity & entity_index.mask)
        self._discards += 1
        if self._discards > _DISCARDS_BETWEEN_PRUNES + entity_index.count:
            self._discards = 0
            for members in context.touched:
                if members is not None:
                    members.prune()


class _PendingDeletes(set[int]):
    def __init__(self, context: EsperContext) -> None:
        self._context = context

    def add(self, entity: int) -> None:
        # An id that is already gone would make every later flush raise.
        if entity in self._context.entities:
            super().add(int(entity))

    def __iter__(self) -> Iterator[int]:
        # clear_dead_entities deletes as it iterates, and each deletion leaves this set.
        return iter(sorted(super().__iter__()))


class Members:
    """Replaces esper's set of the entities with one type. esper calls it before each change."""

    # Or esper would drop it from the index. It asks at each removal, so no Python code answers.
    __bool__ = True.__bool__

    def __init__(self, context: EsperContext, kind: type) -> None:
        self.kind = kind
        self._context = context
        # The ids that esper gave since the last sync, valid or not. Its queries read them.
        self._unread: dict[int, None] = {}
        self._read: dict[int, None] = {}
        self.add: Callable[[int], object] = self._add
        self.discard: Callable[[int], object] = self._discard
        if is_plain(kind):
            context.plain_kinds.add(kind)

    def take_changed(self) -> list[int]:
        """The living entities whose component may have changed since the last call."""
        changed = self._read | self._unread if self._read else self._unread
        self._read, self._unread = {}, {}
        self.add, self.discard = self._add, self._discard
        made = self._context.entities.keys()
        return [entity for entity in changed if entity in made]

    def prune(self) -> None:
        """Forget the entities that are gone."""
        self._read_changes()
        made = self._context.entities.keys()
        self._read = {entity: None for entity in self._read if entity in made}

    def __iter__(self) -> Iterator[int]:
        """Oldest first, so that no result depends on earlier queries."""
        context, kind = self._context, self.kind
        self._read_changes()
        if kind not in context.queried:
            ids = context.queries.oldest_first(kind) if kind in context.storage.kinds else []
            if self._read or context.entities.deleted:  # the storage lacks these changes
                ids = self._updated(ids, self._read.keys() | context.entities.deleted)
            context.queried[kind] = ids
        context.entities.make_for(context.queried[kind])
        return iter(context.queried[kind])

    def __len__(self) -> int:
        """An estimate is enough: esper uses it only to start a query from the rarest type."""
        context, kind = self._context, self.kind
        if kind in context.queried:
            return len(context.queried[kind]) + len(self._unread)
        stored = sum(table.members for table in context.storage.tables if kind in table.signature)
        return stored + len(self._read) + len(self._unread)

    def _add(self, entity: int) -> None:
        context = self._context
        if entity not in context.entities:
            raise no_entity(entity)
        self._note(entity := int(entity))
        if context.storage.borrowed and context.storage.has_cells(entity, self.kind):
            context.entities[entity] = _AddInterceptor(context, entity)

    def _discard(self, entity: int) -> None:
        if self.kind in self._context.entities.get(entity, ()):
            self._note(int(entity))

    def _note(self, entity: int) -> None:
        context = self._context
        if not self._unread:
            context.touch(self)
        self._unread[entity] = None
        if self.kind not in context.plain_kinds:
            detach(context.entities[entity].get(self.kind), entity, context.storage)
            return
        # Until the sync there is nothing to do but note each id, which the dict can do itself.
        self.discard = self._unread.setdefault
        if not context.storage.borrowed:
            self.add = self._unread.setdefault

    def _read_changes(self) -> None:
        queried = self._context.queried
        if self._unread and self.kind in queried:
            queried[self.kind] = self._updated(queried[self.kind], self._unread)
        self._read |= self._unread
        self._unread.clear()

    def _updated(self, ids: list[int], changed: Iterable[int]) -> list[int]:
        made, kind, holders = self._context.entities.made, self.kind, set(ids)
        holders.difference_update(changed)
        holders.update([int(entity) for entity in changed if kind in made(entity, ())])
        return sorted(holders)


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


class _Index(dict[type, Members]):
    """Replaces esper's index by type. It creates `Members` on demand, and ignores esper's sets."""

    def __init__(self, context: EsperContext) -> None:
        self._context = context

    def __missing__(self, kind: type) -> Members:
        return self.setdefault(kind, Members(self._context, kind))

    def __setitem__(self, kind: type, members: object) -> None:
        self.__missing__(kind)

    def clear(self) -> None:
        """They hold the changes that the next sync needs."""

    def get(self, kind: type, default: object = None) -> Members:
        return self[kind]

    def keys(self) -> Any:
        """Games look here for the subclasses of a component, some of which a load has brought."""
        for kind in self._context.storage.kinds:
            self.get(kind)
        return super().keys()

    def __iter__(self) -> Iterator[type]:
        yield from self.keys()


class _ProcessorsByType(dict[type, Any]):
    """Lets `get_processor` and `remove_processor` reach a scene's systems too."""

    schedule: Callable[[], Any] = staticmethod(lambda: None)  # a weak reference, in a scene

    def get(self, kind: type, default: object = None) -> Any:
        if kind in self or not (schedule := self.schedule()):
            return super().get(kind)
        return schedule.last_of_type(kind)

    def pop(self, kind: type, default: object = None) -> Any:
        if kind not in self and (system := self.get(kind)) is not None:
            self.schedule().remove(system)
        return super().pop(kind, None)
