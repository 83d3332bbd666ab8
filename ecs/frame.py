"""One frame of one scene, phase by phase."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ecs.input import Actions
from ecs.scene import Scene
from ecs.schedule import Phase, Tick
from ecs.schedule.tick import Moment
from ecs.sound import Audio
from ecs.time import Clock
from ecs.time.timing import NO_TIME, Timing

if TYPE_CHECKING:
    from ecs.app import App


class SceneFrame:
    """A scene that is covered or halted is only asked to `render`, and gets no time."""

    def __init__(self, app: App, scene: Scene, depth: int, actions: Actions) -> None:
        self._app = app
        self._scene = scene
        self._depth = depth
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
        self._aim_canvas()
        self._run(Phase.INPUT)

    def update(self) -> None:
        scene, canvas = self._scene, self._app.canvas
        scene.world.activate()
        canvas._in_simulation = True
        try:
            self._apply_commands()
            self._run_steps()
        finally:
            canvas._in_simulation = False
        for layers, (loop, clock) in scene._schedule.step_loops.items():
            Audio(self._app.playlist, scene.time)._loop(layers, loop, clock)
        self._aim_canvas()
        self._run(Phase.UPDATE)

    def render(self) -> None:
        scene = self._scene
        self._scene.world.activate()
        self._time.end_steps()
        self._aim_canvas()
        for entry in scene._schedule.phases()[Phase.RENDER]:
            gets_time = entry.run_while_paused or not self._paused
            scene._schedule.run([entry], self._moment if gets_time else self._still)

    def end(self) -> None:
        self._time.end_frame()
        self._scene._events.end_frame(self._scene._schedule.entries)

    def _aim_canvas(self) -> None:
        self._app.canvas._turn_to(self._depth, self._scene.camera, self._scene.time.alpha)

    def _run(self, phase: Phase) -> None:
        entries = self._scene._schedule.phases()[phase]
        if self._paused:
            entries = [entry for entry in entries if entry.run_while_paused]
        self._scene._schedule.run(entries, self._moment)

    def _run_steps(self) -> None:
        scene, time, loops = self._scene, self._time, self._scene._schedule.step_loops
        time.accumulate(self._raw_dt)
        try:
            while not self._app._interrupted and (timing := time.begin_step()):
                actions = scene._step_input.next_step(self._actions)
                loops.clear()
                step = Moment(self._app, scene, timing, None, actions, loops)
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
