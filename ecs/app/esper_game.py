"""Runs a game that was written for esper, from its own loop."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

import esper

from ecs._util.checks import check_type, non_negative, positive
from ecs._util.clock import Clock
from ecs._util.sharing import shared
from ecs.app.app import App
from ecs.app.processor import Call, call_for
from ecs.app.scene import Scene
from ecs.app.system import System
from ecs.app.tick import Tick
from ecs.schedule import Phase
from ecs.schedule.entry import Processor
from ecs.time import SceneTime


@shared
class EsperGame:
    """Takes the place of `esper.process`, and runs the processors on the engine's time.

    They run once for each `step`, and so stop in a hit-stop. Those whose classes are in
    `every_frame` run once a frame in real time, as drawing must. With `milliseconds`, `dt` is in
    those, for `frame` and for the processors. Each esper context gets a scene on first use.

    Example:
        ```python
        import esper

        from ecs import EsperGame


        class Count(esper.Processor):
            runs = 0

            def process(self) -> None:
                self.runs += 1


        class Draw(Count):
            pass


        esper.switch_world("arena")
        esper.add_processor(count := Count())
        esper.add_processor(draw := Draw())

        game = EsperGame(every_frame=[Draw])
        game.frame()
        game.time.freeze_for(0.1)
        game.frame()
        assert (count.runs, draw.runs) == (1, 2)
        game.scene.world.close()
        ```
    """

    def __init__(
        self, *, every_frame: Iterable[type] = (), step: float = 1 / 60, milliseconds: bool = False
    ) -> None:
        self._every_frame = (every_frame,) if isinstance(every_frame, type) else (*every_frame,)
        for kind in self._every_frame:
            check_type(kind)
        self._step = positive("step", step)
        self._per_second = 1000 if milliseconds else 1
        self._runs: dict[str, _ContextRun] = {}

    @property
    def app(self) -> App:
        """The app that runs the scene of esper's current context."""
        return self._current().app

    @property
    def scene(self) -> Scene:
        """The scene of esper's current context, to add systems to, rewind or save."""
        return self._current().scene

    @property
    def time(self) -> SceneTime:
        """That scene's time, for hit-stop, slow motion and pause."""
        return self.scene.time

    def frame(self, dt: float | None = None, **arguments: Any) -> None:
        """Run one frame that took `dt`, or else one `step`.

        A processor gets those of the `arguments` that it names. A list of `events` waits for the
        next step, so that a processor sees each event once, however many steps a frame has.
        """
        run = self._current()
        seconds = self._step if dt is None else non_negative("dt", dt) / self._per_second
        if not run.scene.time.steps:  # drawing may count on the others having run
            seconds = max(seconds, self._step)
        run.offer(arguments)
        try:
            run.app.frame(seconds)
        finally:
            if run.switches:
                esper.switch_world(run.switches[-1])
                run.switches.clear()

    def _current(self) -> "_ContextRun":
        name = esper.current_world
        self._runs = {name: run for name, run in self._runs.items() if run.context.is_adopted}
        if name not in self._runs:
            self._runs[name] = _ContextRun(name, self._every_frame, self._step, self._per_second)
        return self._runs[name]


class _ContextRun:
    """One context's scene. It has an app to itself, so its effects wait while another runs."""

    def __init__(
        self, name: str, every_frame: tuple[type, ...], step: float, per_second: int
    ) -> None:
        self.app, self.scene = App(step), Scene()
        self.scene.world.adopt(name)
        self.context = self.scene.world.core.context
        self.switches: list[str] = []
        self.scene.core.schedule.switches = self.switches
        self.scene.core.every_frame = every_frame
        self._per_second = per_second
        self._arguments: dict[str, Any] = {}
        self._unseen_events: list[object] = []
        self._calls: dict[tuple[object, ...], Call] = {}
        self._leading: list[Processor] = []
        self.scene.add_systems(EsperInput(self), EsperProcess(self), EsperDrawing(self))
        self.app.push(self.scene)

    def offer(self, arguments: dict[str, Any]) -> None:
        if "events" in arguments:
            arguments["events"] = list(arguments["events"])
            self._unseen_events += arguments["events"]
        self._arguments = arguments

    def before_steps(self, dt: float) -> None:
        self._leading = list(takewhile(self._is_every_frame, self.context.processors))
        for processor in self._leading:
            self._call(processor, dt, self._arguments)

    def step(self, dt: float) -> None:
        if self.switches:  # the game has moved on to another context
            return
        arguments = self._arguments
        if "events" in arguments:
            arguments, self._unseen_events = arguments | {"events": self._unseen_events}, []
        for processor in self.context.processors:
            if not self._is_every_frame(processor):
                self._call(processor, dt, arguments)

    def after_steps(self, dt: float) -> None:
        done, self._leading = set(map(id, self._leading)), []
        for processor in list(filter(self._is_every_frame, self.context.processors)):
            if id(processor) not in done:
                self._call(processor, dt, self._arguments)

    def _is_every_frame(self, processor: Processor) -> bool:
        return isinstance(processor, self.scene.core.every_frame)

    def _call(self, processor: Processor, dt: float, arguments: dict[str, Any]) -> None:
        key = getattr(processor.process, "__func__", processor.process), *arguments
        if key not in self._calls:
            self._calls[key] = call_for(processor, arguments)
        self._calls[key](processor, dt * self._per_second, arguments)


class _Part(System):
    def __init__(self, run: _ContextRun) -> None:
        self._run = run


class EsperInput(_Part):
    """The `every_frame` processors that come before all the others."""

    clock, phase, run_while_paused = Clock.RAW, Phase.INPUT, True

    def process(self, tick: Tick) -> None:
        self._run.before_steps(tick.dt)


class EsperProcess(_Part):
    """What `esper.process` would run, less the `every_frame` processors."""

    clock = Clock.SIM

    def process(self, tick: Tick) -> None:
        self._run.step(tick.dt)


class EsperDrawing(_Part):
    """The rest of the `every_frame` processors."""

    clock, phase, run_while_paused = Clock.RAW, Phase.RENDER, True

    def process(self, tick: Tick) -> None:
        self._run.after_steps(tick.dt)
