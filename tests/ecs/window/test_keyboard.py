import subprocess
import sys

import pygame

from ecs import Position
from tests.ecs.desk import Desk
from tests.ecs.rig import Rig
from tests.ecs.window import typing_app


def test_text_input_is_on_only_while_a_panel_takes_text(monkeypatch):
    states = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: states.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: states.append("off"))
    rig = Rig(dev=True)
    entity = rig.world.spawn(Position(12, 0))
    desk = Desk(rig.app)
    desk.press("w", "f3")
    assert states == ["off"]
    desk.press("grave")
    desk.type("help")
    desk.press("grave")
    assert (states, desk.reached_game(pygame.TEXTINPUT)) == (["off", "on", "off"], [])
    desk.click_at(652, 360)
    desk.edit("x", "5")
    assert (states[3:], rig.world.get(entity, Position).x) == (["on", "off"], 5)


def test_a_real_keyboard_has_its_own_labels_and_types_only_when_asked(xvfb):
    def run(command):
        return subprocess.check_output(command.split(), env=xvfb, timeout=10)

    command = [sys.executable, "-u", typing_app.__file__]
    with subprocess.Popen(command, env=xvfb, stdout=subprocess.PIPE, text=True) as game:
        heard = map(str.strip, game.stdout)
        assert next(heard) == "'W A Semicolon M 1 Apostrophe Space'"
        window = int(run(f"xdotool search --pid {game.pid}"))
        run(f"xdotool windowfocus --sync {window} key w")
        assert next(heard) == "key:w"
        try:
            run("setxkbmap fr")
            run("xdotool key z")
            assert {next(heard), next(heard)} == {ascii("Z Q M Comma 1 Ù Space"), "key:w"}
            run("xdotool key Return sleep 0.2")
            assert next(heard) == "key:enter"
            run("xdotool key z")
            assert next(heard) == "typed z"
        finally:
            run("setxkbmap us")
            run("xdotool key Escape")
