"""The engine's input, sound, canvas and inspector, in a loop and a window of the user's own."""

from collections.abc import Iterable
from functools import partial
from typing import Self

import pygame

from ecs.app import App
from ecs.devtools.overlay import Overlay
from ecs.draw import Canvas
from ecs.draw.letterbox import Letterbox
from ecs.draw.software import SoftwareRenderer
from ecs.draw.surfaces import check_surface
from ecs.sound.speaker import Speaker
from ecs.window.devices import Devices
from ecs.window.events import EventFilter, on_canvas
from ecs.window.overlay_events import OverlayEvents


class PygameBridge:
    """Joins an app to your own pygame loop: `feed` it events, call `app.frame`, and `draw`.

    It also plays the app's sounds. Make it once your window is open.

    Example:
        ```python
        import pygame

        from ecs import App, Scene
        from ecs.window import PygameBridge

        app = App(size=(640, 480))
        app.push(Scene())
        screen = pygame.display.set_mode((640, 480), pygame.HIDDEN)
        with PygameBridge(app) as bridge:
            bridge.feed(pygame.event.get())
            app.frame(1 / 60)
            screen.fill("navy")
            bridge.draw(screen)
            pygame.display.flip()
        pygame.display.quit()
        ```
    """

    def __init__(self, app: App) -> None:
        if not isinstance(app, App):
            raise TypeError(f"expected an App, such as an EsperGame's `app`, not {app!r}")
        if not pygame.display.get_init():
            raise RuntimeError("open your window before you make a PygameBridge")
        if app.host:
            raise RuntimeError("this app already has a PygameBridge: close that one first")
        self._app = app
        self._devices, self._speaker = Devices(app.input), Speaker()
        self._overlay, self._filter = Overlay(app), EventFilter()
        self._overlay_events = OverlayEvents(self._overlay)
        self._renderer = SoftwareRenderer()
        window = pygame.display.get_surface()
        self._letterbox = self._fit(window.size if window else app.canvas.size)
        self._is_open, app.host = True, self._frame

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def feed(self, events: Iterable[pygame.Event]) -> list[pygame.Event]:
        """Give the app these events, and return those that the inspector did not take."""
        self._check_open()
        left = []
        for event in events:
            if self._filter.is_input(event):
                if self._app.scenes and self._overlay_events.consumes(event, self._letterbox):
                    continue
                self._devices.handle(event, self._letterbox)
            left.append(event)
        self._app.input.add_pygame_events([on_canvas(e, self._letterbox) for e in left])
        return left

    def draw(self, surface: pygame.Surface) -> None:
        """Draw the last frame's canvas, and the inspector, over what is on the surface.

        The canvas is fitted to the surface, and mouse events are taken to be in its pixels.
        """
        self._check_open()
        check_surface(surface)
        if (bits := surface.get_bitsize()) != 32:
            raise ValueError(f"draw needs a surface made with depth=32, not one of {bits} bits")
        if surface.width and surface.height:
            box, (left, top) = self._fit(surface.size), surface.get_abs_offset()
            corner = left + box.corner[0], top + box.corner[1]
            self._letterbox = Letterbox(box.canvas_size, corner, box.size, box.whole)
            self._overlay.draw(partial(self._draw_on, surface), box)

    def close(self) -> None:
        """Stop the sound, close the pads and the inspector, and let go of every action."""
        if self._is_open:
            self._is_open, self._app.host = False, None
            self._overlay.close()
            self._speaker.close()
            self._devices.close()

    def _frame(self, raw_dt: float) -> None:
        """`app.frame` comes here, so that the inspector can time it and step it."""
        self._app.host = None
        try:
            self._overlay_events.frame(raw_dt, keep_text_input=True)
        finally:
            self._app.host = self._frame if self._is_open else None
        self._speaker.take(self._app.playlist)

    def _draw_on(self, surface: pygame.Surface, canvas: Canvas, box: Letterbox) -> None:
        self._renderer.render(canvas, surface.subsurface(box.corner, box.size), clear=False)

    def _fit(self, size: tuple[int, int]) -> Letterbox:
        return Letterbox.fit(self._app.canvas.size, size, whole=self._app.canvas.pixel_art)

    def _check_open(self) -> None:
        if not self._is_open:
            raise RuntimeError("this PygameBridge is closed")
