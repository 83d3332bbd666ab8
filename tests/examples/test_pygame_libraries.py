"""The examples that use pygame_gui and pymunk."""

import os
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from ecs import Position
from ecs.saves import SaveFormat
from ecs.testing import Harness
from ecs.window import open_window
from tests.virtual_display import virtual_display

FOLDER = Path(__file__).parents[2] / "examples"


def crates():
    example = SimpleNamespace(**runpy.run_path(str(FOLDER / "pymunk_crates.py")))
    return Harness(example.make_app())


def heights(game):
    return [at.y for _, (at,) in game.world.each(Position)]


def test_crates_land_and_a_click_drops_another():
    game = crates()
    game.point(1100, 100)
    game.tap("drop")
    game.seconds(5)
    assert len(heights(game)) == 13
    assert max(heights(game)) == pytest.approx(270, abs=1) == heights(game)[-1]


def test_crates_freeze_in_a_hit_stop_and_slow_in_slow_motion():
    plain, game = crates(), crates()
    game.tap("hit")
    frozen = heights(game)
    game.seconds(0.3)
    assert heights(game) == frozen
    game.press("slow")
    game.until(lambda: game.scene.time.steps == 5)
    assert game.until(lambda: game.scene.time.steps == 15) == 50
    plain.frames(15)
    assert heights(game) == heights(plain) != frozen


def test_crates_fall_on_from_where_a_rewind_or_a_load_puts_them(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    import pymunk_crates

    game, saves = Harness(pymunk_crates.make_app()), SaveFormat("crates")
    game.frames(12)
    saves.write(game.scene, tmp_path / "slot.save")
    game.frames(12)
    expected = heights(game)
    game.seconds(2)
    game.scene.rewind.back_to(12)
    game.until(lambda: game.scene.time.steps == 24)
    assert heights(game) == pytest.approx(expected)
    saves.read(tmp_path / "slot.save").load(game.scene)
    game.frames(12)
    assert heights(game) == pytest.approx(expected)


@pytest.mark.skipif(sys.platform != "linux", reason="drives its window through X11")
def test_the_pygame_gui_menu_takes_real_clicks_and_keys_when_letterboxed(
    dummy_display, monkeypatch
):
    def xdotool(command):
        return subprocess.check_output(["xdotool", *command.split()], timeout=10, text=True)

    def until(condition):
        deadline = time.raw_elapsed + 10
        while not condition():
            assert time.raw_elapsed < deadline
            yield

    def click(x, y):
        xdotool(f"mousemove {x // 2} {y // 2 + 105}")
        yield from until(lambda: pygame.mouse.get_pos() == (x, y))
        yield
        xdotool("mousedown 1")
        yield from until(lambda: pygame.mouse.get_pressed()[0])
        xdotool("mouseup 1")

    def script():
        [number] = xdotool(f"search --onlyvisible --pid {os.getpid()}").split()
        xdotool(f"windowmove {number} 0 0 windowsize --sync {number} 480 480 windowfocus {number}")
        yield from click(160, 64)
        yield from until(lambda: time.is_frozen)
        yield from click(160, 180)
        xdotool("key B o keydown x")
        yield from until(lambda: pygame.key.get_pressed()[pygame.K_x])
        xdotool("keyup x")
        yield from until(lambda: Harness(app).texts[0].startswith("Box"))
        yield from click(160, 244)
        yield from until(lambda: False)  # the button quits

    with virtual_display() as variables:
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        try:
            app = runpy.run_path(str(FOLDER / "pygame_gui_menu.py"))["make_app"]()
            time = app.scenes[0].time
            with open_window(app) as window:
                window.run(after_frame=script().__next__)
        finally:
            pygame.display.quit()  # before its server goes
    assert app.scenes == ()
