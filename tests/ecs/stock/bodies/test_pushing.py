import pytest

from ecs import Clock, LocalTransform, TimeScale, TransformPlugin, system
from ecs.stock.bodies.components import Body, Solid
from tests.ecs.stock.bodies.playground import Playground

FLOOR = "..........#\n" * 2 + "###########"  # its top is at 32, and the wall at 160


def riding(*components, one_way=False):
    game = Playground()
    lift = game.spawn(0, 14, Solid(40, 8, one_way), *components)
    hero = game.hero(0, 0)
    game.step()
    return game, lift, hero


@pytest.mark.parametrize("one_way", [False, True])
@pytest.mark.parametrize("speed", [(50, 0), (0, -70), (-30, 900), (9000, -9000), (0.001, 0.001)])
def test_a_platform_carries_its_rider_on_its_own_time(speed, one_way):
    game, lift, hero = riding(TimeScale(0.5), one_way=one_way)
    lift.velocity.x, lift.velocity.y = speed
    for _ in range(20):
        game.step()
        assert hero.body.floor == lift.entity
    assert hero.place == pytest.approx((speed[0] / 6, speed[1] / 6))
    assert (hero.velocity.x, hero.velocity.y) == (0, 0)


def test_a_platform_whose_position_is_set_carries_its_rider():
    game, lift, hero = riding()

    @system(clock=Clock.SIM)
    def jerk(tick):
        lift.at.x += 100
        lift.at.y += 50 if tick.time.steps % 2 else -50

    game.scene.add_system(jerk)
    game.step(4)
    assert (hero.place, hero.body.floor) == ((400, 0), lift.entity)


def test_the_rider_of_a_platform_that_follows_a_parent_is_not_a_step_late():
    game, lift, hero = riding()
    game.scene.add_plugin(TransformPlugin())
    ship = game.spawn(0, 0, vx=60, vy=-120)
    game.world.set_parent(lift.entity, ship.entity)
    game.world.add(lift.entity, LocalTransform(y=14))
    game.step(10)
    assert hero.place == ship.place == pytest.approx((10, -20))


def test_a_frozen_platform_holds_its_rider_who_can_still_walk():
    game, lift, hero = riding()
    lift.velocity.y, hero.velocity.x = 500, 60
    game.time.freeze_entity_for(lift.entity, 9)
    game.step(10)
    assert (hero.place, hero.body.floor) == ((pytest.approx(10), 0), lift.entity)


def test_a_frozen_rider_is_carried_and_keeps_its_velocity():
    game, lift, hero = riding()
    lift.velocity.x, lift.velocity.y, hero.velocity.x, hero.velocity.y = 60, 60, -99, -300
    game.time.freeze_entity_for(hero.entity, 9)
    game.step(10)
    assert hero.place == pytest.approx((10, 10))
    assert (hero.velocity.x, hero.velocity.y) == (-99, -300)


def test_a_rider_that_the_game_moves_away_is_left_there():
    game, lift, hero = riding()
    lift.velocity.x, hero.at.y = 600, -100
    game.step()
    assert (hero.at.x, hero.body.on_floor) == (0, False)


@pytest.mark.parametrize("speed", [-100, 0, 100])
def test_it_drops_through_a_moving_platform(speed):
    game, lift, hero = riding(one_way=True)
    lift.velocity.y = speed
    game.step()
    hero.body.drop_through = True
    game.step(30)
    assert hero.at.y > lift.at.y + 50


def test_a_top_down_body_is_not_dragged_by_what_it_leans_on():
    game, lift, hero = riding()
    hero.body.gravity, lift.velocity.x = 0, 60
    game.step(5)
    assert hero.at.x == 0


def test_a_wall_scrapes_a_rider_off_without_crushing_it():
    game = Playground("..#")
    lift, hero = game.spawn(0, 24, Solid(40, 8), vx=60), game.hero(0, 10)
    game.step(70)
    assert (hero.at.x, hero.body.crushed) == (27, False)
    assert hero.at.y > lift.at.y


@pytest.mark.parametrize("speed", [60, 6000])
def test_a_solid_pushes_at_any_speed(speed):
    game = Playground(FLOOR)
    hero, pusher = game.hero(20, 22), game.spawn(0, 20, Solid(2, 20))
    game.step()
    pusher.velocity.x = speed
    game.step(6000 // speed)
    assert (hero.place, hero.body.crushed) == ((pytest.approx(106), 22), False)


def test_a_crushed_body_stays_out_of_the_wall_and_recovers():
    game = Playground(FLOOR)
    hero, press = game.hero(80, 22), game.spawn(80, -10, Solid(40, 20), vy=60)
    game.step(11)
    assert not hero.body.crushed
    game.step(10)
    assert (hero.place, hero.body.crushed) == ((80, 22), True)
    press.velocity.y = -60
    game.step(15)
    assert (hero.place, hero.body.crushed) == ((80, 22), False)


def test_a_solid_that_appears_on_a_body_ejects_it_but_never_through_a_wall():
    game = Playground("#######\n.......\n.......\n#######\n.......", (16, 12))
    hero = game.hero(56, 26)
    game.spawn(50, 24, Solid(100, 24))
    game.step()
    assert hero.place == (105, 26)


def test_a_one_way_lift_passes_a_rider_that_a_ceiling_stops():
    game = Playground("###")
    hero = game.hero(24, 40)
    game.spawn(24, 54, Solid(40, 8, one_way=True), vy=-60)
    for _ in range(30):
        game.step()
        assert hero.at.y >= 26
        assert not hero.body.crushed


@pytest.mark.parametrize("speed", [(0, -200), (90, -40), (-300, 700)])
def test_a_lift_carries_rows_and_stacks_of_crates_and_their_rider(speed):
    game = Playground()
    lift = game.spawn(16, 12, Solid(80, 8))
    places = [(x, y) for y in (-32, 0, -16) for x in (16, 0, 32)]
    things = [game.crate(*place) for place in places] + [game.hero(16, -50)]
    game.step(3)
    lift.velocity.x, lift.velocity.y = speed
    game.step(12)
    for thing, (x, y) in zip(things, [*places, (16, -50)], strict=True):
        assert thing.place == pytest.approx((x + speed[0] / 5, y + speed[1] / 5))
        assert (thing.body.on_floor, thing.body.crushed) == (True, False)


def test_a_solid_pushes_a_row_of_crates():
    game = Playground(FLOOR)
    crates = [game.crate(x, 24) for x in (60, 20, 40)]
    game.spawn(0, 24, Solid(10, 10), vx=120)
    game.step(30)
    assert [crate.at.x for crate in crates] == pytest.approx([105, 73, 89])
    assert not any(crate.body.crushed for crate in crates)


def test_solid_bodies_block_one_another_and_say_whom_they_met():
    game = Playground(FLOOR)
    left, right = game.crate(20, 24, vx=500), game.crate(100, 24)
    game.step(20)
    assert (left.at.x, right.at.x, left.body.wall) == (84, 100, right.entity)


def test_a_walking_crate_carries_its_rider():
    game = Playground(FLOOR)
    crate, hero = game.crate(20, 24), game.hero(20, 6)
    game.step()
    crate.velocity.x = 60
    game.step(30)
    assert hero.place == pytest.approx((50, 6))


def test_crates_that_are_spawned_in_one_place_come_apart():
    game = Playground(FLOOR)
    crates = [game.crate(80, 24) for _ in range(3)]
    game.step(30)
    assert sorted(crate.place for crate in crates) == [(64, 24), (80, 8), (80, 24)]


def test_it_walks_along_many_solids_without_catching():
    game = Playground()
    for index in range(100):
        game.spawn(index * 0.7, 11, Solid(0.7, 2))
    hero = game.spawn(0, 0, Body(1, 20, gravity=900), vx=33)
    game.step(100)
    assert hero.place == (pytest.approx(55), 0)
