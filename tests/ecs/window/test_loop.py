import gc
import subprocess
import sys

import pygame
import pytest

from ecs import App, Scene
from ecs.collector import Collector
from ecs.window import NoDisplayError
from tests.ecs.window import reporting_app


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    app = App()
    app.push(Scene())
    return app


def script(*steps):
    """An `after_frame` that takes one step a frame."""
    remaining = iter(steps)
    return lambda: next(remaining)()


def close_window():
    pygame.event.post(pygame.Event(pygame.QUIT))


def test_closing_the_window_quits_and_no_sound_device_was_opened(app):
    mixers = []
    app.run(after_frame=script(lambda: mixers.append(pygame.mixer.get_init()), close_window))
    assert (app.scenes, mixers) == ((), [None])


def test_run_returns_when_no_scene_is_left(app):
    (scene,) = app.scenes
    app.run(after_frame=app.pop)
    assert (app.scenes, scene.time.steps) == ((), 1)


def test_an_error_leaves_nothing_open_or_held(app):
    app.input.press("fire")
    with pytest.raises(ZeroDivisionError):
        app.run(after_frame=lambda: 1 / 0)
    assert gc.isenabled()
    assert not pygame.display.get_init()
    assert not app.input.begin_frame().held("fire")


def test_no_display_is_an_error_before_any_frame(app, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "etch-a-sketch")
    with pytest.raises(NoDisplayError):
        app.run()
    assert app.scenes[0].time.raw_elapsed == 0


def test_the_collector_hears_of_pauses_and_scene_changes(app, monkeypatch):
    heard = []
    monkeypatch.setattr(Collector, "after_frame", lambda _, **state: heard.append(state))

    def pause():
        app.scenes[0].time.pause()

    def replace_scene():
        app.replace(Scene())

    app.run(after_frame=script(pause, replace_scene, close_window))
    assert heard == [
        {"idle": True, "scene_changed": False},
        {"idle": False, "scene_changed": True},
        {"idle": False, "scene_changed": False},
    ]


def test_a_real_window_takes_real_keys_and_clicks(xvfb):
    def xdotool(command):
        return subprocess.check_output(["xdotool", *command.split()], env=xvfb, timeout=10)

    command = [sys.executable, "-u", reporting_app.__file__]
    with subprocess.Popen(command, env=xvfb, stdout=subprocess.PIPE, text=True) as game:
        heard = map(str.strip, game.stdout)
        assert next(heard) == "ready"
        window = int(xdotool(f"search --pid {game.pid}"))

        # Held for long enough that the X server starts to repeat the key.
        xdotool(f"windowfocus --sync {window} keydown w sleep 0.8 keyup w")
        assert [next(heard), next(heard)] == ["up pressed", "up released"]

        xdotool(f"windowsize --sync {window} 640 640 mousemove --window {window} 160 230 click 1")
        assert next(heard) == "fire at 320 180"

        xdotool("key Escape")
        assert list(heard) == []
    assert game.returncode == 0


def test_the_window_follows_fullscreen_and_f11_writes_it(app, monkeypatch):
    calls = []

    class Window(pygame.Window):
        def set_fullscreen(self, desktop):
            calls.append("full")

        def set_windowed(self):
            calls.append("windowed")

    def press_f11():
        pygame.event.post(pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_F11, key=0, mod=0))

    def fill_the_screen():
        calls.append(app.fullscreen)
        app.fullscreen = True

    monkeypatch.setattr(pygame, "Window", Window)
    app.fullscreen = True
    app.run(after_frame=script(press_f11, fill_the_screen, lambda: None, close_window))
    assert calls == ["full", "windowed", False, "full"]
