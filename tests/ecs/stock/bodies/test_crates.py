import pytest

from ecs import Body, Clock, Component, Pushable, Solid, TimeScale, Velocity, system
from tests.ecs.stock.bodies.playground import Playground


class Walk(Component):
    x: float
    y: float = 0.0


@system(clock=Clock.SIM)
def walk(wish: Walk, go: Velocity, body: Body, dt: float) -> None:
    go.approach(wish.x, go.y if body.gravity else wish.y, by=600 * dt)


def yard(level=None, x=0, y=0, gravity=0):
    ground = Playground(level)
    ground.scene.add_system(walk)
    return ground, ground.spawn(x, y, Body(16, 16, gravity), Solid(16, 16), Pushable(30))


@pytest.mark.parametrize("is_solid", [False, True])
@pytest.mark.parametrize(("x", "y"), [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_it_moves_evenly_at_its_speed_and_stops_with_the_pusher(x, y, is_solid):
    ground, crate = yard()
    parts = [Body(10, 10), wish := Walk(70 * x, 70 * y), Solid(10, 10)]
    ground.spawn(-15 * x, -15 * y, *parts[: 2 + is_solid])
    ground.step(15)
    for _ in range(10):
        ground.step()
        assert (crate.body.moved_x, crate.body.moved_y) == pytest.approx((x / 2, y / 2))
    wish.x = wish.y = 0
    ground.step(6)
    assert (crate.body.moved_x, crate.body.moved_y) == (0, 0)


def test_with_gravity_it_is_pushed_up_to_a_wall_and_not_by_standing_on_it():
    ground, crate = yard(["....#", "....#", "#####"], 36, 24, gravity=900)
    hero = ground.hero(20, 22, Walk(70))
    rider = ground.hero(36, 6)
    ground.step(70)
    assert (crate.place, hero.place, rider.place) == ((56, 24), (43, 22), (56, 6))


@pytest.mark.parametrize(
    ("pusher", "pushed", "step"), [(0, 1, 0), (1, 0, 0), (1, 0.5, 0.25), (0.25, 1, 0.25)]
)
def test_the_slower_of_the_two_sets_the_pace(pusher, pushed, step):
    ground, crate = yard()
    hero = ground.spawn(-13, 0, Body(10, 10), Walk(60))
    ground.step(10)
    ground.world.add(hero.entity, TimeScale(pusher))
    ground.world.add(crate.entity, TimeScale(pushed))
    ground.step(25)
    assert (hero.body.moved_x, crate.body.moved_x) == pytest.approx((step, step))


def test_two_that_push_against_each_other_get_nowhere():
    ground, crate = yard()
    for side in -1, 1:
        ground.spawn(13 * side, 0, Body(10, 10), Walk(-70 * side))
    ground.step(20)
    assert crate.place == (0, 0)


def test_it_says_what_it_lacks():
    ground, crate = yard()
    ground.spawn(50, 0, Body(4, 4))
    ground.world.remove(crate.entity, Body)
    with pytest.raises(ValueError, match=f"entity {crate.entity}: a Pushable needs both"):
        ground.step()
