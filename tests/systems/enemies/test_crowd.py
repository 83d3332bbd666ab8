import numpy as np
import pytest

from components.enemies import Anchored, Enemy
from ecs import Collider, Position, move
from systems.enemies.crowd import push_apart
from systems.enemies.movement import chase_ship
from tests.systems.enemies.rig import Field


@pytest.mark.parametrize("x", [0, 900])
def test_a_pile_on_one_spot_spreads_out_even_when_stunned_or_far(x):
    rig = Field(push_apart)
    pile = rig.world.spawn_batch(5, Enemy(xp=1), Position(x, 0), Collider(10))
    for enemy in pile:
        rig.time.freeze_entity_for(enemy, 10)
    rig.until(3)
    assert rig.least_gap(pile) > 19


def test_shooters_that_come_from_one_side_fan_out():
    rig = Field(chase_ship, move, push_apart)
    shooters = [rig.spawn("shooter", 300 + 5 * row, y=row) for row in range(8)]
    rig.until(4)
    assert rig.least_gap(shooters) > 40


def test_room_is_kept_only_from_others_that_want_it():
    rig = Field(push_apart)
    pair = [
        rig.world.spawn(Enemy(1, room=room), Position(x, 0), Collider(10))
        for x, room in [(0, 30), (25, 0)]
    ]
    rig.until(0.5)
    assert rig.least_gap(pair) == 25


def test_the_smaller_gives_way():
    rig = Field(push_apart)
    large, small = Position(0, 0), Position(30, 0)
    rig.world.spawn(Enemy(1), large, Collider(30))
    rig.world.spawn(Enemy(1), small, Collider(10))
    rig.until(2)
    assert (large.x, small.x) == pytest.approx((-1, 39))


def test_a_huge_anchored_enemy_stays_put_and_clears_a_whole_crowd_out_of_itself():
    rig = Field(push_apart)
    boss = Position()
    rig.world.spawn(Enemy(1), Anchored(), boss, Collider(150))
    x, y = np.random.default_rng(1).uniform(-40, 40, (2, 60))
    crowd = rig.world.spawn_batch(60, Enemy(1), Position.columns(x=x, y=y), Collider(10))
    rig.until(1)
    at = rig.world.read(crowd, Position)
    assert boss == Position()
    assert np.hypot(at.x, at.y).min() > 155


def test_a_crowd_ends_up_in_the_same_place_with_and_without_numba(monkeypatch):
    def digest():
        rig, random = Field(push_apart), np.random.default_rng(1)
        x, y = random.integers(-6, 6, (2, 150)) * 9.7 + [[480], [0]]  # some on one spot, some far
        radius, room = random.choice([0, 3.3, 14.1], (2, 150))
        bodies = Collider.columns(radius=radius), Position.columns(x=x, y=y)
        rig.world.spawn_batch(150, Enemy.columns(xp=1, room=room), *bodies)
        rig.frames(9)
        return rig.world.digest()

    usual = digest()
    monkeypatch.setenv("HITSTOP_NUMBA", "0")
    assert digest() == usual
