"""The loop behind `App.run`: events, a frame, drawing, and the wait for the next."""

from collections.abc import Callable
from contextlib import closing

import pygame

from ecs.app import App
from ecs.collector import Collector
from ecs.letterbox import Letterbox
from ecs.sound.speaker import Speaker
from ecs.window.devices import Devices
from ecs.window.display import open_display
from ecs.window.pacing import PERIOD, Pacer
from ecs.window.screen import Screen, SoftwareScreen


def run(
    app: App,
    *,
    title: str = "Hitstop",
    vsync: bool = True,
    after_frame: Callable[[], object] | None = None,
) -> None:
    """Run `app` in a window until it has no scene. Raises `NoDisplayError` if none can open."""
    with (
        open_display(),
        closing(SoftwareScreen(title, _opening_size(app.canvas.size), vsync=vsync)) as screen,
        closing(Devices(app.input)) as devices,
        closing(Speaker()) as speaker,
        Collector() as collector,
    ):
        _Loop(app, screen, devices, speaker, collector).run(after_frame)


def _opening_size(canvas_size: tuple[int, int]) -> tuple[int, int]:
    """The canvas's own size, or less where the desktop would not hold it."""
    desktop = pygame.display.get_desktop_sizes()[0]
    return min(canvas_size, Letterbox.fit(canvas_size, desktop).size)


class _Loop:
    def __init__(
        self, app: App, screen: Screen, devices: Devices, speaker: Speaker, collector: Collector
    ) -> None:
        self._app = app
        self._screen = screen
        self._devices = devices
        self._speaker = speaker
        self._collector = collector
        self._pacer = Pacer(screen.refresh_rate)
        self._full_screen = False

    def run(self, after_frame: Callable[[], object] | None) -> None:
        app = self._app
        raw_dt = PERIOD
        while app.scenes:
            scene_ids = _scene_ids(app)
            for event in pygame.event.get():
                self._handle(event)
            if app.scenes:
                app.frame(raw_dt)
            if not app.scenes:
                return
            self._speaker.take(app.playlist)
            self._screen.draw(app.canvas, self._letterbox())
            if after_frame is not None:
                after_frame()
            self._screen.present()
            self._collector.after_frame(
                idle=not app.scenes or app.scenes[-1].time.paused,
                scene_changed=_scene_ids(app) != scene_ids,
            )
            raw_dt = self._pacer.wait()

    def _handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                self._app.quit()
            case pygame.KEYDOWN if event.scancode == pygame.KSCAN_F11:
                self._toggle_full_screen()
            case pygame.WINDOWRESTORED | pygame.WINDOWFOCUSGAINED:
                self._pacer.try_vsync()
        self._devices.handle(event, self._letterbox())

    def _toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._screen.window.set_fullscreen(desktop=True)
        else:
            self._screen.window.set_windowed()

    def _letterbox(self) -> Letterbox:
        return Letterbox.fit(self._app.canvas.size, self._screen.window.size)


def _scene_ids(app: App) -> list[int]:
    """Ids, because holding the scenes themselves would keep one that left from being collected."""
    return [id(scene) for scene in app.scenes]
