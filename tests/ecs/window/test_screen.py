import os
import subprocess
import sys
from types import SimpleNamespace

import moderngl
import numpy as np
import pygame
import pytest
from PIL import ImageGrab

from ecs import App, Clock, Phase, Scene, system
from ecs.draw import Canvas
from ecs.draw.letterbox import Letterbox
from ecs.window import NoGpuError, gpu_screen, open_window, opengl
from ecs.window.loop import Window
from ecs.window.opengl import is_emulated
from ecs.window.screen import open_screen
from tests.virtual_display import mesa_context, rgb

RED, BLUE, BLACK = [255, 0, 0], [0, 0, 255], [0, 0, 0]


@pytest.fixture(scope="module", autouse=True)
def _mesa():
    with mesa_context():
        yield


@system(clock=Clock.RAW, phase=Phase.RENDER)
def paint(tick):
    tick.canvas.background = 0x0000FF
    tick.canvas.rect(0, 0, 80, 45, color=0xFF0000, screen=True)


@pytest.fixture
def app(monkeypatch):
    monkeypatch.setenv("HITSTOP_NUMBA", "0")
    app, scene = App(size=(160, 90)), Scene()
    scene.add_system(paint)
    app.push(scene)
    return app


def chosen(app, renderer):
    with open_window(app, renderer=renderer) as window:
        window.run(after_frame=app.quit)
        return window.renderer


def xdotool(command):
    return subprocess.check_output(["xdotool", *command.split()], timeout=10, text=True)


@pytest.mark.parametrize(
    ("asked", "given"), [("auto", "software"), ("software", "software"), ("gpu", "gpu")]
)
@pytest.mark.skipif(sys.platform != "linux", reason="only on Xvfb is OpenGL sure to be Mesa's")
def test_mesa_is_used_only_if_asked_for(app, asked, given):
    assert chosen(app, asked) == given


@pytest.mark.parametrize(("asked", "given"), [("auto", "gpu"), ("software", "software")])
def test_hardware_is_used_unless_refused(app, monkeypatch, asked, given):
    monkeypatch.setattr(gpu_screen, "is_emulated", lambda driver: False)
    assert chosen(app, asked) == given


@pytest.mark.parametrize(
    ("driver", "emulated"),
    [
        ("llvmpipe (LLVM 15.0.6, 256 bits)", True),
        ("D3D12 (Microsoft Basic Render Driver)", True),
        ("Apple Software Renderer", True),
        ("AMD Radeon RX 6600 (navi23, LLVM 15.0.6, DRM 3.49)", False),
        ("Mesa Intel(R) UHD Graphics 620 (KBL GT2)", False),
    ],
)
def test_an_emulator_is_known_by_its_name(driver, emulated):
    assert is_emulated(driver) == emulated


def no_context(monkeypatch):
    monkeypatch.setitem(opengl._VERSION_3_3, pygame.GL_CONTEXT_MAJOR_VERSION, 9)


def no_moderngl(monkeypatch):
    monkeypatch.delitem(sys.modules, gpu_screen.__name__)
    monkeypatch.setitem(sys.modules, moderngl.__name__, None)


def no_shaders(monkeypatch):
    monkeypatch.setattr("ecs.draw.gpu.pipeline._source", lambda name: "#version 999")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(no_context, "no OpenGL 3.3"), (no_moderngl, "moderngl"), (no_shaders, "cannot run")],
)
def test_a_gpu_that_fails_is_an_error_only_if_asked_for(app, monkeypatch, spoil, cause):
    monkeypatch.setattr(gpu_screen, "is_emulated", lambda driver: False)
    spoil(monkeypatch)
    with pytest.raises(NoGpuError, match=cause):
        app.run(renderer="gpu")
    assert chosen(app, "auto") == "software"


def test_an_unknown_renderer_is_named(app):
    with pytest.raises(ValueError, match="'vulkan': use one of auto, gpu, software"):
        app.run(renderer="vulkan")


@pytest.mark.parametrize("renderer", ["gpu", "software"])
@pytest.mark.skipif(sys.platform != "linux", reason="drives its window through X11")
def test_a_resized_window_shows_the_picture_between_bars(app, renderer, tmp_path):
    def seen(size, *points):
        """Resize, let some frames pass, and look at the X server's own pixels."""
        number = xdotool(f"search --onlyvisible --pid {os.getpid()}").strip()
        xdotool(f"windowmove {number} 0 0 windowsize --sync {number} {size[0]} {size[1]}")
        yield from range(5)
        pixels = np.array(ImageGrab.grab((0, 0, *size)))
        shown.append([pixels[y, x].tolist() for x, y in points])

    def script():
        yield from seen(
            (320, 400), (9, 109), (0, 110), (159, 199), (160, 199), (319, 289), (9, 290)
        )
        yield from seen((400, 90), (119, 9), (120, 0), (199, 44), (199, 45), (279, 89), (280, 9))
        window.screenshot(tmp_path / "shot.png")
        yield app.quit()

    shown = []
    with open_window(app, renderer=renderer) as window:
        window.run(after_frame=script().__next__)
    assert shown == [[BLACK, RED, RED, BLUE, BLUE, BLACK]] * 2
    shot = rgb(pygame.image.load(tmp_path / "shot.png"))
    assert (shot.shape, shot[79, 44].tolist(), shot[80, 45].tolist()) == ((160, 90, 3), RED, BLUE)


@pytest.mark.parametrize("renderer", ["gpu", "software"])
def test_a_window_with_two_pixels_to_a_point_is_drawn_in_pixels(renderer):
    canvas = Canvas((160, 90), 0x0000FF)
    canvas.rect(0, 0, 80.5, 90, color=0xFF0000, screen=True)
    with open_screen(renderer, "dense", (320, 180), vsync=False) as screen:
        screen.draw(canvas, Letterbox.fit(canvas.size, (160, 90)))
        if renderer == "gpu":
            row = np.frombuffer(screen._context.screen.read((0, 90, 320, 1)), np.uint8)
        else:
            row = rgb(screen._output.to_surface())[:, 90]
    assert row.reshape(-1, 3).tolist() == [RED] * 161 + [BLUE] * 159


@pytest.mark.parametrize("renderer", ["gpu", "software"])
@pytest.mark.skipif(sys.platform != "linux", reason="drives its window through X11")
def test_pixel_art_opens_large_and_is_scaled_and_pointed_at_by_whole_pixels(app, renderer):
    @system(clock=Clock.RAW, phase=Phase.INPUT)
    def point(tick):
        seen["pointer"] = tick.input.pointer

    def script():
        seen["size"] = window._screen.window.size
        number = xdotool(f"search --onlyvisible --pid {os.getpid()}").strip()
        xdotool(f"windowmove {number} 0 0 windowsize --sync {number} 400 200")
        yield from range(5)
        xdotool(f"mousemove --window {number} 60 30")
        yield from range(5)
        seen["row"] = np.array(ImageGrab.grab((0, 10, 400, 11)))[0].tolist()
        yield app.quit()

    seen, app.canvas.pixel_art = {}, True
    app.scenes[0].add_system(point)
    with open_window(app, renderer=renderer) as window:
        window.run(after_frame=script().__next__)
    row = [BLACK] * 40 + [RED] * 160 + [BLUE] * 160 + [BLACK] * 40
    assert seen == {"size": (1440, 810), "pointer": (10, 10), "row": row}


def test_the_pointer_follows_a_whole_scale_that_is_counted_in_pixels_and_not_points():
    screen = SimpleNamespace(window=SimpleNamespace(size=(900, 600)), pixel_size=(1800, 1200))
    letterbox = Window(App(size=(320, 180), pixel_art=True), screen, None, None)._fit()
    assert (letterbox.corner, letterbox.size) == ((50, 75), (800, 450))
