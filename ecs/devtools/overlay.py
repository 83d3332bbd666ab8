"""Runs each frame of an app, and draws the inspector and the console over it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter

from ecs.app import App
from ecs.devtools.console.panel import ConsolePanel
from ecs.devtools.inspector.focus import Notice
from ecs.devtools.inspector.inspector import Inspector
from ecs.devtools.inspector.profiler import FrameTime
from ecs.devtools.live_edit import EditGuard
from ecs.devtools.style import pen_over
from ecs.draw import Canvas
from ecs.draw.letterbox import Letterbox
from ecs.input import Actions
from ecs.ui import UI, Box, Pen, Widget


class Overlay:
    """While the inspector and the console are closed, `frame` and `draw` just forward the call."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._guard = EditGuard(app)
        self.console = ConsolePanel(app, self._guard)
        self.inspector: Inspector | None = None
        self.pointer = (-1.0, -1.0)
        self.pen: Pen | None = None  # that the panels were last drawn with
        self._shown: dict[UI, list[Widget]] = {}
        self._ran: tuple[float, float, bool] | None = None  # seconds, raw dt, was a single step

    @property
    def text_target(self) -> UI | None:
        """What takes the typing, if anything does."""
        if self.inspector and self.inspector.focus.prompt:
            return self.inspector.ui
        return self.console.ui if self.console.is_open else None

    @property
    def hovered(self) -> UI | None:
        """What has a panel under the pointer, if anything has."""
        return next((ui for ui in self._shown if ui.covers(*self.pointer)), None)

    def give(self, ui: UI, actions: Actions) -> None:
        """Apply input at once, to the widgets as they were last shown."""
        actions.pointer = self.pointer
        with self._guarded():
            ui.handle(self.pen or self._bare_pen(), self._shown.get(ui), actions, 0)

    def type(self, actions: Actions) -> None:
        """Apply a key or some text. Several can come in a frame, each to what the last left."""
        if target := self.text_target:
            with self._guarded():
                self._shown = self._widgets(self.pen or self._bare_pen())
            self.give(target, actions)

    def open_inspector(self) -> Inspector:
        self.inspector = self.inspector or Inspector(self.app, self._guard)
        return self.inspector

    def close(self) -> None:
        """Close the inspector, so that nothing of it is left in the app."""
        if self.inspector:
            self.inspector.close()
        self.inspector = None

    def frame(self, raw_dt: float) -> None:
        app, inspector = self.app, self.inspector
        if not (inspector or self._guard):
            app.frame(raw_dt)
            return
        stepping = inspector is not None and inspector.pending_steps > 0
        if inspector:
            inspector.pending_steps -= stepping
            inspector.profiler.watch(inspector.focus.scene)
        # During a halt the profiler keeps showing the last frames that ran.
        counts, began = stepping or not app.halted, perf_counter()
        with self._guarded():
            app.step_once() if stepping else app.frame(raw_dt)
            if self._guard:
                self._guard.count_frame()
        self._ran = (perf_counter() - began, raw_dt, stepping) if counts else None

    def draw(self, draw: Callable[[Canvas, Letterbox], None], letterbox: Letterbox) -> None:
        inspector, canvas, self.pen, self._shown = self.inspector, self.app.canvas, None, {}
        if not (inspector or self._guard or self.console.is_open):
            draw(canvas, letterbox)
            return
        with self._guarded():
            began, pen = perf_counter(), pen_over(canvas, letterbox.size)
            self.pen = pen
            if inspector:
                inspector.draw_highlight(pen)
            self._shown = self._widgets(pen)
            for ui, widgets in self._shown.items():
                ui.pointer = self.pointer
                ui.paint(pen, widgets)
            laid_out = perf_counter()
            draw(pen.canvas, letterbox)
            if inspector and self._ran:
                systems, raw_dt, stepped = self._ran
                time = FrameTime(systems, perf_counter() - laid_out, laid_out - began, raw_dt)
                inspector.profiler.count_frame(time, alone=stepped)

    def _bare_pen(self) -> Pen:
        """For input that comes before a panel is first drawn."""
        return pen_over(self.app.canvas, self.app.canvas.size)

    def _widgets(self, pen: Pen) -> dict[UI, list[Widget]]:
        room, shown = Box(0, 0, round(pen.area.w), round(pen.area.h)), {}
        if self.console.is_open:
            shown[self.console.ui], room = self.console.widgets(pen, room)
        if self.inspector:
            shown[self.inspector.ui] = self.inspector.widgets(pen, room)
        return shown

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self._guard:
                raise
            inspector = self.open_inspector()
            inspector.halt()
            inspector.focus.notice = Notice(self._guard.fail(error), is_error=True)
