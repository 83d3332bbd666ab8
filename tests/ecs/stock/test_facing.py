from dataclasses import dataclass

import pytest

from ecs import Clock, Facing, Position, Res, Scene, Velocity, math, system
from ecs.testing import Harness


@pytest.mark.parametrize(
    ("x", "y", "side"), [(2, 1, "right"), (-3, -3, "left"), (1, -2, "up"), (0, 9, "down")]
)
def test_it_keeps_the_last_direction(x, y, side):
    facing = Facing()
    facing.turn(x, y)
    facing.turn(0, 0)
    assert facing.side == side
    assert (math.hypot(facing.x, facing.y), facing.angle) == pytest.approx((1, math.atan2(y, x)))


def test_positions_measure_to_one_another():
    here, there = Position(1, 1), Position(4, -3)
    assert (here.distance_to(there), here.direction_to(there)) == (5, (0.6, -0.8))
    assert here.direction_to(here) == (0, 0)


@pytest.mark.parametrize("compiled", [False, True])
def test_a_system_steers_with_them_and_lands_exactly_on_its_speed(compiled):
    @system(clock=Clock.SIM, compiled=compiled)
    def steer(at: Position, go: Velocity, facing: Facing, goal: Res[Goal], dt: float) -> None:
        x, y = at.direction_to(goal)
        go.approach(50 * x, 50 * y, by=600 * dt)
        facing.turn(go.x, go.y)

    scene = Scene()
    scene.add_system(steer)
    scene.world.add_resource(Goal(3, 4))
    scene.world.spawn(Position(), go := Velocity(), facing := Facing())
    game = Harness(scene)
    game.frames(1)
    assert (go.x, go.y, facing.x) == pytest.approx((6, 8, 0.6))
    game.frames(9)
    assert (go.x, go.y) == (30, 40)


@dataclass
class Goal:
    x: float
    y: float


@pytest.mark.parametrize("bad", [math.nan, math.inf])
def test_a_bad_vector_changes_nothing(bad):
    facing, go = Facing(), Velocity(1, 2)
    with pytest.raises(ValueError, match="infinite or NaN"):
        facing.turn(bad, 1)
    for arguments in (bad, 0, 1), (0, 0, -bad), (0, 0, -1):
        with pytest.raises(ValueError, match="approach takes"):
            go.approach(*arguments)
    assert (facing, go) == (Facing(), Velocity(1, 2))
