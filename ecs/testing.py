"""Playing a game from a test: frames of an exact length, and input with no devices."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import PathLike

from ecs._util.checks import non_negative, positive
from ecs._util.text import did_you_mean
from ecs.app import App, Scene
from ecs.draw.items import Text
from ecs.ui.finding import scroll_to, shown_in
from ecs.ui.settings import use_test_settings
from ecs.world import World

__all__ = ["Harness"]


class Harness:
    """Runs an app, or one scene in a new app, with no window, at `fps` frames a second.

    An input is named by its action, as `"jump"`, or by a control, as `"key:space"`, which goes
    through the game's bindings. `Settings` in the user's folder go back to their defaults, and are
    not stored.

    Example:
        ```python
        from ecs import MotionPlugin, Position, Scene, Velocity
        from ecs.testing import Harness

        scene = Scene()
        scene.add_plugin(MotionPlugin())
        ship = scene.world.spawn(Position(), Velocity(x=60))
        game = Harness(scene)
        game.seconds(0.5)
        assert game.world.get(ship, Position).x == 30
        ```
    """

    def __init__(self, game: App | Scene, fps: float = 60) -> None:
        if not isinstance(game, App | Scene):
            raise TypeError(f"expected an App or a Scene, not {game!r}")
        self._fps = positive("fps", fps)
        self._app = game if isinstance(game, App) else App()
        use_test_settings(self._app)
        if isinstance(game, Scene):
            self._app.push(game)

    @property
    def app(self) -> App:
        """The app that is being run."""
        return self._app

    @property
    def scene(self) -> Scene:
        """The scene on top. Raises `LookupError` once the game has quit."""
        if not self._app.scenes:
            raise LookupError("the app has no scene: it has quit, or none was pushed")
        return self._app.scenes[-1]

    @property
    def world(self) -> World:
        """The world of the scene on top."""
        return self.scene.world

    @property
    def texts(self) -> list[str]:
        """Every text that the last frame drew, back to front."""
        return [item.text for item in self._app.canvas.items() if isinstance(item, Text)]

    @property
    def focus(self) -> str | None:
        """The label of the widget that has the focus, in the menu in front."""
        focused = (ui.focused for ui in shown_in(self._app))
        return next((node.label for node in focused if node), None)

    def frames(self, count: int = 1) -> None:
        """Run this many frames."""
        non_negative("count", count)
        for _ in range(count):
            self._app.frame(1 / self._fps)

    def seconds(self, seconds: float) -> None:
        """Run this much raw time, to the nearest frame."""
        self.frames(self._frames_in(seconds))

    def until(self, condition: Callable[[], object], seconds: float = 10) -> int:
        """Run until `condition()` is true, and return how many frames that took.

        Raises `AssertionError` if it is still false after `seconds` of raw time.
        """
        count, most = 0, self._frames_in(seconds)
        while not condition():
            if count == most:
                raise AssertionError(f"the condition was still false after {seconds} s")
            self.frames()
            count += 1
        return count

    def press(self, name: str, value: float = 1.0) -> None:
        """Hold an input down, from the next frame. `value` is how far, from 0 to 1."""
        bindings = self._app.input.bindings
        if ":" in name and name not in bindings:
            self._app.input.set_control(name, value)
        elif name in bindings or not bindings:  # a bare scene has none
            self._app.input.press(name, value)
        else:
            raise ValueError(f"no action {name!r} is bound{did_you_mean(name, bindings)}")

    def release(self, name: str) -> None:
        """Let go of an input, from the next frame."""
        self.press(name, 0.0)

    @contextmanager
    def holding(self, *names: str) -> Iterator[None]:
        """Hold these inputs for the length of a `with`."""
        for name in names:
            self.press(name)
        try:
            yield
        finally:
            for name in names:
                self.release(name)

    def tap(self, name: str) -> None:
        """Hold an input for one frame, which this runs."""
        with self.holding(name):
            self.frames()

    def type(self, text: str) -> None:
        """Type text, for a text field or `tick.read_text`, in one frame, which this runs."""
        self._app.input.type_text(text)
        self.frames()

    def point(self, x: float, y: float) -> None:
        """Move the pointer, in the canvas's coordinates. To click there, tap `"mouse:left"`."""
        self._app.input.move_pointer(x, y)

    def choose(self, label: str) -> None:
        """Click the button or row of a menu that has this label, scrolling to it if need be.

        It runs a frame before the click, one for it and one after, so `texts` shows what came of
        it. Raises `LookupError` if there is no such widget, or it is disabled.
        """
        self.frames()
        self.point(*scroll_to(self._app, label, self.tap))
        self.tap("mouse:left")
        self.frames()

    def screenshot(self, path: str | PathLike[str]) -> None:
        """Save the last frame as a PNG."""
        from ecs.draw.software import save_screenshot  # only now, since it loads pygame

        save_screenshot(self._app.canvas, path)

    def _frames_in(self, seconds: float) -> int:
        return round(non_negative("seconds", seconds) * self._fps)
