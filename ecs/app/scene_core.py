"""The parts of a scene that frames, snapshots and tools work on."""

from __future__ import annotations

import operator
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from ecs.app.setup import SceneSetup
from ecs.app.system import FunctionSystem
from ecs.input.step_input import StepInput
from ecs.schedule.commands import Commands
from ecs.schedule.entry import Entry
from ecs.schedule.events import Events
from ecs.schedule.randomness import RandomStreams
from ecs.schedule.schedule import Schedule
from ecs.sound.audio import StepLoops
from ecs.time import SceneTime, TimeSystem
from ecs.time.effect_index import EffectCarrier
from ecs.time.timed_input import TimedInput
from ecs.world import World

if TYPE_CHECKING:
    from ecs.app.app import App
    from ecs.app.console_command import ConsoleCommand
    from ecs.app.tick import Tick


class SceneCore:
    """`scene.core`, which is for the engine's packages and not for games."""

    def __init__(self, world: World, time: SceneTime) -> None:
        self.time_system = TimeSystem(time)
        self.events = world.add_resource(Events())
        self.commands = world.add_resource(Commands())
        self.schedule = Schedule(world, self.events)
        self.handlers: dict[type, Callable[[Tick, Any], object]] = {}
        self.console_commands: dict[str, ConsoleCommand] = {}
        self.on_leave: list[Callable[[], object]] = []
        self.step_input = StepInput()
        self.timed_input = TimedInput(world)
        self.step_loops: StepLoops = {}
        self.setup = SceneSetup()
        self.every_frame: tuple[type, ...] = ()  # esper's processors that hold no simulation state
        self.app: weakref.ref[App] | None = None  # while the scene is on its stack
        self._world = world
        world.core.context.unlisted = EffectCarrier

    def enter(self, app: App) -> None:
        self.app = weakref.ref(app)
        self.seed(app.seed)
        self.step_input = StepInput()
        self.timed_input.enter()
        self.step_loops.clear()
        self.time_system.enter(app.step)

    def add_system(self, entry: Entry) -> None:
        self.schedule.add(entry)
        if not isinstance(entry.processor, FunctionSystem):
            self._world.core.context.take_handlers_of(entry.processor)

    def processors_of(self, kind: type) -> list[Any]:
        """Those of exactly this class: esper's, and then the scene's systems."""
        systems = (entry.processor for entry in self.schedule.entries.values())
        processors = *self._world.core.context.processors, *systems
        return [each for each in processors if type(each) is kind]

    def seed(self, seed: int) -> None:
        if self._world.try_resource(RandomStreams) is None:
            self._world.add_resource(RandomStreams(operator.index(seed)))

    def stream(self, name: str, *, cosmetic: bool) -> np.random.Generator:
        streams = self._world.try_resource(RandomStreams)
        if streams is None:
            raise RuntimeError("this scene has no seed yet; use Scene(seed=...), or push it first")
        return streams.stream(name, cosmetic=cosmetic)
