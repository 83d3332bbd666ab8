import cmath
import math

import pytest
from msgspec import structs

from components.areas import Strike
from components.combat import Bullet, Health
from components.enemies import Enemy
from components.shots import Fuse, HuntsWeakest, Orbit, Splits
from components.weapon_look import Gunfire, WeaponLook
from components.weapons import Fired, Weapon, WeaponDef
from ecs import Collider, Lifetime, Position, Prefab, Sprite, TimeScale, Velocity
from systems.weapons import look
from systems.weapons.firing import fire_weapons
from tests.systems.look.rig import Rig as LookRig
from tests.systems.weapons.range import Range, kind, kinds, prefab

EVERY_KIND = pytest.mark.parametrize("weapon", kinds(), ids=lambda each: each.name)


def once(name, *components, **numbers):
    """A weapon of the game's that never reloads, with other numbers or more on its shots."""
    weapon = kind(name)
    by_type = {type(each): each for each in (*weapon.bullet.components, *components)}
    bullet = Prefab("shot.test", tuple(by_type.values()))
    level = structs.replace(weapon.at(1), period=1e9, **numbers)
    return structs.replace(weapon, bullet=bullet, levels=(level,))


def ring(rig, count, radius):
    places = (cmath.rect(radius, math.tau * (n + 0.5) / count) for n in range(count))
    return [rig.dummy(place.real, place.imag, radius=3) for place in places]


@EVERY_KIND
def test_every_weapon_harms_by_the_ships_damage(weapon):
    rig = Range(damage=1.5)
    rig.mount(weapon)
    target = rig.dummy(85, radius=40)
    rig.until(0.8)
    assert set(rig.hits(target)) == {weapon.at(1).damage * 1.5}


@EVERY_KIND
def test_every_weapon_survives_stats_of_zero(weapon):
    rig = Range(damage=0, area=0)
    rig.mount(weapon)
    target = rig.dummy(0)
    rig.frames(5)
    assert rig.heard[Fired]
    assert rig.hits(target) == []


def test_a_burst_is_spaced_out_and_outlasts_its_target():
    rig = Range()
    rig.mount(structs.replace(once("needler", burst=4), burst_gap=0.11))
    rig.dummy(0, 30, hull=1)
    rig.frames()
    rig.world.despawn_batch(rig.world.gather(Health).entities)
    rig.until(0.25)
    assert len(rig.heard[Fired]) == 3
    rig.until(1)
    assert [fired.angle for fired in rig.heard[Fired]] == [math.pi / 2] * 4


def test_a_beam_hits_all_in_its_line_at_once():
    rig = Range()
    rig.mount("lance")
    line = [rig.dummy(0, y) for y in range(40, 300, 20)]
    beside, behind = rig.dummy(40, 100), rig.dummy(0, -50)
    rig.frames()
    assert [len(rig.hits(each)) for each in (*line, beside, behind)] == [1] * len(line) + [0, 0]


@pytest.mark.parametrize(("area", "far_hits"), [(1, 0), (2, 1)])
def test_a_cone_covers_its_arc_and_grows_with_area(area, far_hits):
    rig, length = Range(area=area), kind("torch").bullet.try_get(Strike).radius
    rig.mount("torch")
    targets = rig.dummy(40), rig.dummy(60, 25), rig.dummy(0, 70), rig.dummy(length * 1.8)
    rig.frames()
    assert [len(rig.hits(each)) for each in targets] == [1, 1, 0, far_hits]


@pytest.mark.parametrize("speed", [240, 1e4, 1e9])
def test_a_shell_flies_over_what_is_between_and_blasts_where_it_was_aimed(speed):
    rig = Range(area=2)
    weapon = structs.replace(once("mortar", speed=speed), target=kind("stinger").target)
    rig.mount(weapon)
    between, target, near, far = (
        rig.dummy(50),
        rig.dummy(200, hull=999),
        *map(rig.dummy, (280, 320)),
    )
    rig.until(1)
    assert [len(rig.hits(each)) for each in (between, target, near, far)] == [0, 1, 1, 0]


@pytest.mark.parametrize("speed", [280, 1e6])
def test_a_missile_blasts_where_it_touches(speed):
    rig = Range()
    rig.mount(once("seeker", count=1, speed=speed))
    struck, beside, behind = rig.dummy(100), rig.dummy(100, 15, radius=8), rig.dummy(150)
    rig.until(0.5)
    assert [len(rig.hits(each)) for each in (struck, beside, behind)] == [2, 1, 0]


def test_shards_fly_out_in_a_ring_and_never_split_again():
    rig, shell = Range(), Prefab("shot.endless")
    shell.components = (Fuse(0.05), Splits(shell, count=4, speed=100), Lifetime(1))
    rig.mount(structs.replace(once("flak"), bullet=shell))
    rig.dummy(200)
    rig.frames(4)
    shards = rig.world.gather(Bullet, Velocity)[Velocity]
    assert sorted(zip(shards.x.round(), shards.y.round(), strict=True)) == [
        (-100, 0),
        (0, -100),
        (0, 100),
        (100, 0),
    ]
    rig.frames(4)
    assert len(rig.world.gather(Bullet)) == 0


def test_stings_wait_and_then_share_out_the_weakest_in_reach():
    rig = Range()
    rig.mount(once("stinger", count=2))
    rig.dummy(0, 40, hull=900), rig.dummy(2000, hull=1)
    weak = {rig.dummy(-100, 150, hull=500), rig.dummy(-100, -150, hull=600)}
    rig.frames(5)
    assert not rig.world.gather(HuntsWeakest)[HuntsWeakest].target.any()
    rig.frames(12)
    assert set(rig.world.gather(HuntsWeakest)[HuntsWeakest].target) == weak
    rig.until(1.5)
    assert [len(rig.hits(each)) for each in weak] == [1, 1]


@pytest.mark.parametrize(("speed", "time_scale"), [(400, 1), (1e4, 1), (1e9, 1), (400, 64)])
def test_a_blade_cuts_all_on_its_circle_once_a_lap_at_any_speed(speed, time_scale):
    rig = Range()
    parts = Orbit(radius=60), Lifetime(1e9), Collider(1, layer=0, hits=2), TimeScale(time_scale)
    rig.mount(once("blades", *parts, count=1, speed=speed))
    rig.dummy(20)
    circle = ring(rig, 24, 60)
    rig.frames()
    [(_, (orbit,))] = rig.world.each(Orbit)
    while orbit.angle < 2 * math.tau:
        rig.frames()
    assert [len(rig.hits(each)) for each in circle[4:-1]] == [2] * 19


@pytest.mark.parametrize("speed", [3000, 1e6])
def test_a_blade_cuts_what_flies_through_it(speed):
    rig = Range()
    rig.mount(once("blades", Orbit(radius=60), count=1, speed=0))
    rig.dummy(200)
    rig.frames(2)
    racer = rig.dummy(60, -125, Velocity(0, speed))
    rig.frames(8)
    assert len(rig.hits(racer)) == 1


def test_blades_keep_up_with_the_ship_and_end_with_it():
    rig = Range()
    rig.mount(once("blades", Orbit(radius=60)))
    rig.dummy(200)
    rig.world.add(rig.ship, Velocity(0, 900))
    rig.frames(10)
    at = rig.world.gather(Orbit, Position)[Position]
    assert abs(at.x + 1j * at.y - 150j) == pytest.approx([60, 60])
    rig.world.despawn(rig.ship)
    rig.frames()
    assert len(rig.world.gather(Orbit)) == 0


def test_a_keen_bullet_hits_what_is_pushed_into_it_once():
    rig = Range()
    first, pushed = rig.dummy(0), rig.dummy(0, 100)
    prefab("bullet.needle").spawn(rig.world, Position(), Velocity(), Bullet(5, pierce=9))
    rig.frames(3)
    rig.world.get(pushed, Position).y = 0
    rig.frames(3)
    assert [rig.hits(first), rig.hits(pushed)] == [[5], [5]]


@pytest.mark.parametrize("name", ["pulse", "needler", "scatter", "seeker", "stinger", "tempest"])
@pytest.mark.parametrize(("speed", "time_scale"), [(1e9, 1), (600, 64)])
def test_no_shot_passes_through_its_target(name, speed, time_scale):
    rig = Range()
    rig.mount(once(name, TimeScale(time_scale), count=1, burst=1, speed=speed))
    target = rig.dummy(150, radius=1)
    rig.frames(2)
    assert rig.hits(target)


def test_a_beam_is_shown_along_its_strike_and_then_fades():
    systems = (fire_weapons, look.age_gunfire, look.show_strikes, look.draw_gunfire)
    rig = LookRig(*systems)
    lance = rig.world.catalog(WeaponDef)["weapon.lance"]
    rig.world.spawn(Weapon(lance), parent=rig.ship())
    rig.world.spawn(Enemy(xp=0), Collider(), Position(0, 100))
    rig.run()
    [beam] = rig[Gunfire].beams
    assert beam.end == pytest.approx(1j * lance.bullet.try_get(Strike).radius)
    rig.run(beam.life + 0.05)
    assert rig[Gunfire].beams == []


def test_a_sting_leaves_an_enemy_that_phases_out_for_one_that_it_can_hit():
    rig = Range()
    rig.mount(once("stinger", count=1))
    weakest, other = rig.dummy(-100, 150, hull=1), rig.dummy(-100, -150)
    rig.frames(17)
    assert rig.world.gather(HuntsWeakest)[HuntsWeakest].target.tolist() == [weakest]
    rig.world.get(weakest, Collider).layer = 0
    rig.frames()
    assert rig.world.gather(HuntsWeakest)[HuntsWeakest].target.tolist() == [other]


def test_a_lobbed_shell_swells_from_the_scale_of_its_own_picture():
    rig = Range(area=2)
    rig.world.add_resource(LookRig()[WeaponLook])
    rig.scene.add_system(look.swell_shells)
    rig.mount(once("mortar", Sprite(scale=0.25)))
    rig.dummy(200)
    rig.frames()
    assert rig.world.gather(Fuse, Sprite)[Sprite].scale == pytest.approx([0.5], abs=0.05)
