import pytest

from ecs import (
    Body,
    Chaser,
    ChaseTarget,
    Facing,
    Position,
    Scene,
    Solid,
    SolidGrid,
    StockPlugins,
    TimeScale,
    Velocity,
    teleport,
)
from ecs.testing import Harness

ROOM = """
    ##########
    #...#....#
    #...#....#
    #........#
    ##########
"""
OPEN = ["." * 10] * 5


def start(level, *target, fps=60):
    scene = Scene()
    scene.add_plugin(StockPlugins())
    if level:
        scene.world.add_resource(SolidGrid.from_text(level, 16))
    return Harness(scene, fps=fps), scene.world.spawn(Position(*target), ChaseTarget())


def chaser(game, x, y, *more, **options):
    return game.world.spawn(Position(x, y), Body(10, 8), Chaser(60, **options), *more)


def gap(game, a, b):
    return game.world.get(a, Position).distance_to(game.world.get(b, Position))


def test_it_waits_until_it_sees_and_then_follows_round_the_wall():
    game, hero = start(ROOM, 24, 24)
    guard = chaser(game, 104, 24, facing := Facing(), sight=90)
    game.seconds(0.2)
    assert game.world.get(guard, Position) == Position(104, 24)
    teleport(game.world, hero, 88, 24)
    game.frames(1)
    assert facing.side == "left"
    teleport(game.world, hero, 24, 24)
    game.until(lambda: gap(game, guard, hero) < 3)


@pytest.mark.parametrize("level", [ROOM, None])
def test_it_gives_up_on_a_long_way_and_stops(level):
    game, hero = start(level, 88, 24)
    guard = chaser(game, 120, 24, sight=40, give_up=64)
    game.frames(5)
    assert game.world.get(guard, Chaser).chasing
    teleport(game.world, hero, 24, 24)
    game.frames(10)
    assert not game.world.get(guard, Chaser).chasing
    assert game.world.get(guard, Velocity) == Velocity()


@pytest.mark.parametrize(
    ("here", "there"),
    [((120, 40), (24, 40)), ((72, 47), (72, 8)), ((72, 72), (72, 33)), ((72, 47), (72, 33))],
    ids=["behind", "from its cell", "to its cell", "both in its cell"],
)
def test_a_tree_is_no_trap(here, there):
    game, hero = start(OPEN, *there)
    game.world.spawn(Position(72, 40), Solid(8, 6))
    guard = chaser(game, *here)
    game.seconds(2.2)
    assert gap(game, guard, hero) < 4


def test_it_stays_with_a_target_that_stands_between_two_solids():
    game, hero = start(OPEN * 2, 84, 73)
    game.world.spawn(Position(84, 64), Solid(10, 6))
    game.world.spawn(Position(88, 93), Solid(10, 12))
    guard = chaser(game, 136, 72)
    game.seconds(1)
    for _ in range(30):
        game.frames(1)
        assert gap(game, guard, hero) < 6


def test_it_waits_behind_a_door_until_that_goes():
    game, hero = start(ROOM, 24, 24)
    door, rat = game.world.spawn(Position(72, 56), Solid(16, 16)), chaser(game, 104, 24)
    game.frames(5)
    assert not game.world.get(rat, Chaser).chasing
    game.world.despawn(door)
    game.until(lambda: gap(game, rat, hero) < 3)
    assert game.world.resource(SolidGrid).version == SolidGrid.from_text(ROOM, 16).version


def test_each_takes_the_nearest_target_and_solid_ones_see_each_other():
    game, first = start(OPEN, 8, 40)
    second = game.world.spawn(Position(152, 40), ChaseTarget(), Solid(8, 8))
    chasers = [chaser(game, x, 40, Solid(10, 8), sight=70) for x in (56, 104)]
    game.seconds(1)
    assert max(gap(game, *pair) for pair in zip(chasers, (first, second), strict=True)) < 10
    game.world.despawn_batch([first, second])
    game.frames(1)
    assert not game.world.gather(Chaser)[Chaser].chasing.any()


def test_it_steers_on_its_own_time():
    game, _ = start(None, 500, 0)
    chasers = [chaser(game, 0, 0, TimeScale(scale)) for scale in (1, 0.5, 0)]
    game.frames(2)
    assert game.world.read(chasers, Velocity).x.tolist() == pytest.approx([20, 10, 0])
    assert game.world.read(chasers, Chaser).chasing.tolist() == [True, True, False]
    game.world.despawn_batch(chasers[:2])
    game.frames(1)
    assert game.world.get(chasers[2], Velocity) == Velocity()
