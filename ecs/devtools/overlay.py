"""Runs each frame of an app, and draws the inspector and the console over it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter

from ecs.app import App
from ecs.devtools.console.panel import ConsolePanel
from ecs.devtools.inspector.focus import Focus, Notice
from ecs.devtools.inspector.inspector import Inspector
from ecs.devtools.inspector.profiler import FrameTime
from ecs.devtools.live_edit import EditGuard
from ecs.devtools.widgets.pen import Pen
from ecs.draw import Canvas
from ecs.draw.letterbox import Letterbox


class Overlay:
    """While the inspector and the console are closed, `frame` and `draw` just forward the call."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._guard = EditGuard(app)
        self.console = ConsolePanel(app, self._guard)
        self.inspector: Inspector | None = None
        self.pointer = (-1.0, -1.0)
        self.pen: Pen | None = None  # the panels as they were last drawn
        self._ran: tuple[float, float, bool] | None = None  # seconds, raw dt, was a single step

    @property
    def text_target(self) -> ConsolePanel | Focus | None:
        """The panel that takes what is typed, if any does."""
        if self.inspector and self.inspector.focus.prompt:
            return self.inspector.focus
        return self.console if self.console.is_open else None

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
        inspector, canvas, self.pen = self.inspector, self.app.canvas, None
        if not (inspector or self._guard or self.console.is_open):
            draw(canvas, letterbox)
            return
        with self._guarded():
            began, pen = perf_counter(), Pen(canvas, letterbox.size, self.pointer)
            self.pen, room = pen, pen.whole
            if inspector:
                inspector.draw_highlight(pen)
            if self.console.is_open:
                room = self.console.draw(pen, room)
            if inspector:
                inspector.draw(pen, room)
            laid_out = perf_counter()
            draw(pen.canvas, letterbox)
            if inspector and self._ran:
                systems, raw_dt, stepped = self._ran
                time = FrameTime(systems, perf_counter() - laid_out, laid_out - began, raw_dt)
                inspector.profiler.count_frame(time, alone=stepped)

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
