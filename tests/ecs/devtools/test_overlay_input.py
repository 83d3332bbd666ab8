import pygame
import pytest

from ecs import Position
from tests.ecs.desk import SCANCODES, Desk
from tests.ecs.rig import Rig

BUTTONS = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP


@pytest.fixture
def desk():
    rig = Rig(dev=True)
    rig.world.spawn(Position())
    return Desk(rig.app)


def keys_that_reached(desk):
    names = {code: name for name, code in SCANCODES.items()}
    return [names[event.scancode] for event in desk.reached_game(pygame.KEYDOWN)]


def test_closed_everything_reaches_the_game(desk):
    desk.press("f5", "f6", "w")
    desk.click_at(20, 20)
    assert (keys_that_reached(desk), len(desk.reached_game(*BUTTONS))) == (["f5", "f6", "w"], 2)


def test_without_dev_the_backquote_is_the_games_and_so_is_an_f3_that_it_binds(desk):
    desk.app.dev = False
    desk.press("grave", "f3", "f3")
    desk.app.input.bind("map", "key:f3")
    desk.press("f3")
    assert (keys_that_reached(desk), desk.texts) == (["grave", "f3"], [])


def test_what_is_typed_in_the_console_does_not_reach_the_game_but_releases_do(desk):
    desk.press("grave", "w", "enter", "escape", "a")
    assert keys_that_reached(desk) == ["a"]
    assert SCANCODES["w"] in [event.scancode for event in desk.reached_game(pygame.KEYUP)]


def test_keys_drive_the_game_under_the_inspector_until_a_field_is_typed_in(desk):
    desk.press("f3", "w")
    desk.click_at(640, 360)
    desk.click("x")
    desk.press("1", "enter", "s")
    assert keys_that_reached(desk) == ["w", "s"]


def test_no_use_of_the_mouse_on_a_panel_reaches_the_game(desk):
    desk.press("f3")
    desk.click("Systems")
    desk.click_at(20, 200, pygame.BUTTON_RIGHT)
    desk.scroll("Systems", 1)
    assert desk.reached_game(*BUTTONS, pygame.MOUSEWHEEL, pygame.MOUSEMOTION) == []


def test_a_click_on_the_picture_picks_or_else_is_the_games(desk):
    desk.press("f3")
    desk.click_at(640, 500)
    desk.click("Pick")
    assert desk.reached_game(*BUTTONS) == []
    desk.click_at(640, 360)
    assert (len(desk.reached_game(*BUTTONS)), desk.overlay.inspector.focus.selection) == (2, None)


def test_a_button_that_went_down_in_the_game_comes_up_there_even_over_a_panel(desk):
    desk.post(pygame.MOUSEBUTTONDOWN, pos=(640, 360), button=pygame.BUTTON_LEFT)
    desk.press("f3")
    desk.post(pygame.MOUSEBUTTONUP, pos=(20, 200), button=pygame.BUTTON_LEFT)
    assert len(desk.reached_game(*BUTTONS)) == 2
