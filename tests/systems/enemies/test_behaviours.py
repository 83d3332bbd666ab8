import math

import numpy as np
import pytest

from components.combat import Bullet, Damage, Jolt, Rammed
from components.enemies import Charger, ChargerState, Chase, Crowding, Enemy, Shooter
from components.ship import Ship
from ecs import Collider, Position, Prefab, Velocity, move
from systems.enemies.charger import charge, slam
from systems.enemies.movement import chase_ship, push_apart
from systems.enemies.shooter import shoot
from tests.rig import Rig, ids


def with_ship(*systems, **options):
    rig = Rig(*systems, **options)
    rig.ship_at = Position()
    rig.ship = rig.world.spawn(Ship(), rig.ship_at)
    return rig


def charger(**fields):
    numbers = {"reach": 100, "wind_up": 0.5, "lunge_speed": 400, "lunge_time": 0.25}
    return Charger(**numbers, recovery=1, slam_damage=10, slam_freeze=0.08, **fields)


def test_a_chaser_closes_at_its_speed_and_keeps_its_distance():
    rig = with_ship(chase_ship, move)
    at = Position(300, 0)
    rig.world.spawn(Chase(speed=100, agility=60, keep=150), at, Velocity())
    rig.until(1)
    assert at.x == pytest.approx(200)
    rig.until(5)
    assert at.x == pytest.approx(150, abs=2)


def test_a_charger_winds_up_lunges_along_its_locked_aim_and_recovers():
    rig = with_ship(charge, move)
    at, brain = Position(90, 0), charger()
    rig.world.spawn(brain, at, Velocity())
    rig.frames()
    rig.ship_at.y = 1000
    states = [brain.state]
    for _ in range(105):
        rig.frames()
        states.append(brain.state)
    lengths = {state.name: states.count(state) for state in states}
    assert lengths == {"WIND_UP": 30, "LUNGE": 15, "RECOVER": 60, "APPROACH": 1}
    assert (at.x, at.y) == pytest.approx((-10, 0))


def test_only_a_lunge_slams():
    rig = with_ship(slam, hears=[Damage, Jolt])
    lunging, idle = charger(state=ChargerState.LUNGE), charger()
    attackers = ids(rig.world.spawn(lunging), rig.world.spawn(idle), rig.world.spawn())
    rig.scene.send(Rammed(attackers, ids(*[rig.ship] * 3)))
    rig.frames()
    assert [damage.amount.tolist() for damage in rig.heard[Damage]] == [[10]]
    assert rig.heard[Jolt] == [Jolt(0.08, "charger slam")]
    assert (lunging.state, idle.state) == (ChargerState.RECOVER, ChargerState.APPROACH)


def test_shooters_in_reach_fire_their_own_bullets_at_the_ship():
    rig = with_ship(shoot)
    for x, damage in [(100, 1), (-100, 2), (500, 3)]:
        bullet = Prefab(f"bullet.{damage}", (Bullet(damage),))
        rig.world.spawn(Shooter(bullet, 50, reach=200, period=1, cooldown=0.5), Position(x, 0))
    rig.until(2)
    shots = rig.world.gather(Bullet, Velocity)
    fired = sorted(zip(shots[Bullet].damage, shots[Velocity].x, strict=True))
    assert fired == [(1, -50), (1, -50), (2, 50), (2, 50)]


def test_a_pile_on_one_spot_spreads_out_even_when_stunned():
    rig = Rig(push_apart, resources=[Crowding(stiffness=12, neighbours=6)])
    pile = rig.world.spawn_batch(5, Enemy(xp=1), Position(), Collider(10))
    for enemy in pile:
        rig.time.freeze_entity_for(enemy, 10)
    rig.until(3)
    at = rig.world.read(pile, Position)
    gaps = np.hypot(at.x - at.x[:, None], at.y - at.y[:, None]) + np.diag([math.inf] * 5)
    assert gaps.min() > 19
