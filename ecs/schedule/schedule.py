"""A scene's systems, and the running of one phase of them."""

import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from time import perf_counter
from typing import Any

import esper

from ecs._util.clock import Clock
from ecs.schedule.entry import Entry, Processor, Target, check_target
from ecs.schedule.events import Events
from ecs.schedule.order import in_order
from ecs.schedule.phase import Phase
from ecs.world import World


class Schedule:
    def __init__(self, world: World, events: Events) -> None:
        self.entries: dict[str, Entry] = {}
        self.seconds: defaultdict[str, float] | None = None
        self._world = world.core
        self._queries, self._storage = world.core.queries, world.core.storage
        self._context = world.core.context
        self._context.by_type.schedule = weakref.ref(self)
        self.pending_deletes = self._context.pending_deletes
        self.switches: list[str] | None = None
        """The contexts that systems have left esper in, if the scene's host follows them."""
        self._events = events
        self._phases: dict[Phase, list[Entry]] | None = None

    def add(self, entry: Entry) -> None:
        name = entry.name
        if any(other.processor is entry.processor for other in self.entries.values()):
            raise ValueError(f"{name} is already in this scene")
        # Names key event cursors, so namesakes are numbered.
        numbered = (f"{name}#{number}" for number in range(2, len(self.entries) + 2))
        name = next(free for free in (name, *numbered) if free not in self.entries)
        self.entries[name] = replace(entry, name=name)
        self._phases = None

    def remove(self, target: Target) -> None:
        check_target(target)
        for entry in [entry for entry in self.entries.values() if entry.answers_to(target)]:
            del self.entries[entry.name]
            self._events.forget(entry.name)
        self._phases = None

    def set_entries(self, entries: Iterable[Entry]) -> None:
        """Have these in place of all. One that has an old one's name reads on where that was."""
        named = {entry.name: entry for entry in entries}
        for name in self.entries.keys() - named.keys():
            self._events.forget(name)
        self.entries.clear()  # in place, since a phase may be running
        self.entries.update(named)
        self._phases = None

    def last_of_type(self, kind: type) -> Processor | None:
        """What `esper.get_processor` answers."""
        processors = (entry.processor for entry in reversed(self.entries.values()))
        return next((each for each in processors if type(each) is kind), None)

    def phases(self) -> dict[Phase, list[Entry]]:
        if self._phases is None:
            ordered = in_order(self.entries.values())
            self._phases = {phase: [e for e in ordered if e.phase is phase] for phase in Phase}
        return self._phases

    def run(self, entries: Iterable[Entry], make_tick: Callable[[Clock, str], object]) -> None:
        """Give each system its turn, unless an earlier one has removed it.

        A turn is a `call`, written out because most systems have less to do than a call costs.
        """
        events, current, seconds = self._events, self.entries, self.seconds
        world, queries, storage = self._world, self._queries, self._storage
        touched, context = world.touched, self._context
        if esper.current_world != context.name:
            context.enter()
        if storage.borrowed or storage.backlog:
            queries.flush()
        for entry in entries:
            name = entry.name
            if current.get(name) is not entry:
                continue
            sent = events.sent
            started = 0.0 if seconds is None else perf_counter()
            tick = make_tick(entry.clock, name)
            queries.in_system = True
            try:
                if entry.run_if is None or self._is_due(name, entry.run_if, tick):
                    entry.run(tick)
                if esper.current_world != context.name:
                    self._return_to_context()
                if touched:
                    world.sync()
            except Exception as error:
                error.add_note(f"in {entry}")
                raise
            finally:
                queries.in_system = storage.borrowed = False
                if queries.leased or storage.backlog:
                    queries.flush()
            if current.get(name) is entry:
                events.turns[name] = sent
            else:  # it removed itself, and may have read since
                events.forget(name)
            if seconds is not None:
                seconds[name] += perf_counter() - started
        if self.pending_deletes and not context.is_adopted:
            self.clear_dead_entities()

    def clear_dead_entities(self) -> None:
        """Carry out esper's deferred deletes."""
        self._context.clear_dead_entities()
        self._queries.flush()

    def call(self, function: Callable[[Any], object], tick: object, subject: object) -> None:
        """Run one command. Its batches end with it, and its changes are then flushed."""
        world, queries = self._world, self._queries
        world.context.enter()
        queries.flush()
        queries.in_system = True
        try:
            function(tick)
            if esper.current_world != self._context.name:
                self._return_to_context()
            if self.pending_deletes and not self._context.is_adopted:
                self.clear_dead_entities()
            world.sync()
        except Exception as error:
            error.add_note(f"in {subject}")
            raise
        finally:
            queries.in_system = False
            queries.flush()

    def _return_to_context(self) -> None:
        """A system has left esper in another. After `activate` that is to be expected."""
        name, is_switch = esper.current_world, self._context.was_switched_to()
        self._context.enter()
        if not is_switch:
            return
        if self.switches is None:
            raise RuntimeError(
                f"esper.switch_world({name!r}) would be undone, since a scene runs in its own "
                "world; switch back before returning, change scenes, or use an EsperGame"
            )
        self.switches.append(name)

    def _is_due(self, name: str, run_if: Callable[[Any], bool], tick: object) -> bool:
        self._events.peeking = True  # what a `run_if` looks at is still there for the system
        try:
            is_due = run_if(tick)
        finally:
            self._events.peeking = False
        if not is_due:
            self._events.skip(name)
        return is_due
