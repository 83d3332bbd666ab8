"""A scene: one world, its time and its systems."""

import logging
import operator
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, Concatenate, TypeVar, Unpack

import esper
import numpy as np

from ecs.checks import check_type
from ecs.commands import Commands
from ecs.console.command import BUILT_IN, ConsoleCommand
from ecs.draw import Camera
from ecs.events import Events
from ecs.input import StepInput
from ecs.installed import Installed
from ecs.randomness import RandomStreams
from ecs.rewind import Rewind
from ecs.schedule import SystemInfo, Tick
from ecs.schedule.entry import Options
from ecs.schedule.schedule import Schedule
from ecs.schedule.system import Target, check_runs_when_called
from ecs.snapshots import Snapshot
from ecs.snapshots.state import capture, restore
from ecs.time import SceneTime, TimeSystem
from ecs.witness import Witness
from ecs.world import World

logger = logging.getLogger(__name__)

Command = TypeVar("Command")


class Scene:
    """Push one onto an `App` to run it. With no `seed` of its own, it takes the app's."""

    def __init__(self, seed: int | None = None) -> None:
        self.world = World()
        self.time = SceneTime(self.world)
        self.rewind = Rewind(self)
        self.camera = Camera()
        self._time_system = TimeSystem(self.time)
        self._events = self.world.add_resource(Events())
        self._commands = self.world.add_resource(Commands())
        self._handlers: dict[type, Callable[[Tick, Any], object]] = {}
        self._console_commands: dict[str, ConsoleCommand] = {}
        self._schedule = Schedule(self.world, self._events)
        self._step_input = StepInput()
        self._installed = Installed()
        self._on_leave: list[Callable[[], object]] = []
        self._witness: Witness | None = None
        if seed is not None:
            self._seed(seed)

    def add_system(self, system: esper.Processor, **options: Unpack[Options]) -> None:
        """Add a system, or a plain esper processor with a `clock=`.

        It takes any argument of `@system`; a `stage`, a group that others can run before or
        after; and the `mod` to name in errors.
        """
        self._schedule.add(system, options)

    def add_systems(self, *systems: esper.Processor, **options: Unpack[Options]) -> None:
        """`add_system` for each in turn, with the same options."""
        for system in systems:
            self.add_system(system, **options)

    def remove_system(self, system: Target) -> None:
        """Remove a system, given as itself, its class or its name; or a whole stage."""
        self._schedule.remove(system)

    @property
    def systems(self) -> list[str]:
        """The names of the systems in the order they run. Raises if there is no such order."""
        return [each.name for each in self.schedule]

    @property
    def schedule(self) -> list[SystemInfo]:
        """The same as `systems`, each with its clock, phase, stage and mod."""
        return [
            SystemInfo(entry.name, entry.clock, entry.phase, entry.stage, entry.mod)
            for phase in self._schedule.phases().values()
            for entry in phase
        ]

    def profile(self) -> Mapping[str, float]:
        """Time systems from now on. The mapping keeps a running total of seconds by name."""
        self._schedule.seconds = defaultdict(float)
        return self._schedule.seconds

    def send(self, event: object) -> None:
        """Queue an event for every system that reads its type."""
        self._events.send(event)

    def on_command(self, kind: type[Command], handler: Callable[[Tick, Command], object]) -> None:
        """Say how commands of one type are applied. The handler's `tick.dt` is 0."""
        check_type(kind)
        check_runs_when_called(handler)
        if kind in self._handlers:
            raise ValueError(f"{kind.__name__} already has a handler")
        self._handlers[kind] = handler

    def command(self, command: object) -> None:
        """Queue a decision. It is applied before the next step, even in a freeze, and logged."""
        if type(command) not in self._handlers:
            raise TypeError(f"{type(command).__name__} has no handler; call scene.on_command")
        self._commands.waiting.append(command)

    @property
    def command_log(self) -> list[tuple[int, object]]:
        """Every command applied so far, with the number of steps that had run before it."""
        return list(self._commands.log)

    def on_console(self, name: str, function: Callable[Concatenate[Tick, ...], object]) -> None:
        """Add a console command, which can be typed while this scene is on the stack.

        `function` takes a tick, whose `dt` is 0, and then the typed words, each read as its
        annotation says: `str`, `int`, `float`, `bool`, an `Enum`, a `Literal` or a union of those.
        Its docstring is its help, and what it returns is printed. To refuse, raise `ValueError`.

        It runs at once, between frames. What it queues with `tick.scene.command` goes into a
        replay; any other change of simulation state ends the recording.
        """
        command = ConsoleCommand(name, function)
        if name in BUILT_IN:
            raise ValueError(f"{name!r} is one of the console's own commands")
        if name in self._console_commands:  # two mods may well choose one word
            logger.warning("the console command %r is added twice, and the later one wins", name)
        self._console_commands[name] = command

    def random(self, name: str) -> np.random.Generator:
        """A seeded simulation stream, for setting a scene up. Systems use `tick.random`."""
        return self._stream(name, cosmetic=False)

    def on_leave(self, function: Callable[[], object]) -> None:
        """Call `function()` as the scene is popped, while its effects are still there to save."""
        check_runs_when_called(function)
        self._on_leave.append(function)

    def snapshot(self) -> Snapshot:
        """A copy of all simulation state. Raises `CaptureError` for any that is not plain data."""
        self.rewind.finish()
        return Snapshot(capture(self))

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot, of this scene or of one with the same systems. No hook runs."""
        if not isinstance(snapshot, Snapshot):
            raise TypeError(f"expected a Snapshot, not {snapshot!r}")
        self.rewind.finish()
        restore(self, snapshot._state)
        self.rewind.clear()

    def _seed(self, seed: int) -> None:
        if self.world.try_resource(RandomStreams) is None:
            self.world.add_resource(RandomStreams(operator.index(seed)))

    def _stream(self, name: str, *, cosmetic: bool) -> np.random.Generator:
        streams = self.world.try_resource(RandomStreams)
        if streams is None:
            raise RuntimeError("this scene has no seed yet; use Scene(seed=...), or push it first")
        return streams.stream(name, cosmetic=cosmetic)
