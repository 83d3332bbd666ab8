import pygame
import pytest

from ecs import Image
from tests.ecs.desk import SCANCODES, Desk
from tests.ecs.rig import Rig


@pytest.fixture
def desk():
    desk = Desk(Rig(dev=True).app)
    desk.press("grave")
    return desk


def test_a_line_runs_and_is_answered_without_the_backquote(desk):
    desk.enter("speed 4")
    assert desk.app.speed == 4
    assert {"> speed 4", "The speed is 4."} <= set(desk.texts)


def test_history_and_completion(desk):
    desk.type("sp")
    desk.press("tab")
    desk.enter("2")
    desk.enter("speed 3")
    desk.press("up", "up", "up", "down", "up", "enter")
    assert desk.app.speed == 2


def test_keys_and_text_in_one_frame_act_in_order(desk):
    desk.type("speed 99")
    desk.post(pygame.KEYDOWN, scancode=SCANCODES["ctrl_left"])
    desk.post(pygame.KEYDOWN, scancode=SCANCODES["backspace"])
    desk.post(pygame.KEYUP, scancode=SCANCODES["ctrl_left"])
    desk.type("25")
    desk.post(pygame.KEYDOWN, scancode=SCANCODES["left"])
    desk.post(pygame.KEYDOWN, scancode=SCANCODES["space"])  # which confirms in a menu
    desk.enter(".")
    assert desk.app.speed == 2.5


def test_a_held_backspace_repeats(desk):
    desk.type("xxxxx")
    desk.post(pygame.KEYDOWN, scancode=SCANCODES["backspace"])
    desk.frames(35)
    desk.enter("pause")
    assert "Paused." in desk.texts


def test_whatever_a_command_raises_is_shown(desk, caplog):
    desk.app.scenes[0].on_console("divide", lambda tick: 1 / 0)
    desk.app.scenes[0].on_console("find", lambda tick, name: tick.world.catalog(Image)[name])
    for line in "speed -1", "find ghost", "divide":
        desk.enter(line)
    assert {
        "speed must be finite and at least 0, not -1.0",
        "no Image is named 'ghost'",
        "ZeroDivisionError: division by zero in console command 'divide'",
    } <= set(desk.texts)
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]


def test_a_long_answer_wraps_and_scrolls(desk):
    desk.app.scenes[0].on_console("count", lambda tick: "\n".join(map(str, range(30))) + "é" * 300)
    desk.enter("count")
    assert (desk.page.count("é"), "0" in desk.texts) == (300, False)
    desk.press(*["page_up"] * 9)
    assert {"> count", "0"} <= set(desk.texts)
    desk.enter("pause")
    assert "Paused." in desk.texts
