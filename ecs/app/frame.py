"""One frame of one scene, phase by phase."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ecs.app.plugin import Frame
from ecs.app.scene import Scene
from ecs.app.tick import Tick, TickContext
from ecs.input import Actions
from ecs.schedule import Phase
from ecs.sound.audio import StepAudio
from ecs.time import Clock
from ecs.time.delta_time import NO_TIME, Timing

if TYPE_CHECKING:
    from ecs.app.app import App


class SceneFrame:
    """A scene that is covered or halted is only asked to `render`, and gets no time."""

    def __init__(self, app: App, scene: Scene, depth: int, actions: Actions) -> None:
        self._app = app
        self._scene = scene
        self._depth = depth
        self._time = scene.core.time_system
        self._actions = actions
        self._still = self._ticks = partial(
            Tick, TickContext(app, scene, NO_TIME, NO_TIME, actions)
        )
        self._raw_dt = 0.0
        self._paused = False

    def begin(self, frame: Frame) -> None:
        """Settle this frame's time, before a system of any scene has run."""
        scene, actions = self._scene, self._actions
        self._raw_dt = raw_dt = frame.raw_dt
        scene.core.setup.started_with(scene.world)
        self._scene.world.activate()
        # Asked before effects age: a press belongs to what was on screen when it was made.
        if not self._time.awaits_player:
            scene.core.step_input.latch(actions)
        for plugin in scene.plugins:
            plugin.begin_frame(scene, frame)
        self._time.process(raw_dt)
        self._paused = scene.time.paused
        sim = self._time.frame_timing(raw_dt)
        self._ticks = partial(Tick, TickContext(self._app, scene, sim, Timing(raw_dt), actions))

    def read_input(self) -> None:
        self._scene.world.activate()
        self._aim_canvas()
        self._run(Phase.INPUT)

    def update(self) -> None:
        scene, canvas = self._scene, self._app.canvas
        scene.world.activate()
        scene.time.core.effect_index.set_simulating(True)
        canvas.in_simulation = True
        try:
            self._apply_commands()
            self._run_steps()
        finally:
            canvas.in_simulation = False
            scene.time.core.effect_index.set_simulating(False)
        if scene.core.step_loops:
            StepAudio(self._app.playlist, scene.time, scene.core.step_loops).sustain()
        self._aim_canvas()
        self._run(Phase.UPDATE)

    def render(self) -> None:
        scene = self._scene
        self._scene.world.activate()
        self._time.end_steps()
        self._aim_canvas()
        for entry in scene.core.schedule.phases()[Phase.RENDER]:
            gets_time = entry.run_while_paused or not self._paused
            scene.core.schedule.run([entry], self._ticks if gets_time else self._still)

    def end(self) -> None:
        self._time.end_frame()
        self._scene.core.events.end_frame(self._scene.core.schedule.entries)

    def _aim_canvas(self) -> None:
        self._app.canvas.turn_to(self._depth, self._scene.camera, self._scene.time.alpha)

    def _run(self, phase: Phase) -> None:
        entries = self._scene.core.schedule.phases()[phase]
        if self._paused:
            entries = [entry for entry in entries if entry.run_while_paused]
        self._scene.core.schedule.run(entries, self._ticks)

    def _run_steps(self) -> None:
        scene, time, loops = self._scene, self._time, self._scene.core.step_loops
        time.accumulate(self._raw_dt)
        try:
            while not self._app.interrupted and (timing := time.begin_step()):
                actions = scene.core.step_input.next_step(self._actions)
                scene.core.timed_input.begin_step(actions, timing)
                loops.clear()
                step = partial(Tick, TickContext(self._app, scene, timing, None, actions, loops))
                for plugin in scene.plugins:
                    plugin.begin_step(scene)
                # Asked anew, so that the frame rate never decides when an added system starts.
                scene.core.schedule.run(scene.core.schedule.phases()[Phase.FIXED], step)
                scene.core.timed_input.end_step()
                time.end_step()
                for plugin in scene.plugins:
                    plugin.end_step(scene)
                self._apply_commands()
                for plugin in scene.plugins:
                    plugin.after_step(scene)
                time.rescale_accumulator()
        finally:
            time.end_steps()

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
