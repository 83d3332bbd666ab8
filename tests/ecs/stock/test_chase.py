import numpy as np
import pytest

from ecs import (
    Body,
    Chaser,
    ChaseTarget,
    Collider,
    Facing,
    Position,
    Scene,
    Solid,
    SolidGrid,
    Sprite,
    StockPlugins,
    TimeScale,
    Velocity,
    teleport,
)
from ecs.stock import detours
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
    chasers = [chaser(game, 50 * scale, 0, TimeScale(scale)) for scale in (1, 0.5, 0)]
    game.frames(2)
    assert game.world.read(chasers, Velocity).x.tolist() == pytest.approx([20, 10, 0])
    assert game.world.read(chasers, Chaser).chasing.tolist() == [True, True, False]
    game.world.despawn_batch(chasers[:2])
    game.frames(1)
    assert game.world.get(chasers[2], Velocity) == Velocity()


@pytest.mark.parametrize("sight", [np.inf, 90])
def test_a_nearer_target_behind_a_wall_does_not_hide_another(sight):
    game, _ = start([".#......"], 8, 8)
    second = game.world.spawn(Position(104, 8), ChaseTarget())
    guard = chaser(game, 40, 8, sight=sight)
    game.until(lambda: gap(game, guard, second) < 3)


def test_any_number_of_targets_share_one_search(monkeypatch):
    searches, search = [], detours.routes_to
    monkeypatch.setattr(detours, "routes_to", lambda *a: searches.append(a) or search(*a))
    game, _ = start(["." * 23] * 5, -50, 8)
    columns = 8 + 32 * np.arange(12)
    for x in columns:
        game.world.spawn(Position(x, 8), ChaseTarget())
    chasers = [chaser(game, x, 72) for x in columns]
    game.seconds(1.3)
    at = game.world.read(chasers, Position)
    assert np.hypot(at.x - columns, at.y - 8).max() < 3
    assert len(searches) == 1


def test_it_comes_to_rest_on_its_target_and_does_not_turn_to_and_fro():
    game, hero = start(None, 0, 0)
    guard = chaser(game, 30, 0, facing := Facing())
    for _ in range(60):
        game.frames(1)
        assert facing.side == "left"
    assert gap(game, guard, hero) < 3
    assert game.world.get(guard, Velocity) == Velocity()


@pytest.mark.parametrize(("level", "shape"), [(ROOM, Body), (None, Collider)])
def test_a_pile_parts_and_gathers_round_its_target(level, shape):
    game, _ = start(level, 40, 40)
    size = (10, 8) if shape is Body else (5,)
    crowd = [game.world.spawn(Position(120, 40), shape(*size), Chaser(90)) for _ in range(6)]
    game.seconds(4)
    at, go = (game.world.read(crowd, kind) for kind in (Position, Velocity))
    gaps = np.hypot(at.x[:, None] - at.x, at.y[:, None] - at.y)[np.triu_indices(6, 1)]
    assert gaps.min() > 8
    assert np.hypot(at.x - 40, at.y - 40).max() < 20
    assert np.hypot(go.x, go.y).max() < 5


@pytest.mark.parametrize(
    "parts", [(Chaser(60, sight=0),), (Chaser(0),), (Chaser(60), TimeScale(0))], ids=str
)
def test_one_that_goes_nowhere_does_not_block_a_corridor(parts):
    game, hero = start(["########", "........", "########"], 8, 24)
    game.world.spawn(Position(56, 24), Body(14, 14), *parts)
    guard = chaser(game, 88, 24)
    game.seconds(1.6)
    assert gap(game, guard, hero) < 3


def test_solid_ones_take_turns_at_a_door():
    game, _ = start(["........#..", "...........", "........#.."], 8, 24)
    pair = [chaser(game, 152, y, Solid(14, 14)) for y in (8, 40)]
    game.world.write(pair, Body, w=14, h=14)
    game.seconds(1.9)
    assert game.world.read(pair, Position).x.max() < 128


def test_a_crowd_goes_the_same_way_whatever_its_ids_and_sprites():
    def play(dressed):
        game, _ = start(ROOM, 24, 24)
        game.world.despawn_batch([game.world.spawn(Position()) for _ in range(dressed)])
        crowd = [chaser(game, 120, 40) for _ in range(20)]
        game.world.add_batch(crowd[:dressed], Sprite())
        game.frames(10)
        return game.world.read(crowd, Position).x.tolist()

    assert play(0) == play(7)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ((Position(), Chaser(9, sight=np.nan)), "Chaser.sight cannot be nan"),
        ((Position(), Chaser(9, give_up=-1)), "Chaser.give_up cannot be -1"),
        ((Position(), Chaser(9), ChaseTarget()), "only chase itself"),
        ((Position(np.nan, 0), Chaser(9)), "x=nan"),
        ((Position(0, np.inf), ChaseTarget()), "y=inf"),
    ],
)
def test_a_bad_value_names_its_entity(parts, message):
    game, _ = start(None, 0, 0)
    chaser(game, 50, 0)
    bad = game.world.spawn(*parts)
    with pytest.raises(ValueError, match=f"entity {bad}: .*{message}"):
        game.frames(1)
