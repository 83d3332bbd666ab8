"""One frame of one scene, phase by phase."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecs.input import Actions
from ecs.scene import Scene
from ecs.schedule import Phase, Tick
from ecs.schedule.tick import Moment
from ecs.time import Clock
from ecs.time.timing import NO_TIME, Timing

if TYPE_CHECKING:
    from ecs.app import App


class SceneFrame:
    """A scene that is covered or halted is only asked to `render`, and gets no time."""

    def __init__(self, app: App, scene: Scene, actions: Actions) -> None:
        self._app = app
        self._scene = scene
        self._time = scene._time_system
        self._actions = actions
        self._still = self._moment = Moment(app, scene, NO_TIME, NO_TIME, actions)
        self._raw_dt = 0.0
        self._paused = False

    def begin(self, raw_dt: float) -> None:
        """Settle this frame's time, before a system of any scene has run."""
        scene, actions = self._scene, self._actions
        self._raw_dt = raw_dt
        scene._installed.started_with(scene.world)
        self._scene.world.activate()
        # Asked before effects age: a press belongs to what was on screen when it was made.
        if not self._time.awaits_player:
            scene._step_input.latch(actions)
        scene.rewind._begin_frame(raw_dt)
        self._time.process(raw_dt)
        self._paused = scene.time.paused
        sim = self._time.frame_timing(raw_dt)
        self._moment = Moment(self._app, scene, sim, Timing(raw_dt), actions)

    def read_input(self) -> None:
        self._scene.world.activate()
        self._run(Phase.INPUT)

    def update(self) -> None:
        self._scene.world.activate()
        self._apply_commands()
        self._run_steps()
        self._run(Phase.UPDATE)

    def render(self) -> None:
        scene = self._scene
        self._scene.world.activate()
        self._time.end_steps()
        self._app.canvas.begin_scene(scene.camera, scene.time.alpha)
        for entry in scene._schedule.phases()[Phase.RENDER]:
            gets_time = entry.run_while_paused or not self._paused
            scene._schedule.run([entry], self._moment if gets_time else self._still)

    def end(self) -> None:
        self._time.end_frame()
        self._scene._events.end_frame(self._scene._schedule.entries)

    def _run(self, phase: Phase) -> None:
        entries = self._scene._schedule.phases()[phase]
        if self._paused:
            entries = [entry for entry in entries if entry.run_while_paused]
        self._scene._schedule.run(entries, self._moment)

    def _run_steps(self) -> None:
        scene, time = self._scene, self._time
        time.accumulate(self._raw_dt)
        try:
            while not self._app._interrupted and (timing := time.begin_step()):
                actions = scene._step_input.next_step(self._actions)
                step = Moment(self._app, scene, timing, None, actions)
                # Asked anew, so that the frame rate never decides when an added system starts.
                scene._schedule.run(scene._schedule.phases()[Phase.FIXED], step)
                time.end_step()
                if scene._witness:
                    scene._witness.end_step(scene)
                self._apply_commands()
                scene.rewind._end_step()
                time.rescale_waiting()
        finally:
            time.end_steps()

    def _apply_commands(self) -> None:
        scene, commands = self._scene, self._scene._commands
        while commands.waiting:
            scene.rewind.finish()  # what is shown on the way back is no state to decide on
            self._apply(commands.waiting.popleft())

    def _apply(self, command: object) -> None:
        scene = self._scene
        moment = Moment(self._app, scene, NO_TIME, None, Actions())
        tick = Tick(moment, Clock.SIM, type(command).__name__)
        handler = scene._handlers[type(command)]
        scene._schedule.call(lambda tick: handler(tick, command), tick, command)
        scene._commands.log.append((scene.time.steps, command))
