"""Runs a game that was written for esper, from its own loop."""

from collections.abc import Iterable
from itertools import takewhile
from typing import Any

import esper

from ecs._util.checks import check_type, non_negative, positive
from ecs._util.clock import Clock
from ecs._util.sharing import shared
from ecs.app.app import App
from ecs.app.process_arguments import ProcessArguments
from ecs.app.scene import Scene
from ecs.app.system import System
from ecs.app.tick import Tick
from ecs.schedule import Phase
from ecs.schedule.entry import Processor
from ecs.time import SceneTime

# A scene lasts as long as its context, so a game that restarts may make a new EsperGame.
_RUNS: dict[str, "_ContextRun"] = {}


@shared
class EsperGame:
    """Takes the place of `esper.process`, and runs the processors on the engine's time.

    They run once for each `step`, and so stop in a hit-stop. Those whose classes are in
    `every_frame` run once a frame in real time, as drawing must. Those in `variable_step`, which
    both move and draw, run once a frame in the game's time, so their `dt` is 0 in a hit-stop. With
    `milliseconds`, `dt` is in those, for `frame` and for the processors. Each esper context gets a
    scene on first use, which lasts as long as the context.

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
        self,
        *,
        every_frame: Iterable[type] = (),
        variable_step: Iterable[type] = (),
        step: float = 1 / 60,
        milliseconds: bool = False,
    ) -> None:
        self._every_frame, self._variable_step = _classes(every_frame), _classes(variable_step)
        for kind in {*self._every_frame} & {*self._variable_step}:
            raise ValueError(f"{kind.__name__} is in both every_frame and variable_step")
        self._step = positive("step", step)
        self._per_second = 1000 if milliseconds else 1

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

    def frame(self, *args: Any, **kwargs: Any) -> None:
        """Run one frame, with the arguments that `esper.process` had.

        The frame took `dt`, which is the argument of that name or else the one float. With none
        it took one `step`. A list of pygame's events, or any list named `events`, waits for the
        next step, so a processor sees each event once, however many steps a frame has.
        """
        run = self._current()
        dt = run.arguments.offer(args, kwargs, is_paused=run.scene.time.paused)
        seconds = self._step if dt is None else non_negative("dt", dt) / self._per_second
        if not run.scene.time.steps:  # drawing may count on the others having run
            seconds = max(seconds, self._step)
        try:
            run.app.frame(seconds)
        finally:
            if run.switches:
                esper.switch_world(run.switches[-1])
                run.switches.clear()

    def _current(self) -> "_ContextRun":
        for gone in [name for name, run in _RUNS.items() if not run.context.is_adopted]:
            del _RUNS[gone]
        name = esper.current_world
        run = _RUNS[name] = _RUNS.get(name) or _ContextRun(name, self._step)
        if run.app.step != self._step:
            raise ValueError(
                f"esper's context {name!r} already runs with step={run.app.step}; use that step, "
                "or switch to another context"
            )
        run.scene.core.every_frame, run.arguments.per_second = self._every_frame, self._per_second
        run.variable_step = self._variable_step
        return run


def _classes(kinds: Iterable[type]) -> tuple[type, ...]:
    classes = (kinds,) if isinstance(kinds, type) else (*kinds,)
    for kind in classes:
        check_type(kind)
    return classes


class _ContextRun:
    """One context's scene. It has an app to itself, so its effects wait while another runs."""

    def __init__(self, name: str, step: float) -> None:
        self.app, self.scene = App(step), Scene()
        self.scene.world.adopt(name)
        self.context = self.scene.world.core.context
        self.switches: list[str] = []
        self.scene.core.schedule.switches = self.switches
        self.arguments = ProcessArguments()
        self.variable_step: tuple[type, ...] = ()
        self._leading: list[Processor] = []
        self.scene.add_systems(EsperInput(self), EsperProcess(self), EsperDrawing(self))
        self.app.push(self.scene)

    def before_steps(self, tick: Tick) -> None:
        if self.context.pending_deletes:  # as `esper.process` begins, for a pause has no steps
            self.context.clear_dead_entities()
        self._leading = list(takewhile(self._runs_once, self.context.processors))
        for processor in self._leading:
            self._run_once(processor, tick)

    def step(self, dt: float) -> None:
        if self.switches:  # the game has moved on to another context
            return
        arguments = self.arguments.for_step()
        for processor in self.context.processors:
            if not self._runs_once(processor):
                self.arguments.call(processor, dt, arguments)

    def after_steps(self, tick: Tick) -> None:
        done, self._leading = set(map(id, self._leading)), []
        for processor in list(filter(self._runs_once, self.context.processors)):
            if id(processor) not in done:
                self._run_once(processor, tick)

    def _runs_once(self, processor: Processor) -> bool:
        return isinstance(processor, self.scene.core.every_frame + self.variable_step)

    def _run_once(self, processor: Processor, tick: Tick) -> None:
        clock = Clock.SIM if isinstance(processor, self.variable_step) else Clock.RAW
        self.arguments.call(processor, tick.dt_on(clock))


class _Part(System):
    def __init__(self, run: _ContextRun) -> None:
        self._run = run


class EsperInput(_Part):
    """The once-a-frame processors that come before all the others."""

    clock, phase, run_while_paused = Clock.RAW, Phase.INPUT, True

    def process(self, tick: Tick) -> None:
        self._run.before_steps(tick)


class EsperProcess(_Part):
    """What `esper.process` would run, less the once-a-frame processors."""

    clock = Clock.SIM

    def process(self, tick: Tick) -> None:
        self._run.step(tick.dt)


class EsperDrawing(_Part):
    """The rest of the once-a-frame processors."""

    clock, phase, run_while_paused = Clock.RAW, Phase.RENDER, True

    def process(self, tick: Tick) -> None:
        self._run.after_steps(tick)
