"""A scene's systems, and the running of one phase of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from time import perf_counter

import esper

from ecs.events import Events
from ecs.schedule.entry import Entry, Options, name_of
from ecs.schedule.order import in_order
from ecs.schedule.system import Phase, Target, check_target
from ecs.schedule.tick import Moment, Tick
from ecs.sound.audio import StepLoops
from ecs.world import World


class Schedule:
    def __init__(self, world: World, events: Events) -> None:
        self.entries: dict[str, Entry] = {}
        self.seconds: defaultdict[str, float] | None = None
        self._world, self._queries, self._storage = world, world._queries, world._storage
        self._context_name = world._context.name
        self._events = events
        self.step_loops: StepLoops = {}
        self._phases: dict[Phase, list[Entry]] | None = None

    def add(self, processor: esper.Processor, options: Options) -> None:
        name = name_of(processor)
        if any(entry.processor is processor for entry in self.entries.values()):
            raise ValueError(f"{name} is already in this scene")
        # Names key event cursors, so namesakes are numbered.
        numbered = (f"{name}#{number}" for number in range(2, len(self.entries) + 2))
        name = next(free for free in (name, *numbered) if free not in self.entries)
        self.entries[name] = Entry.of(processor, name, options)
        self._phases = None

    def remove(self, target: Target) -> None:
        check_target(target)
        for entry in [entry for entry in self.entries.values() if entry.answers_to(target)]:
            del self.entries[entry.name]
            self._events.forget(entry.name)
        self._phases = None

    def phases(self) -> dict[Phase, list[Entry]]:
        if self._phases is None:
            ordered = in_order(self.entries.values())
            self._phases = {phase: [e for e in ordered if e.phase is phase] for phase in Phase}
        return self._phases

    def run(self, entries: Iterable[Entry], moment: Moment) -> None:
        """Give each system its turn, unless an earlier one has removed it."""
        events, current, seconds = self._events, self.entries, self.seconds
        for entry in entries:
            name = entry.name
            if current.get(name) is not entry:
                continue
            sent = events.sent
            started = 0.0 if seconds is None else perf_counter()
            function = entry.run if entry.run_if is None else partial(self._run_if_due, entry)
            self.call(function, Tick(moment, entry.clock, name), entry)
            if current.get(name) is entry:
                events.turns[name] = sent
            else:  # it removed itself, and may have read since
                events.forget(name)
            if seconds is not None:
                seconds[name] += perf_counter() - started

    def call(self, function: Callable[[Tick], object], tick: Tick, subject: object) -> None:
        """Run one system or command. Its batches end with it, and its changes then settle."""
        world, queries, storage = self._world, self._queries, self._storage
        if esper.current_world != self._context_name:  # the last may have activated another world
            world._context.enter()
        if storage.lent or storage.backlog:
            queries.settle()
        queries.in_system = True
        try:
            function(tick)
            if world._touched:
                world._sync()
        except Exception as error:
            error.add_note(f"in {subject}")
            raise
        finally:
            queries.in_system = storage.lent = False
            if queries.leased or storage.backlog:
                queries.settle()

    def _run_if_due(self, entry: Entry, tick: Tick) -> None:
        if entry.run_if is None or tick._meets(entry.run_if):
            entry.run(tick)
        else:
            self._events.skip(entry.name)
