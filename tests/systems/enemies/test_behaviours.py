import math

import pytest

from components.areas import Aura, Strike, Struck
from components.combat import Bullet, Damage, Health, Jolt, Rammed, Side
from components.enemies import (
    Brute,
    Charger,
    ChargerState,
    Chase,
    Enemy,
    ForceField,
    Mortar,
    Racer,
    Shooter,
    Sniper,
)
from components.enemy_shots import EnemyShot
from content.enemies import SYSTEMS
from ecs import Lifetime, Position, Prefab, Sprite, TimeScale, Velocity, expire, move
from systems.combat.areas import land_strikes, pulse_auras
from systems.enemies.brute import pound
from systems.enemies.charger import charge, slam
from systems.enemies.force_field import raise_fields
from systems.enemies.mortar import lob_shells
from systems.enemies.movement import chase_ship
from systems.enemies.racer import race
from systems.enemies.shooter import shoot
from systems.enemies.shots import ramp_shots
from systems.enemies.sniper import snipe
from tests.rig import ids
from tests.systems.enemies.rig import Field, prefab

HULL_AND_SPEED = {
    "orb": (19, 29),
    "charger": (44, 110),
    "shooter": (21, 105),
    "mortar": (151, 24),
    "field": (120, 69),
    "sniper": (72, 31),
    "racer": (48, 313),
    "brute": (100, 60),
}


def charger(**fields):
    numbers = {"reach": 100, "wind_up": 0.5, "lunge_speed": 400, "lunge_time": 0.25}
    return Charger(**numbers, recovery=1, slam_damage=10, slam_freeze=0.08, **fields)


def test_a_chaser_closes_at_its_speed_and_keeps_its_distance():
    rig = Field(chase_ship, move)
    at = Position(300, 0)
    rig.world.spawn(Chase(speed=100, agility=60, keep=150), Enemy(1), at, Velocity())
    rig.until(1)
    assert at.x == pytest.approx(200)
    rig.until(5)
    assert at.x == pytest.approx(150, abs=2)


def test_a_charger_winds_up_lunges_along_its_locked_aim_and_recovers():
    rig = Field(charge, move)
    at, brain = Position(90, 0), charger()
    rig.world.spawn(brain, Enemy(1), at, Velocity())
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
    rig = Field(slam, hears=[Damage, Jolt])
    lunging, idle = charger(state=ChargerState.LUNGE), charger()
    chargers = (rig.world.spawn(each, Enemy(1, might=2)) for each in (lunging, idle))
    attackers = ids(*chargers, rig.world.spawn())
    rig.scene.send(Rammed(attackers, ids(*[rig.ship] * 3)))
    rig.frames()
    assert [damage.amount.tolist() for damage in rig.heard[Damage]] == [[20]]
    assert rig.heard[Jolt] == [Jolt(0.08, "charger slam")]
    assert (lunging.state, idle.state) == (ChargerState.RECOVER, ChargerState.APPROACH)


def test_shooters_in_reach_fire_their_own_bullets_at_the_ship():
    rig = Field(shoot)
    for x, damage in [(100, 1), (-100, 2), (500, 3)]:
        bullet = Prefab(f"bullet.{damage}", (Bullet(damage),))
        shooter = Shooter(bullet, 50, reach=200, period=1, cooldown=0.5)
        rig.world.spawn(shooter, Enemy(1), Position(x, 0))
    rig.until(2)
    shots = rig.world.gather(Bullet, Velocity)
    fired = sorted(zip(shots[Bullet].damage, shots[Velocity].x, strict=True))
    assert fired == [(1, -50), (1, -50), (2, 50), (2, 50)]


@pytest.mark.parametrize("name", HULL_AND_SPEED)
def test_each_kind_has_its_hull_and_speed(name):
    kind = prefab(f"enemy.{name}")
    mover = kind.try_get(Chase) or kind.try_get(Racer)
    assert (kind.try_get(Health).hull, mover.speed) == HULL_AND_SPEED[name]


@pytest.mark.parametrize("name", HULL_AND_SPEED)
@pytest.mark.parametrize("stop_at", [0, 0.3])
def test_a_stopped_enemy_neither_moves_nor_attacks_until_it_is_let_go(name, stop_at):
    rig = Field(*SYSTEMS["behaviour"][1:], move, pulse_auras, hears=[Damage])
    own_time = TimeScale(1)
    at = rig.world.get(rig.spawn(name, 55, own_time), Position)

    def signs():
        return at.x, at.y, rig.count(Bullet), rig.count(Strike), len(rig.heard[Damage])

    rig.until(stop_at)
    own_time.factor, before = 0, signs()
    rig.until(2.5)
    assert signs() == before
    own_time.factor = 1
    rig.until(4.2)
    moves_only = name in ("orb", "charger", "racer")
    assert signs()[:2] != before[:2] if moves_only else signs()[2:] != before[2:]


def test_a_far_enemy_steers_on_one_step_in_four_and_is_no_slower_for_it():
    rig = Field(chase_ship)
    near, far = Velocity(), Velocity()
    for x, velocity in [(100, near), (900, far)]:
        rig.world.spawn(Enemy(1), Chase(100, agility=3), Position(x, 0), velocity)
    seen = []
    for _ in range(40):
        rig.frames()
        seen.append((near.x, far.x))
    assert [len(set(speeds)) for speeds in zip(*seen, strict=True)] == [40, 10]
    assert far.x == pytest.approx(near.x, rel=0.05)


@pytest.mark.parametrize(("haste", "shots"), [(0, 0), (1, 2), (3, 6)])
def test_haste_and_might_scale_a_shooter(haste, shots):
    rig = Field(shoot)
    shooter = Shooter(Prefab("bullet.a", (Bullet(5),)), 50, reach=200, period=1, cooldown=1)
    rig.world.spawn(shooter, Enemy(1, might=2, haste=haste), Position(100, 0))
    rig.until(2)
    assert rig.all(Bullet).damage.tolist() == [10] * shots


def test_a_shell_lands_ahead_of_the_ship_though_its_mortar_has_died():
    rig = Field(lob_shells, land_strikes, hears=[Struck, Damage])
    rig.course.y = 40
    mortar = Mortar(reach=300, wind_up=0.5, rest=9, damage=20, radius=30, flight=1, lead=0.5)
    gun = rig.world.spawn(mortar, Enemy(1, might=2), Position(200, 0))
    rig.until(0.5)
    rig.world.despawn(gun)
    rig.until(1.45)
    assert (rig.count(Strike), rig.heard[Damage]) == (1, [])
    rig.until(1.5)
    assert [(*each.x, *each.y) for each in rig.heard[Struck]] == [(0, 20)]
    assert [damage.amount.tolist() for damage in rig.heard[Damage]] == [[40]]


def test_a_sniper_follows_the_ship_until_it_locks():
    rig = Field(snipe)
    bullet = Prefab("bullet.a", (Bullet(5),))
    sniper = Sniper(reach=300, wind_up=1, rest=9, lock=0.4, bullet=bullet, bullet_speed=700)
    rig.world.spawn(sniper, Enemy(1), Position(100, 0), Velocity())
    rig.until(0.5)
    rig.ship_at.y = 100
    rig.until(0.7)
    rig.ship_at.y = -500
    rig.until(1)
    ((_, (_, shot)),) = rig.world.each(Bullet, Velocity)
    assert (shot.x, shot.y) == pytest.approx((-700 / math.sqrt(2), 700 / math.sqrt(2)))


def test_a_racer_closes_in_and_then_keeps_to_the_lane_that_it_marked():
    rig = Field(race, move)
    at, racer = Position(500, 0), Racer(reach=200, wind_up=0.5, rest=1, speed=150, overshoot=100)
    rig.world.spawn(racer, Enemy(1, pace=2), at, Velocity())
    rig.until(1.4)
    assert (at.x, racer.lane) == pytest.approx((200, 300))
    rig.ship_at.y = 80
    rig.until(3)
    assert (at.x, at.y) == pytest.approx((-100, 0), abs=5)


@pytest.mark.parametrize(("haste", "steps"), [(1, [30, 120, 210]), (2, [30, 90, 150, 210])])
def test_haste_shortens_a_brutes_rest_but_not_its_wind_up(haste, steps):
    rig = Field(pound, land_strikes, hears=[Damage])
    brute = Brute(reach=60, wind_up=0.5, rest=1, damage=20, radius=70)
    rig.world.spawn(brute, Enemy(1, might=1.5, haste=haste), Position(50, 0), Velocity())
    blows = {}
    for step in range(1, 211):
        rig.frames()
        if rig.heard[Damage]:
            blows[step] = rig.heard[Damage].pop().amount.tolist()
    assert blows == {step: [30] for step in steps}


def test_a_field_harms_only_once_it_is_warm_and_drops_when_the_ship_leaves():
    rig = Field(raise_fields, pulse_auras, hears=[Damage])
    aura = Aura(0, rate=12, harms=Side.SHIP)
    rig.world.spawn(ForceField(reach=100, warm_up=1, radius=70), aura, Enemy(1), Position(5, 0))
    rig.until(1)
    assert rig.heard[Damage] == []
    rig.until(2.1)
    assert sum(damage.amount.sum() for damage in rig.heard[Damage]) == 12
    rig.ship_at.x = 500
    rig.frames()
    assert aura.radius == 0


def test_a_shot_ramps_in_and_fizzles_out_harmless():
    rig = Field(ramp_shots, expire)
    velocity, bullet, sprite = Velocity(100, 0), Bullet(9), Sprite(scale=2)
    rig.world.spawn(EnemyShot(ramp=1, fizzle=1, least=0.2), Lifetime(3), velocity, bullet, sprite)
    seen = []
    for second in (0.5, 1.5, 2.5 + 1 / 60):
        rig.until(second)
        seen += velocity.x, sprite.scale, sprite.opacity, bullet.damage
    assert seen == pytest.approx([60, 1.2, 1, 9, 100, 2, 1, 9, 60, 1.2, 0.5, 0], rel=1e-4)


def test_enemies_stop_attacking_when_there_is_no_ship():
    rig = Field(shoot)
    rig.spawn("shooter", 100)
    rig.until(1)
    rig.world.despawn(rig.ship)
    rig.until(4)
    assert rig.count(Bullet) == 1
