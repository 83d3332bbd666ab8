"""The sandbox in a window. It has no profile, so nothing of the player's is read or written."""

from pathlib import Path

from components.menus import QuitGame
from components.run import LeaveRun, Restart
from components.run_definition import RunDefinition
from components.sandbox import Reset, Set
from ecs import App, Clock, Phase, Tick, system
from ecs.mods import Content, Watcher
from hitstop.game import initial_sandbox_state, new_sandbox
from hitstop.replays import ReplayKeeper
from hitstop.settings import add_settings


class SandboxWindow:
    """Run `app` in a window, and call `after_frame` after each frame."""

    def __init__(
        self, content: Content, definition: RunDefinition, *, watch: bool, record: Path | None
    ) -> None:
        self.app, self.replays = App(dev=True), ReplayKeeper(record)
        self._content, self._definition = content, definition
        self._watcher = Watcher(content) if watch else None
        self._scene = scene = new_sandbox(content, definition)
        self._wants_reset = False
        scene.world.add_resource(add_settings(self.app))
        if self._watcher:
            self._watcher.install(scene)

        @system(clock=Clock.RAW, phase=Phase.RENDER, run_while_paused=True)
        def attend_sandbox(tick: Tick) -> None:
            self._wants_reset = bool([*tick.read(Restart), *tick.read(LeaveRun)])
            if tick.read(QuitGame):
                tick.app.quit()

        scene.add_system(attend_sandbox)
        self.replays.follow(self.app, scene, content, autopilot=False, sandbox=True)
        scene.command(Set("view.panel", True))
        self.app.push(scene)

    def after_frame(self) -> None:
        """Between frames, where a replay notes what the application does."""
        if self._wants_reset:
            self._wants_reset = False
            self._scene.time.resume()
            self._scene.command(Reset())
        if self._watcher and self._watcher.content is not self._content:
            # Or a reset would bring back the ship as it was before the edit.
            self._content = self._watcher.content
            self._scene.world.add_resource(initial_sandbox_state(self._content, self._definition))
