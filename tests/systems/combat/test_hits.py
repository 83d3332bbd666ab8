import pytest

from components.combat import Bullet, Contact, Health
from ecs import Collider, Position, TimeScale, Velocity, detect_collisions, move
from systems.combat.damage import apply_damage
from systems.combat.hits import land_bullets, ram
from tests.rig import Rig


@pytest.fixture
def rig():
    return Rig(detect_collisions, move, land_bullets, ram, apply_damage)


def targets(rig, *xs):
    return [rig.world.spawn(Position(x, 0), Collider(10, layer=2), Health(100)) for x in xs]


def fire(rig, speed, pierce=0, *extra):
    shot = Collider(3, layer=0, hits=2)
    return rig.world.spawn(Position(), Velocity(speed, 0), shot, Bullet(10, pierce), *extra)


def hulls(rig, entities):
    return rig.world.read(entities, Health).hull.tolist()


@pytest.mark.parametrize("speed", [200, 620, 1e5, 1e9])
@pytest.mark.parametrize("time_scale", [1, 64])
def test_a_bullet_hits_the_first_target_at_any_speed(rig, speed, time_scale):
    far, near = targets(rig, 150, 100)
    bullet = fire(rig, speed, 0, TimeScale(time_scale))
    rig.until(1)
    assert hulls(rig, [near, far]) == [90, 100]
    assert not rig.world.exists(bullet)


@pytest.mark.parametrize("speed", [200, 3000, 1e6])
def test_a_piercing_bullet_hits_each_target_once(rig, speed):
    row = targets(rig, 40, 80, 120, 160)
    bullet = fire(rig, speed, 2)
    rig.until(1)
    assert hulls(rig, row) == [90, 90, 90, 100]
    assert not rig.world.exists(bullet)


def test_a_bullet_fired_inside_a_target_hits_it(rig):
    inside = targets(rig, 0)
    fire(rig, 200, 1)
    rig.until(1)
    assert hulls(rig, inside) == [90]


def test_contact_harms_once_a_period(rig):
    victim = targets(rig, 5)
    rig.world.spawn(Position(), Collider(10, layer=0, hits=2), Contact(8, period=0.5))
    rig.frames(30)
    assert hulls(rig, victim) == [92]
    rig.frames()
    assert hulls(rig, victim) == [84]


def test_a_stunned_rammer_does_no_harm(rig):
    victim = targets(rig, 5)
    rammer = rig.world.spawn(Position(), Collider(10, layer=0, hits=2), Contact(8, period=0.5))
    rig.time.freeze_entity_for(rammer, 1)
    rig.frames(30)
    assert hulls(rig, victim) == [100]


def test_a_stunned_rammer_does_no_harm_beside_one_that_does(rig):
    victim = targets(rig, 5)
    hostile = Position(), Collider(10, layer=0, hits=2)
    stunned, _ = rig.world.spawn_batch(2, *hostile, Contact.columns(damage=[8, 3], period=9))
    rig.time.freeze_entity_for(stunned, 1)
    rig.frames(30)
    assert hulls(rig, victim) == [97]
