"""How a feature joins a scene."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ecs.input import Actions

if TYPE_CHECKING:
    from ecs.app.app import App
    from ecs.app.scene import Scene


class Frame(NamedTuple):
    """The frame that is about to run: its raw delta time, whether it is halted, and its input."""

    raw_dt: float
    halted: bool
    input: Actions


class Plugin:
    """A feature for `scene.add_plugin`. Override `build`, and any of the hooks.

    The hooks are listed in the order of a scene's life. Plugins hear each in the order of adding.

    Example:
        ```python
        from ecs import App, Plugin, Scene


        class StepCounter(Plugin):
            count = 0

            def end_step(self, scene: Scene) -> None:
                self.count += 1


        app, scene = App(), Scene()
        counter = scene.add_plugin(StepCounter())
        app.push(scene)
        app.frame(0.1)
        assert counter.count == 6
        ```
    """

    def build(self, scene: Scene) -> None:
        """Add systems, resources and other plugins. `add_plugin` calls this at once."""

    def on_enter(self, scene: Scene, app: App) -> None:
        """The scene has been pushed, and its clocks are set. A late plugin hears this at once."""

    def before_frame(self, scene: Scene, frame: Frame) -> None:
        """Before any system of any scene, even if this one is covered or halted."""

    def begin_frame(self, scene: Scene, frame: Frame) -> None:
        """The scene is about to be given this frame's time. A covered or halted one is not."""

    def begin_step(self, scene: Scene) -> None:
        """Before a fixed step's systems."""

    def end_step(self, scene: Scene) -> None:
        """After a fixed step's systems, and before the commands that they queued."""

    def before_command(self, scene: Scene, command: object) -> None:
        """A command is about to be applied."""

    def after_step(self, scene: Scene) -> None:
        """After the step's commands too, when the state is whole and a snapshot may be taken."""

    def after_frame(self, scene: Scene, *, completed: bool) -> None:
        """Once for each `before_frame`. A frame is not `completed` if an exception ended it."""

    def before_snapshot(self, scene: Scene) -> None:
        """A snapshot or a save is about to be taken, so undo anything that is only for show."""

    def on_restore(self, scene: Scene) -> None:
        """The state has been replaced: by `scene.restore`, a load or each stage of a rewind."""

    def on_live_edit(self, scene: Scene, cause: str) -> str | None:
        """The inspector or the console has changed the state. What it returns is shown there."""

    def on_reset(self, scene: Scene) -> None:
        """`app.reset()` is about to put the scene's clocks to 0."""

    def on_leave(self, scene: Scene) -> None:
        """The scene is being popped, and still has its effects."""
