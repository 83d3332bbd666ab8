"""A sitting at the game: one run after another, until the player quits."""

from pathlib import Path

from components.run import Restart
from components.run_definition import RunDefinition
from ecs import App, Clock, Tick, system
from ecs.mods import Content, Watcher
from ecs.spatial import warm_up
from hitstop.controls import bind_controls
from hitstop.game import Result, new_run


class Sitting:
    """Each restart takes the next seed. With `watch`, edited definitions reach the running game."""

    def __init__(
        self,
        content: Content,
        seed: int,
        *,
        speed: float = 1.0,
        autopilot: bool = False,
        watch: bool = False,
    ) -> None:
        self.app = App()
        self.seed = seed
        self.seconds = 0.0
        self._content = content
        self._watcher = Watcher(content) if watch else None
        self._speed = speed
        self._autopilot = autopilot
        bind_controls(self.app)
        self._start_run()

    @property
    def result(self) -> Result:
        return Result.of(self.scene)

    def play(self) -> None:
        warm_up()
        self.app.run("Stillfire")

    def photograph(self, file: Path, at: float, *, window: bool) -> None:
        """Play for `at` seconds, in a window or off screen, then save the picture and stop."""
        from ecs.draw.software import save_screenshot

        def save_when_due() -> None:
            if self.app.scenes and self.seconds >= at:
                save_screenshot(self.app.canvas, file)
                self.app.quit()

        if window:
            warm_up()
            self.app.run("Stillfire", after_frame=save_when_due)
        while self.app.scenes:
            self.app.frame(self.app.step)
            save_when_due()

    def _start_run(self) -> None:
        @system(clock=Clock.RAW, run_while_paused=True)
        def attend_sitting(tick: Tick) -> None:
            self.seconds += tick.dt
            if tick.read(Restart) and tick.app.scenes:
                self.seed += 1
                tick.app.pop()
                self._start_run()

        content = self._watcher.content if self._watcher else self._content
        self.scene = new_run(content, RunDefinition(seed=self.seed), autopilot=self._autopilot)
        self.scene.add_system(attend_sitting)
        if self._watcher:
            self._watcher.install(self.scene)
        self.app.speed = self._speed
        self.app.push(self.scene)
