"""One frame of one scene, phase by phase."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ecs._util.messages import UNTRANSLATED, activate
from ecs.app.plugin import Frame
from ecs.app.scene import Scene
from ecs.app.tick import Tick, TickContext
from ecs.input import Actions
from ecs.schedule import Phase
from ecs.schedule.entry import Entry
from ecs.sound.audio import StepAudio
from ecs.time import Clock
from ecs.time.delta_time import NO_TIME, ScaledTiming, Timing
from ecs.time.scales import Scales

if TYPE_CHECKING:
    from ecs.app.app import App

_INPUT, _FIXED, _UPDATE, _RENDER = Phase  # looking a member up is slow


class SceneFrame:
    """A scene that is covered or halted is only asked to `render`, and gets no time."""

    __slots__ = (
        "_actions",
        "_app",
        "_context",
        "_core",
        "_depth",
        "_paused",
        "_raw_dt",
        "_scales",
        "_scene",
    )

    def __init__(self, app: App, scene: Scene, depth: int, actions: Actions) -> None:
        self._app = app
        self._scene = scene
        self._core = scene.core
        self._depth = depth
        self._actions = actions
        self._raw_dt = 0.0
        self._paused = False
        self._scales: Scales | None = None  # as the frame began, if the scene gets time
        self._context: TickContext | None = None

    def begin(self, frame: Frame) -> None:
        """Settle this frame's time, before a system of any scene has run."""
        scene, core, actions = self._scene, self._core, self._actions
        if core.setup.starting is None:
            core.setup.started_with(scene.world)
        scene.world.activate()
        # Asked before effects age: a press belongs to what was on screen when it was made.
        if actions.edges and not core.time_system.awaits_player:
            core.step_input.latch(actions)
        for plugin in scene.plugins:
            plugin.begin_frame(scene, frame)
        self._raw_dt = frame.raw_dt
        core.time_system.process(frame.raw_dt)
        self._scales = core.time_system.frame_scales
        self._paused = bool(scene.time.core.paused_this_frame)

    def read_input(self) -> None:
        if entries := self._core.schedule.phases()[_INPUT]:
            self._scene.world.activate()
            self._aim_canvas()
            self._run(entries)

    def update(self) -> None:
        scene, core, canvas = self._scene, self._core, self._app.canvas
        effect_index = scene.time.core.effect_index
        scene.world.activate()
        effect_index.set_simulating(True)
        canvas.camera, canvas.in_simulation = scene.camera, True
        messages = activate(UNTRANSLATED)  # so that no state depends on the language
        try:
            if core.commands.waiting:
                self._apply_commands()
            self._run_steps()
        finally:
            activate(messages)
            canvas.in_simulation = False
            effect_index.set_simulating(False)
        if core.step_loops:
            StepAudio(self._app.playlist, scene.time, core.step_loops).sustain()
        if entries := core.schedule.phases()[_UPDATE]:
            self._aim_canvas()
            self._run(entries)

    def render(self) -> None:
        scene, core = self._scene, self._core
        scene.world.activate()
        alpha = core.time_system.end_steps(scene.time.core.scales())
        self._app.canvas.turn_to(self._depth, scene.camera, alpha)
        entries = core.schedule.phases()[_RENDER]
        if self._paused:
            for entry in entries:
                context = self._frame_context() if entry.run_while_paused else self._no_time()
                core.schedule.run([entry], partial(Tick, context))
        elif entries:
            self._run(entries)

    def end(self) -> None:
        core = self._core
        core.time_system.end_frame()
        core.events.end_frame(core.schedule.entries)

    def _aim_canvas(self) -> None:
        self._app.canvas.turn_to(self._depth, self._scene.camera, self._scene.time.alpha)

    def _run(self, entries: list[Entry]) -> None:
        if self._paused:
            entries = [entry for entry in entries if entry.run_while_paused]
        self._core.schedule.run(entries, partial(Tick, self._frame_context()))

    def _frame_context(self) -> TickContext:
        """Made on first use, since many scenes have only fixed systems."""
        if self._scales is None:
            return self._no_time()
        if self._context is None:
            scene, raw_dt = self._scene, self._raw_dt
            sim = ScaledTiming.for_frame(scene.world, self._scales, raw_dt)
            self._context = TickContext(self._app, scene, sim, Timing(raw_dt), self._actions)
        return self._context

    def _no_time(self) -> TickContext:
        return TickContext(self._app, self._scene, NO_TIME, NO_TIME, self._actions)

    def _run_steps(self) -> None:
        app, time = self._app, self._core.time_system
        is_due = time.accumulate(self._raw_dt)
        try:
            while is_due and not app.interrupted:
                self._step(time.begin_step())
                is_due = time.rescale_accumulator()
        except BaseException:
            time.end_steps(self._scene.time.core.scales())
            raise
        time.end_steps(time.step_scales)

    def _step(self, timing: Timing) -> None:
        scene, core = self._scene, self._core
        if core.schedule.pending_deletes:
            core.schedule.clear_dead_entities()
        actions = core.step_input.next_step(self._actions)
        core.timed_input.begin_step(actions, timing)
        core.step_loops.clear()
        for plugin in scene.plugins:
            plugin.begin_step(scene)
        # Asked anew, so that the frame rate never decides when an added system starts.
        if entries := core.schedule.phases()[_FIXED]:
            context = TickContext(self._app, scene, timing, None, actions, core.step_loops)
            core.schedule.run(entries, partial(Tick, context))
        core.timed_input.end_step()
        core.time_system.end_step()
        for plugin in scene.plugins:
            plugin.end_step(scene)
        if core.commands.waiting:
            self._apply_commands()
        for plugin in scene.plugins:
            plugin.after_step(scene)

    def _apply_commands(self) -> None:
        scene, commands = self._scene, self._scene.core.commands
        while commands.waiting:
            for plugin in scene.plugins:
                plugin.before_command(scene, commands.waiting[0])
            self._apply(commands.waiting.popleft())

    def _apply(self, command: object) -> None:
        scene = self._scene
        context = TickContext(self._app, scene, NO_TIME, None, Actions())
        tick = Tick(context, Clock.SIM, type(command).__name__)
        handler = scene.core.handlers[type(command)]
        scene.core.schedule.call(lambda tick: handler(tick, command), tick, command)
        scene.core.commands.log.append((scene.time.steps, command))
