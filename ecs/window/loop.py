"""The loop behind `App.run`: events, a frame, drawing, and the wait for the next."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from os import PathLike

import pygame

from ecs.app import App
from ecs.collector import Collector
from ecs.devtools.overlay import Overlay
from ecs.draw import Canvas
from ecs.draw.letterbox import Letterbox
from ecs.draw.renderer import RendererName
from ecs.kernels.background import BackgroundLoader
from ecs.sound.speaker import Speaker
from ecs.window.devices import Devices
from ecs.window.display import open_display
from ecs.window.display_surface import DisplaySurface
from ecs.window.events import EventFilter, is_about_another, on_canvas
from ecs.window.overlay_events import OverlayEvents
from ecs.window.pacing import PERIOD, Pacer
from ecs.window.pygame_calls import redirect_pygame
from ecs.window.rest import Rest
from ecs.window.screen import Screen, open_screen
from ecs.window.software_screen import SoftwareScreen

_DESKTOP_SHARE = 0.8  # which leaves room for a title bar and a task bar
_get_events = pygame.event.get  # which refuses everyone else while the loop runs


class Window:
    """An app's open window. `open_window` makes one."""

    def __init__(
        self, app: App, screen: Screen, kernels: BackgroundLoader, display: DisplaySurface
    ) -> None:
        self._app = app
        self._screen = screen
        self._kernels = kernels
        self._display = display
        self._filter = EventFilter()
        self._full_screen = False

    @property
    def renderer(self) -> RendererName:
        """The one that was chosen: `gpu` or `software`."""
        return "software" if isinstance(self._screen, SoftwareScreen) else "gpu"

    def run(self, after_frame: Callable[[], object] | None = None) -> None:
        """Run until no scene is left. Kernels load in the time that frames leave over."""
        with (
            closing(Devices(self._app.input)) as devices,
            closing(Speaker()) as speaker,
            closing(Overlay(self._app)) as overlay,
            Collector() as collector,
            redirect_pygame(self._app, self._screen.window, self._display, self._fit),
        ):
            self._play(devices, speaker, overlay, collector, after_frame)

    def screenshot(self, path: str | PathLike[str]) -> None:
        """Save the app's last frame, as this renderer draws it, as a PNG of the canvas's size."""
        self._display.put_under_canvas()
        self._screen.screenshot(self._app.canvas, path)

    def _play(
        self,
        devices: Devices,
        speaker: Speaker,
        overlay: Overlay,
        collector: Collector,
        after_frame: Callable[[], object] | None,
    ) -> None:
        app, pacer, rest = self._app, Pacer(self._screen.refresh_rate), Rest(self._app)
        overlay_events = OverlayEvents(overlay)
        waited = PERIOD
        while app.scenes:
            scene_ids = _scene_ids(app)
            for event in _get_events():
                if is_about_another(event, self._screen.window):
                    app.input.add_pygame_events([event])
                    continue
                rest.hear(event)
                self._route(event, overlay_events, devices)
                if event.type in (pygame.WINDOWRESTORED, pygame.WINDOWFOCUSGAINED):
                    pacer.try_vsync()
            rest.plan_turn(waited, inspecting=overlay.inspector is not None)
            if app.scenes and rest.runs_frame:
                overlay_events.frame(rest.raw_dt)
            if not app.scenes:
                return
            if rest.runs_frame:
                speaker.take(app.playlist)
                self._follow_full_screen()
                if rest.draws:
                    self._display.put_under_canvas()
                    overlay.draw(self._screen.draw, self._fit())
                if after_frame is not None:
                    after_frame()
            pacer.end_work()
            if rest.draws:
                self._screen.present()
            collector.set_loading(self._kernels.is_starting)
            collector.after_frame(
                idle=not app.scenes or app.scenes[-1].time.paused,
                scene_changed=_scene_ids(app) != scene_ids,
            )
            waited = (pacer.rest if rest.is_resting else pacer.wait)(self._kernels.work)

    def _route(self, event: pygame.Event, overlay_events: OverlayEvents, devices: Devices) -> None:
        letterbox = self._fit()
        if self._filter.is_input(event):
            self._handle(event)
            if self._app.scenes and overlay_events.consumes(event, letterbox):
                return
            devices.handle(event, letterbox)
        self._app.input.add_pygame_events([on_canvas(event, letterbox)])

    def _handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self._app.quit()
            case pygame.KEYDOWN if event.scancode == pygame.KSCAN_F11:
                self._app.fullscreen = not self._app.fullscreen

    def _follow_full_screen(self) -> None:
        if self._full_screen == bool(self._app.fullscreen):
            return
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._screen.window.set_fullscreen(desktop=True)
        else:
            self._screen.window.set_windowed()

    def _fit(self) -> Letterbox:
        """In points, as the mouse is. It is fitted in pixels, which a whole scale counts."""
        canvas, points, pixels = self._app.canvas, self._screen.window.size, self._screen.pixel_size
        if not canvas.pixel_art:
            return Letterbox.fit(canvas.size, points)
        return Letterbox.fit(canvas.size, pixels, whole=True).scaled(points[0] / max(pixels[0], 1))


@contextmanager
def open_window(
    app: App, *, title: str = "Hitstop", vsync: bool = True, renderer: RendererName = "auto"
) -> Iterator[Window]:
    """Raises `NoDisplayError` if none can open, or `NoGpuError` if `gpu` cannot be had."""
    if app.host:
        raise RuntimeError("this app has a PygameBridge to a window of yours: close that first")
    with (
        open_display(),
        closing(DisplaySurface(app.canvas)) as display,
        open_screen(renderer, title, _opening_size(app.canvas), vsync=vsync) as screen,
        BackgroundLoader() as kernels,
    ):
        yield Window(app, screen, kernels, display)


def _opening_size(canvas: Canvas) -> tuple[int, int]:
    """The canvas's own size, or less where the desktop would not hold it. Pixel art is enlarged."""
    desktop, wanted = pygame.display.get_desktop_sizes()[0], canvas.size
    if canvas.pixel_art:
        room = round(desktop[0] * _DESKTOP_SHARE), round(desktop[1] * _DESKTOP_SHARE)
        wanted = max(wanted, Letterbox.fit(canvas.size, room, whole=True).size)
    return min(wanted, Letterbox.fit(canvas.size, desktop).size)


def _scene_ids(app: App) -> list[int]:
    """Holding the scenes themselves would keep a popped one from being collected."""
    return [id(scene) for scene in app.scenes]
