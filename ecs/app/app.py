"""The app: a stack of scenes, and the frames that drive them."""

import operator
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

import esper

from ecs._util.checks import non_negative, positive
from ecs._util.messages import activate
from ecs._util.sharing import shared
from ecs.app.frame import SceneFrame
from ecs.app.plugin import Frame, Plugin
from ecs.app.scene import Scene
from ecs.draw import Canvas
from ecs.draw.renderer import RendererName
from ecs.i18n.language import ENGLISH, Language
from ecs.input import Actions, Input
from ecs.kernels import switch
from ecs.sound import Playlist
from ecs.world.esper_adapter import EsperContext

_mid_frame: list["App"] = []  # several, while a system runs another app


@shared
class App:
    """Runs scenes, a frame at a time with `frame` or in a window with `run`.

    `step` is the length of a fixed step. `max_frame` caps a frame's raw time, so that a stall
    is a short slowdown and not a leap. `size` is the logical size of the picture. With `dev`,
    the backquote key opens the console in the window.

    `pixel_art` suits a small `size`, such as `(320, 180)`. Images are then sharp, sprites snap to
    the canvas's pixels, and the window opens large and scales the picture by a whole number.

    Example:
        ```python
        from ecs import App, Scene

        app, scene = App(step=1 / 120), Scene()
        app.push(scene)
        app.frame(0.05)  # app.run() would open a window
        assert scene.time.steps == 6
        ```
    """

    def __init__(
        self,
        step: float = 1 / 60,
        max_frame: float = 0.1,
        seed: int = 0,
        size: tuple[int, int] = (1280, 720),
        *,
        dev: bool = False,
        pixel_art: bool = False,
    ) -> None:
        self._step = positive("step", step)
        self._max_frame = positive("max_frame", max_frame)
        self.seed = operator.index(seed)
        """The seed of every scene that has none of its own."""
        self.dev = dev
        """Whether the console can be opened."""
        self.fullscreen = False
        """Whether the window fills the screen. Set it at any time; F11 toggles it."""
        self.rests = True
        """Whether the window draws less while the game is paused or has no focus."""
        self.shake = True
        """Whether the player allows the screen to shake, in any scene."""
        self.flashes = True
        """Whether the player allows flashes and inverted colours, in any scene."""
        self.after_frame: list[Callable[[], object]] = []
        """What is called after each frame, whichever scenes run."""
        self.input = Input()
        """The bindings, and the state of the controls."""
        self.canvas = Canvas(size, pixel_art=pixel_art)
        """What the last frame drew."""
        self.playlist = Playlist()
        """What the last frame asked to hear."""
        self.halted = False
        """While true, frames only draw, as in a debugger. `step_once` still runs one."""
        self.host: Callable[[float], None] | None = None  # a bridge, which runs each `frame`
        self._speed = 1.0
        self._language = ENGLISH
        self._in_frame = False
        # Each scene with its `pause_below`: as the stack is, and as it has been asked to be.
        self._stack: dict[Scene, bool] = {}
        self._asked: dict[Scene, bool] = {}
        self._lowest_running = 0  # the depth of the highest scene that covers those below
        self._changes: list[Callable[[], None]] = []
        self._halted_at_start = False

    @property
    def step(self) -> float:
        """The length of a fixed step, in seconds."""
        return self._step

    @property
    def max_frame(self) -> float:
        """The most raw time that one frame counts, in seconds."""
        return self._max_frame

    @property
    def speed(self) -> float:
        """Scales every scene, and outlasts them. At 4 the same fight is over sooner."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._speed = non_negative("speed", speed)
        for scene in self._stack:
            scene.time.core.speed = self._speed

    @property
    def language(self) -> Language:
        """What its texts are translated into. Set it at any time, or leave that to `Settings`."""
        return self._language

    @language.setter
    def language(self, language: Language) -> None:
        if not isinstance(language, Language):
            raise TypeError(f"expected a Language, as load_languages gives, not {language!r}")
        self._language, self.canvas.language_font = language, language.font
        language.activate()

    @property
    def scenes(self) -> tuple[Scene, ...]:
        """The stack, bottom first."""
        return tuple(self._stack)

    def push(self, scene: Scene, pause_below: bool = True) -> None:
        """Put a scene on top. Those below are then only drawn, unless `pause_below` is false.

        Example:
            ```python
            from ecs import App, Scene

            app, game, menu = App(), Scene(), Scene()
            app.push(game)
            app.push(menu)
            app.step_once()
            assert (game.time.steps, menu.time.steps) == (0, 1)
            ```
        """
        self._check_pushable(scene)
        self._asked[scene] = pause_below
        self._change(partial(self._enter, scene, pause_below))

    def pop(self) -> None:
        """Leave the top scene, which releases its effects and its pause."""
        if not self._asked:
            raise IndexError("there is no scene to pop")
        self._change(partial(self._leave, self._asked.popitem()[0]))

    def replace(self, scene: Scene) -> None:
        """Leave the top scene and enter another in its place."""
        top, pause_below = next(reversed(self._asked.items()), (None, True))
        if scene is not top:
            self._check_pushable(scene)
        self.pop()
        self.push(scene, pause_below)

    def quit(self) -> None:
        """Leave every scene, which makes `run` return."""
        while self._asked:
            self.pop()

    def reset(self) -> None:
        """Put `speed` to 1 and every clock to 0. During a frame, the clocks wait for its end."""
        self.speed = 1.0
        self._change(self._reset_clocks)

    def frame(self, raw_dt: float) -> None:
        """Run one frame that took `raw_dt` seconds. It needs no window."""
        raw_dt = non_negative("raw_dt", raw_dt)
        if self.host:
            self.host(raw_dt)
        else:
            self.run_frame(raw_dt if raw_dt < self._max_frame else self._max_frame, self.halted)

    def step_once(self) -> None:
        """Run one frame of length `step`, even while halted."""
        self.run_frame(self._step, halted=False)

    def console(self, line: str) -> str:
        """Run a line as if it were typed in the console, and return the answer.

        It needs neither a window nor `dev`. Raises `ValueError` for a line that is no command.
        """
        if self._in_frame:
            raise RuntimeError("a console command runs between frames, not inside one")
        from ecs.devtools.console.running import run_line

        return run_line(self, line)

    def run(
        self,
        title: str = "Hitstop",
        vsync: bool = True,
        after_frame: Callable[[], object] | None = None,
        renderer: RendererName = "auto",
    ) -> None:
        """Open a window and run frames until no scene is left.

        The `auto` renderer is `gpu` where there is hardware OpenGL 3.3, and otherwise `software`.
        """
        from ecs.window import open_window  # only now, so that importing ecs does not load pygame

        with open_window(self, title=title, vsync=vsync, renderer=renderer) as window:
            window.run(after_frame)

    @property
    def running_scenes(self) -> tuple[Scene, ...]:
        """The scenes that run, bottom first."""
        return self.scenes[self._lowest_running :]

    @property
    def interrupted(self) -> bool:
        # A halt or a change of scenes cuts off this frame's remaining steps.
        return bool(self._changes) or (self.halted and not self._halted_at_start)

    def run_frame(self, raw_dt: float, halted: bool, actions: Actions | None = None) -> None:
        """`frame`, for a host that has its own input and has capped `raw_dt`, as a replay has."""
        if self._in_frame:
            raise RuntimeError("a frame cannot be run from inside another")
        outer_messages = activate(self._language.messages)
        lowest = self._lowest_running
        actions = actions or self.input.begin_frame()
        began = Frame(raw_dt, halted, actions)
        hearing: list[tuple[Scene, Plugin]] = []
        for scene in self._stack:
            if scene.plugins:
                hearing += [(scene, plugin) for plugin in scene.plugins]
        for scene, plugin in hearing:
            plugin.before_frame(scene, began)
        frames: list[SceneFrame] = []
        for scene in self._stack:
            depth = len(frames)
            frames.append(SceneFrame(self, scene, depth, actions if depth >= lowest else Actions()))
        running = [] if halted else frames[lowest:]
        switch.begin_frame()
        self.canvas.clear()
        self.playlist = Playlist()
        self._in_frame, self._halted_at_start = True, self.halted
        completed, context = False, esper.current_world
        _mid_frame.append(self)
        try:
            for frame in running:
                frame.begin(began)
            for frame in reversed(running):  # an overlay gets the first chance to consume a press
                frame.read_input()
            for frame in running:
                frame.update()
            for frame in frames:
                frame.render()
            completed = True
        finally:
            self._in_frame = False
            _mid_frame.pop()
            if _mid_frame:
                activate(outer_messages)
            EsperContext.leave(context)
            for frame in frames:
                frame.end()
            for scene, plugin in hearing:
                plugin.after_frame(scene, completed=completed)
            if self._changes:
                self._apply_changes()
        for call in self.after_frame:
            call()

    def _check_pushable(self, scene: Scene) -> None:
        if not isinstance(scene, Scene):
            raise TypeError(f"expected a Scene, not {scene!r}")
        if scene in self._asked:
            raise ValueError("this scene is already on the stack")

    def _change(self, change: Callable[[], None]) -> None:
        self._changes.append(change)
        if not self._in_frame:
            self._apply_changes()

    def _apply_changes(self) -> None:
        while self._changes:
            self._changes.pop(0)()

    def _reset_clocks(self) -> None:
        for scene in self._stack:
            for plugin in scene.plugins:
                plugin.on_reset(scene)
            scene.core.time_system.reset(self._step)

    def _enter(self, scene: Scene, pause_below: bool) -> None:
        if pause_below:
            self._lowest_running = len(self._stack)
        self._stack[scene] = pause_below
        scene.core.enter(self)
        scene.time.core.speed = self._speed
        for plugin in scene.plugins:
            plugin.on_enter(scene, self)

    def _leave(self, scene: Scene) -> None:
        del self._stack[scene]
        covering = [depth for depth, covers in enumerate(self._stack.values()) if covers]
        self._lowest_running = max(covering, default=0)
        scene.core.app = None
        calls: list[Callable[[], object]] = [
            *(partial(plugin.on_leave, scene) for plugin in scene.plugins),
            *scene.core.on_leave,
        ]
        # All are made even if one raises, since any of them may save the game.
        with ExitStack() as stack:
            for call in reversed([*calls, scene.core.time_system.release_all]):
                stack.callback(call)
