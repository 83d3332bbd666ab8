from dataclasses import dataclass

import pytest

from ecs import Clock, Component, Position, Scene, TimeEffect, TimeZone
from ecs.devtools.inspector.time_status import status
from tests.ecs.desk import Desk
from tests.ecs.rig import Rig

X = "\N{MULTIPLICATION SIGN}"


@dataclass
class Shop:
    pass


class Player(Component):
    pass


@pytest.fixture
def rig():
    rig = Rig()
    rig.player = rig.world.spawn(Player(), Position())
    return rig


@pytest.mark.parametrize(
    ("bend", "line"),
    [
        (lambda rig: None, f"running at {X}1"),
        (lambda rig: setattr(rig.app, "halted", True), "halted by the debugger, with app.halted"),
        (lambda rig: rig.app.console("pause"), "paused by the console"),
        (lambda rig: rig.app.push(Scene()), "covered by scene 2, until that is popped"),
        (lambda rig: rig.app.console("speed 0"), "frozen by app.speed, which is set to 0"),
        (
            lambda rig: setattr(rig.time, "scale", 0),
            "frozen by scene.time.scale, which is set to 0",
        ),
        (lambda rig: rig.time.freeze_for(0.25, key="hit"), "frozen by “hit” for 0.25 s more"),
        (
            lambda rig: rig.world.spawn(Shop(), TimeEffect(0, label="shop", exclude=[Player])),
            "frozen by “shop” while #2 Shop lives, except for Player",
        ),
        (
            lambda rig: rig.time.freeze(rig.player),
            "frozen by “anonymous” while #1 Player lives",
        ),
        (
            lambda rig: (rig.time.freeze_for(1, key="a"), rig.time.scale_by(0.5, key="a")),
            f"running at {X}0.5: “a” {X}0.5",
        ),
        (
            lambda rig: (rig.time.freeze_for(1, key="a"), rig.time.limit_channel("a", 0.1, 1)),
            f"running at {X}0.1: “a” {X}0.1",
        ),
        (
            lambda rig: rig.time.freeze_entity_for(rig.player, 1),
            f"running at {X}1; frozen by effects of their own: #1 Player",
        ),
    ],
)
def test_the_status_names_what_stops_or_slows_a_scene(rig, bend, line):
    bend(rig)
    assert " ".join(status(rig.app, rig.scene)) == line


def test_a_halt_hides_neither_the_games_own_pause_nor_a_freeze(rig):
    def open_menu():
        rig.time.pause(rig.player)

    open_menu()
    rig.time.freeze_for(1, label="hit")
    rig.app.halted = True
    line = open_menu.__code__.co_firstlineno + 1
    assert status(rig.app, rig.scene) == (
        "halted",
        "by the debugger, with app.halted; "
        f"also paused by the game, in open_menu (test_time_status.py:{line}), "
        "while #1 Player lives; also frozen by “hit” for 1.00 s more",
    )


def test_each_effect_shows_its_channel_owner_time_left_and_mask(rig):
    desk = Desk(rig.app)
    rig.world.spawn(Position(), TimeZone(0.5, 40, label="tar", only=Player))
    rig.time.scale_by(0.5, 8, key="slow", label="potion", owner=rig.player)
    rig.time.scale_by(0.2, key="slow", label="focus", exclude=[rig.player])
    rig.time.freeze_entity_for(rig.player, 2, label="stun", clock=Clock.SIM)
    rig.time.scale = 0.0  # so that only the raw one ages
    desk.press("f3")
    assert desk.row("potion") == [f"{X}0.5", "potion", "masked", "7.98 s RAW"]
    assert desk.row("focus") == [f"{X}0.2", "focus", "lasts"]
    assert desk.row("stun") == [f"{X}0", "stun", "2.00 s SIM"]
    assert {
        "channel slow · owner #1 Player · on all",
        "channel slow · no owner · on all but #1 Player",
        "no channel · no owner · on #1 Player",
        "on Player within 40 of #2 TimeZone",
    } <= set(desk.texts)


def test_each_scene_of_a_stack_has_a_status_and_can_be_chosen(rig):
    rig.app.push(Scene())
    desk = Desk(rig.app)
    desk.press("f3")
    assert (desk.row("Scene 2")[1], desk.row("Scene 1")[1]) == ("RUNNING", "COVERED")
    assert "Player" not in desk.texts
    desk.click("Scene 1")
    assert "Player" in desk.texts
