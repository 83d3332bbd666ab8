import math

import pytest

from ecs import NO_ENTITY, Position, TimeScale, Velocity
from ecs.spatial.solid_grid import Cell, SolidGrid
from ecs.stock.bodies.components import Body, Solid
from tests.ecs.stock.bodies.playground import Playground

ROOM = """
    ########
    #......#
    #......#
    #......#
    ########
"""
HILLS = r"""
    ..............................
    ..............................
    ...../\.........ab#cd.........
    ..../##\../#\.ab#####cd./\/\..
    ##############################
"""


def test_it_lands_exactly_and_move_leaves_it_alone():
    game = Playground(ROOM)
    hero = game.hero(40, 30, vx=60)
    game.step(30)
    assert hero.place == (pytest.approx(70), 54)
    assert (hero.body.on_floor, hero.body.floor, hero.velocity.y) == (True, NO_ENTITY, 0)
    assert (hero.body.moved_x, hero.body.moved_y) == (pytest.approx(1), 0)


def test_a_body_with_no_velocity_gets_one():
    game = Playground(ROOM)
    rock = game.world.spawn(Position(40, 30), Body(8, 8, gravity=900))
    game.step(30)
    assert game.world.get(rock, Position).y == 60
    assert game.world.has(rock, Velocity)


@pytest.mark.parametrize(("side", "x"), [(-1, 21), (1, 107)])
def test_a_wall_stops_it_and_is_reported_until_it_leaves(side, x):
    game = Playground(ROOM)
    hero = game.hero(64, 54, vx=300 * side)
    game.step(20)
    assert (hero.at.x, hero.velocity.x, hero.body.on_wall) == (x, 0, side)
    hero.velocity.x = -side
    game.step()
    assert hero.body.on_wall == 0


def test_a_ceiling_ends_a_jump():
    game = Playground(ROOM)
    hero = game.hero(64, 54, vy=-3000)
    game.step()
    assert (hero.at.y, hero.velocity.y, hero.body.on_ceiling) == (26, 0, True)
    game.step()
    assert not hero.body.on_ceiling


@pytest.mark.parametrize("speed", [7, 60, 173.3, 960, 2500])
@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("tile", [(16, 16), (10.1, 23.3)])
def test_it_walks_over_hills_at_full_speed_and_never_leaves_the_floor(speed, way, tile):
    game = Playground(HILLS, tile, origin=(0.3, 0.7))
    start = tile[0] * (15 - 14.5 * way) if speed > 7 else tile[0] * 5.2
    hero = game.hero(start, -20)
    game.step(40)
    hero.velocity.x = speed * way
    for step in range(1, min(int(29 * tile[0] / speed * 60), 250)):
        game.step()
        assert (hero.body.on_floor, hero.body.on_wall) == (True, 0)
        assert hero.at.x == pytest.approx(start + way * speed * step / 60)


@pytest.mark.parametrize(("size", "scale"), [((1, 1), 7), ((16, 16), 0.5), ((40, 30), 3)])
def test_a_body_of_any_size_keeps_to_the_hills_at_any_time_scale(size, scale):
    game = Playground(HILLS)
    walker = game.spawn(8, 64 - size[1] / 2, Body(*size, gravity=900), TimeScale(scale), vx=300)
    while walker.at.x < 440:
        game.step()
        assert (walker.body.on_floor, walker.body.moved_x) == (True, pytest.approx(5 * scale))


def test_it_stands_still_on_a_slope():
    game = Playground(HILLS)
    hero = game.hero(66, 0)
    game.step(30)
    place = hero.place
    game.step(30)
    assert hero.place == place == (66, pytest.approx(47))
    assert hero.body.slope == -1


def test_it_runs_off_a_ledge_without_being_pulled_down_the_step():
    game = Playground("#h..\n####")
    hero = game.hero(8, -10)
    game.step()
    hero.velocity.x = 900
    game.step()
    assert not hero.body.on_floor
    assert -10 <= hero.at.y < -9


def test_it_slides_down_a_wall_and_through_a_gap_of_its_own_size():
    game = Playground("#.#\n" * 6 + "#..\n###")
    hero = game.spawn(24, 0, Body(16, 16, gravity=900))
    for _ in range(30):
        hero.velocity.x = 100
        game.step()
        assert hero.at.y == 104 or (hero.body.on_wall, hero.body.on_floor) == (1, False)
    assert hero.at.x > 24


def test_a_sloping_ceiling_that_meets_the_floor_is_a_wall():
    game = Playground("...7#\n....7\n#####")
    hero = game.hero(20, 22, vx=100)
    game.step(60)
    assert hero.place == (pytest.approx(55), 22)
    assert (hero.body.on_wall, hero.velocity.x) == (1, 0)


@pytest.mark.parametrize("is_tile", [True, False])
@pytest.mark.parametrize("scale", [1, 1e-3])
def test_it_jumps_up_through_a_one_way_platform_and_drops_back(is_tile, scale):
    game = Playground("...\n...\n" + ("---" if is_tile else "...") + "\n...\n###")
    if not is_tile:
        game.spawn(24, 34, Solid(48, 4, one_way=True))
    hero = game.hero(24, 54, vy=-300)
    game.step(60)
    assert (hero.at.y, hero.body.on_floor) == (22, True)
    hero.body.drop_through = True
    with game.time.scale_entity_by(hero.entity, scale):
        game.step()
    assert not hero.body.drop_through
    game.step(30)
    assert hero.at.y == 54


@pytest.mark.parametrize("way", [1, -1])
def test_it_climbs_one_way_stairs_and_drops_through_them_at_a_joint(way):
    game = Playground("...un...\n..u..n..\n.u....n.\n########")
    hero = game.hero(64 - 56 * way, 38, vx=60 * way)
    for _ in range(38):
        game.step()
        assert hero.body.on_floor
    assert hero.at.y == pytest.approx(3)
    hero.velocity.x, hero.body.drop_through = 0, True
    game.step(30)
    assert hero.at.y == 38


@pytest.mark.parametrize("scale", [1, 0.3, 2.5])
def test_a_fall_is_the_same_at_any_time_scale_and_has_a_top_speed(scale):
    game = Playground()
    body = Body(4, 4, gravity=1000, max_fall=100)
    rock = game.spawn(0, 0, body, TimeScale(scale), vy=-150)
    game.step(round(60 / scale))
    assert rock.velocity.y == 100
    assert rock.at.y == pytest.approx((100 - 150) / 2 * 0.25 + 100 * 0.75)


def test_air_time_counts_its_own_time_since_the_floor():
    game = Playground(ROOM)
    hero = game.hero(64, 50, TimeScale(0.5))
    game.step()
    assert hero.body.air_time == math.inf
    game.step(30)
    assert hero.body.air_time == 0
    hero.velocity.y = -200
    game.step(6)
    with game.time.freeze_entity_for(hero.entity, 9):
        game.step(6)
    assert hero.body.air_time == pytest.approx(0.05)


@pytest.mark.parametrize(("vx", "vy"), [(120, 0), (0, 120), (120, 120)])
def test_with_no_gravity_a_slope_is_a_diagonal_wall(vx, vy):
    game = Playground(".../\n../#\n./##\n/###")
    hero = game.spawn(28, 28, Body(8, 8), vx=vx, vy=vy)
    game.step(10)
    along = (vx - vy) / 12
    assert hero.place == pytest.approx((28 + along, 28 - along))


@pytest.mark.parametrize(
    ("start", "end"),
    [((64, 64), (64, 54)), ((14, 40), (21, 40)), ((3, 40), (21, 40)), ((64, 20), (64, 26))],
)
def test_a_body_that_starts_in_a_wall_comes_out_into_the_level(start, end):
    game = Playground(ROOM)
    hero = game.hero(*start, gravity=0)
    game.step()
    assert hero.place == end
    assert (hero.body.moved_x, hero.body.moved_y, hero.body.crushed) == (0, 0, False)


def test_it_falls_when_the_cell_under_it_is_dug_out():
    game = Playground("...\n###\n###")
    hero = game.hero(24, 6)
    game.step(5)
    game.world.resource(SolidGrid)[1, 1] = Cell.EMPTY
    game.step(30)
    assert hero.at.y == 22


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda it: setattr(it.velocity, "x", math.nan), "Velocity.x of a Body cannot be nan"),
        (lambda it: setattr(it.at, "y", math.inf), "Position.y of a Body cannot be inf"),
        (lambda it: setattr(it.body, "max_fall", -1), "max_fall cannot be -1"),
    ],
)
def test_a_bad_number_is_named_with_its_entity(change, message):
    game = Playground(ROOM)
    change(hero := game.hero(64, 54))
    with pytest.raises(ValueError, match=f"entity {hero.entity}: .*{message}"):
        game.step()
