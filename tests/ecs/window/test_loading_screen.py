from threading import Event

import pygame
import pytest

from ecs import App, Scene, kernels
from ecs.draw.items import Text
from ecs.window.software_screen import SoftwareScreen

PATIENCE = 20  # seconds, so that a fault fails the test and does not hang it


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    app = App(size=(320, 180))
    app.push(Scene())
    return app


@pytest.fixture
def on_draw(monkeypatch):
    """Have a function called with the words of each picture that the window draws."""

    def listen(function):
        def draw_and_tell(screen, canvas, letterbox):
            draw(screen, canvas, letterbox)
            function([item.text for item in canvas.items() if isinstance(item, Text)])

        draw = SoftwareScreen.draw
        monkeypatch.setattr(SoftwareScreen, "draw", draw_and_tell)

    return listen


def test_no_frame_runs_and_no_key_counts_until_the_kernels_are_ready(app, on_draw, monkeypatch):
    def watch(words):
        pictures.append((words, scene.time.steps))
        if len(pictures) == 1:
            pygame.event.post(pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_RETURN))
        if len(pictures) == 3:
            compiled.set()

    def after_frame():
        held.append(app.input.begin_frame().held("start"))
        app.quit()

    (scene,), pictures, held, compiled = app.scenes, [], [], Event()
    app.input.bind("start", "key:enter")
    monkeypatch.setattr(kernels, "warm_up", lambda stop: compiled.wait(PATIENCE))
    on_draw(watch)
    app.run("Pong", after_frame=after_frame)
    assert pictures[:3] == [(["Pong", "Loading"], 0)] * 3
    assert (pictures[-1], held) == (([], 1), [False])


def test_closing_the_window_stops_the_compiler(app, on_draw, monkeypatch):
    (scene,), stopped = app.scenes, []
    monkeypatch.setattr(kernels, "warm_up", lambda stop: stopped.append(stop.wait(PATIENCE)))
    on_draw(lambda words: pygame.event.post(pygame.Event(pygame.QUIT)))
    app.run()
    assert (stopped, app.scenes, scene.time.steps) == ([True], (), 0)


def test_a_kernel_module_that_fails_is_an_error_before_any_frame(app, monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.setenv("HITSTOP_NUMBA", "1")
    monkeypatch.setattr(kernels, "KERNEL_MODULES", ["no_such_kernels"])
    with pytest.raises(ModuleNotFoundError, match="no_such_kernels"):
        app.run()
    assert app.scenes[0].time.steps == 0
