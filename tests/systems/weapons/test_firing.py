import math

import numpy as np
import pytest

from components.combat import Bullet, Homing
from components.enemies import Enemy
from components.stats import Stats
from components.weapons import Fired, Weapon, WeaponDef, WeaponLevel
from ecs import Collider, Position, Prefab, Velocity, move
from systems.weapons.firing import fire_weapons
from systems.weapons.homing import arm_homing, hunt_nearest, steer_homing
from tests.rig import Rig

GUN = WeaponDef(
    name="weapon.gun",
    title="Gun",
    text="",
    bullet=Prefab("bullet.slug", (Bullet(),)),
    reach=200,
    levels=(
        WeaponLevel(damage=10, period=0.25, speed=100),
        WeaponLevel(damage=20, period=0.25, speed=100, count=3, spread=10, pierce=2),
    ),
)


def armed(*enemies, level=1, **stats):
    rig = Rig(fire_weapons, hears=[Fired])
    rig.ship = rig.world.spawn(Stats(**stats), Position())
    rig.world.spawn(Weapon(GUN, level), parent=rig.ship)
    for x, y in enemies:
        rig.world.spawn(Enemy(xp=1), Collider(), Position(x, y))
    return rig


def test_a_volley_fans_out_around_the_nearest_enemy():
    rig = armed((150, 0), (0, 100), level=2, damage=1.5)
    rig.frames()
    shots = rig.world.gather(Bullet, Velocity)
    angles = np.degrees(np.arctan2(shots[Velocity].y, shots[Velocity].x))
    assert angles == pytest.approx([80, 90, 100])
    assert shots[Bullet].damage.tolist() == [30] * 3
    assert shots[Bullet].pierce.tolist() == [2] * 3


@pytest.mark.parametrize(("fire_rate", "volleys"), [(1, 40), (1.15, 46)])
def test_the_rate_of_fire_is_not_rounded_to_steps(fire_rate, volleys):
    rig = armed((100, 0), fire_rate=fire_rate)
    rig.until(10)
    assert len(rig.heard[Fired]) == volleys


def test_it_holds_fire_out_of_reach_and_saves_up_no_volleys():
    rig = armed((300, 0))
    rig.until(2)
    assert rig.heard[Fired] == []
    rig.world.spawn(Enemy(xp=1), Collider(), Position(100, 0))
    rig.frames(5)
    assert len(rig.heard[Fired]) == 1


def test_a_slowed_ship_has_slow_weapons():
    rig = armed((100, 0))
    rig.time.scale_entity_by(rig.ship, 0.5)
    rig.until(10)
    assert len(rig.heard[Fired]) == 20


def test_a_missile_flies_straight_for_its_delay_and_then_finds_its_enemy():
    rig = Rig(arm_homing, hunt_nearest, steer_homing, move)
    rig.world.spawn(Enemy(xp=1), Collider(), Position(0, 200))
    at, velocity = Position(), Velocity(100, 0)
    rig.world.spawn(Homing(turn_rate=4, reach=500, delay=0.5), at, velocity)
    rig.frames(29)
    assert at.y == 0
    rig.until(1.5)
    bearing = math.atan2(200 - at.y, -at.x)
    assert math.atan2(velocity.y, velocity.x) == pytest.approx(bearing, abs=0.01)
    assert math.hypot(velocity.x, velocity.y) == pytest.approx(100)


def test_a_missile_with_no_enemy_keeps_its_course():
    rig = Rig(arm_homing, hunt_nearest, steer_homing)
    velocity = Velocity(100, 0)
    rig.world.spawn(Homing(turn_rate=4, reach=500), Position(), velocity)
    rig.frames(10)
    assert velocity == Velocity(100, 0)
