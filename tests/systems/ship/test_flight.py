import math

import pytest

from components.ship import Controls, Engine, Ship, Steering
from components.stats import Stats
from ecs import Velocity
from systems.ship.controls import read_controls
from systems.ship.flight import fly_ship
from tests.rig import Rig


@pytest.fixture
def rig():
    rig = Rig(read_controls, fly_ship, resources=[Steering(pointer_reach=100)])
    engine = Engine(thrust=600, turn_rate=math.pi, top_speed=150, drag=2)
    rig.nose, rig.velocity = Ship(), Velocity()
    rig.ship = rig.world.spawn(rig.nose, Controls(), engine, rig.velocity)
    return rig


def test_thrust_builds_speed_up_to_the_top(rig):
    rig.app.input.press("right")
    rig.frames(6)
    assert rig.velocity.x == pytest.approx(60)
    rig.until(1)
    assert rig.velocity.x == pytest.approx(150)
    rig.world.add(rig.ship, Stats(speed=1.2))
    rig.until(2)
    assert rig.velocity.x == pytest.approx(180)


def test_it_turns_the_short_way_at_its_turn_rate(rig):
    rig.app.input.press("up")
    rig.until(0.25)
    assert rig.nose.heading == pytest.approx(-math.pi / 4)
    rig.until(1)
    assert rig.nose.heading == pytest.approx(-math.pi / 2)


def test_a_coasting_ship_slows(rig):
    rig.velocity.x = 100
    rig.until(1)
    assert rig.velocity.x == pytest.approx(100 * math.exp(-2))


def test_holding_the_mouse_button_steers_toward_the_pointer(rig):
    rig.app.input.move_pointer(640, 410)
    rig.frames()
    assert rig.world.get(rig.ship, Controls) == Controls(0, 0)
    rig.app.input.press("click")
    rig.frames()
    assert rig.world.get(rig.ship, Controls) == Controls(0, 0.5)
