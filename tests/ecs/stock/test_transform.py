import math

import numpy as np
import pytest

from ecs import (
    Clock,
    LocalTransform,
    Position,
    Scene,
    Sprite,
    StockPlugins,
    TransformPlugin,
    Velocity,
    system,
    teleport,
)
from ecs.testing import Harness


@pytest.fixture
def game():
    scene = Scene()
    scene.add_plugin(StockPlugins())
    return Harness(scene)


def place(world, entity):
    at = world.get(entity, Position)
    return pytest.approx((at.x, at.y), abs=1e-5)


def test_a_sword_follows_turns_and_flips_with_its_owner(game):
    world = game.world
    knight = world.spawn(Position(100, 50), Velocity(60, 0), Sprite())
    sword = world.spawn(LocalTransform(10, -2, angle=0.5), Sprite(), parent=knight)
    assert place(world, sword) == (110, 48), "it is placed before any step"
    game.frames()
    assert place(world, sword) == (111, 48)
    world.get(knight, Sprite).flip_x = True
    game.frames()
    assert place(world, sword) == (92, 48)
    assert (world.get(sword, Sprite).flip_x, world.get(sword, Sprite).angle) == (True, -0.5)
    world.write([knight], Sprite, flip_x=False, angle=math.pi / 2, scale=2)
    game.frames()
    assert place(world, sword) == (103 + 4, 50 + 20)
    assert world.get(sword, Sprite).scale == 2


def test_any_tree_matches_a_product_of_matrices(game):
    world, random = game.world, np.random.default_rng(1)
    ids = world.spawn_batch(60, Position(3, 4)).tolist()
    order = random.permutation(ids).tolist()
    expected = {order[0]: np.array([[1, 0, 3], [0, 1, 4], [0, 0, 1.0]])}
    for count, entity in enumerate(order[1:], 1):
        parent = order[random.integers(max(0, count - 3), count)]
        (x, y, angle), scale = random.uniform(-3, 3, 3), random.uniform(0.8, 1.2)
        flips = random.random(2) < 0.5
        world.add(entity, LocalTransform(x, y, angle, scale, *flips.tolist()))
        world.set_parent(entity, parent)
        cos, sin = scale * math.cos(angle), scale * math.sin(angle)
        own = np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]]) @ np.diag([*1 - 2 * flips, 1])
        expected[entity] = expected[parent] @ own
    game.frames()
    for entity, matrix in expected.items():
        assert place(world, entity) == tuple(matrix[:2, 2])


def test_a_dropped_sword_stays_and_a_picked_up_one_follows(game):
    world = game.world
    knight, thief = (world.spawn(Position(x, 0), Velocity(60, 0)) for x in (0, 500))
    sword = world.spawn(LocalTransform(10), parent=knight)
    world.set_parent(sword, None)
    game.frames(5)
    assert place(world, sword) == (10, 0)
    world.set_parent(sword, world.spawn(parent=thief))  # a bag, with no place of its own
    game.frames()
    assert place(world, sword) == (516, 0)


def test_a_frozen_child_is_still_carried(game):
    knight = game.world.spawn(Position(), Velocity(60, 0))
    sword = game.world.spawn(LocalTransform(10), parent=knight)
    game.scene.time.freeze_entity_for(sword, 1)
    game.frames(3)
    assert place(game.world, sword) == (13, 0)


def test_a_child_is_not_drawn_sweeping_through_a_flip_or_a_teleport(game):
    world = game.world
    knight = world.spawn(Position(), Sprite())
    sword = world.spawn(LocalTransform(10), Sprite(), parent=knight)
    game.frames(2)
    assert world.get(sword, Sprite).last_x == 10
    world.get(knight, Sprite).flip_x = True
    game.frames()
    assert math.isnan(world.get(sword, Sprite).last_x)

    @system(clock=Clock.SIM)
    def warp(tick):
        teleport(world, knight, 900, 0)

    game.scene.add_system(warp)
    game.frames()
    assert math.isnan(world.get(sword, Sprite).last_x)
    assert place(world, sword) == (890, 0)


def test_the_plugin_places_children_that_came_before_it():
    scene = Scene()
    sword = scene.world.spawn(LocalTransform(10), parent=scene.world.spawn(Position(5, 5)))
    scene.add_plugin(TransformPlugin())
    assert place(scene.world, sword) == (15, 5)
