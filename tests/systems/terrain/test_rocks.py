import cmath
import math

import numpy as np
import pytest

from components.combat import Bullet, Health
from components.enemies import Enemy, Summon
from components.experience import XpOrb
from components.pickups import Pickup
from components.rocks import HullShape, OutlineDef, Rock, RockIndex, RockRules
from components.ship import Engine, Ship
from components.shots import Detonated
from components.spawning import Spawner, SpawnerState
from components.terrain import IgnoresRocks, Prop, RockHit
from ecs import Prefab, Velocity, teleport
from systems.experience.orbs import spawn_orbs
from systems.terrain.rock_index import rocks_in, rocks_near
from tests.systems.terrain.rig import BLOCK, FLYING, WALL, Voyage

SHOOTING = (
    *("chart_rocks", "stop_bullets", "detect_collisions", "move", "burn_fuses"),
    *("land_bullets", "expire", "apply_damage"),
)


def hull_of(voyage):
    corners = voyage.get(HullShape).outline.points * cmath.rect(1, voyage.get(Ship).heading)
    return voyage.place() + corners


@pytest.mark.parametrize("speed", [170, 420, 60_000])
def test_no_speed_takes_the_ship_through_a_thin_rock(stillfire, speed):
    voyage = Voyage(stillfire, "chart_rocks", *FLYING)
    voyage.rock(WALL, 60 + 0j)
    voyage.world.write([voyage.ship], Engine, top_speed=speed, thrust=speed * 60)
    voyage.steer(1 + 0j)
    voyage.frames(25)
    assert hull_of(voyage).real.max() == pytest.approx(58, abs=0.01)
    assert voyage.speed() == pytest.approx(0)


@pytest.mark.parametrize(
    ("heading", "reach"), [(0, 16), (math.pi / 2, 12), (math.pi / 4, 16 / 2**0.5)]
)
def test_it_is_the_hulls_polygon_that_meets_a_rock(stillfire, heading, reach):
    voyage = Voyage(stillfire, "chart_rocks", "note_departures", "move", "block_hulls")
    voyage.rock(BLOCK, 100 + 0j)
    voyage.get(Ship).heading, voyage.get(Velocity).x, voyage.get(Velocity).y = heading, 9000, 60
    voyage.frames(2)
    hull = voyage.get(HullShape).outline.points * cmath.rect(1, heading)
    assert hull.real.max() == pytest.approx(reach, abs=0.01)
    assert voyage.place() == pytest.approx(70 - reach + 2j, abs=0.01)


def test_a_rocks_corner_meets_the_hulls_side(stillfire):
    voyage = Voyage(stillfire, "chart_rocks", "note_departures", "move", "block_hulls")
    spike = OutlineDef(name="spike", corners=((40, 0), (-9, 3), (-9, -3)))
    voyage.rock(spike, -100 + 0j)
    voyage.get(Velocity).x = -9000
    voyage.frames()
    assert voyage.place() == pytest.approx(-60 + 12, abs=0.01)


def test_wild_flying_among_dense_rocks_never_puts_the_hull_in_one(stillfire):
    voyage = Voyage(stillfire, "stream_chunks", "chart_rocks", *FLYING, terrain=10)
    voyage.world.write([voyage.ship], Engine, top_speed=2500, thrust=40_000)
    voyage.frames()
    random, slowed = np.random.default_rng(1), 0
    for _ in range(10):
        way = random.choice(voyage.places(Rock)) - voyage.place()
        voyage.steer(way / abs(way))
        for _ in range(14):
            before = voyage.speed()
            voyage.frames()
            slowed += voyage.speed() < before * 0.7
            assert not voyage.in_rocks(hull_of(voyage)).any()
    assert slowed > 3


def test_a_ship_that_is_put_in_a_rock_is_put_out(stillfire):
    voyage = Voyage(stillfire, "chart_rocks", *FLYING)
    voyage.rock(BLOCK, 0j, angle=0.4)
    voyage.frames()
    assert not voyage.in_rocks(hull_of(voyage)).any()


@pytest.mark.parametrize("speed", [400, 1e6])
@pytest.mark.parametrize("name", ["bullet.bolt", "bullet.needle", "bullet.missile"])
def test_a_bullet_ends_at_a_rock_and_harms_nothing_behind_it(stillfire, name, speed):
    voyage = Voyage(stillfire, *SHOOTING, hears=[RockHit, Detonated])
    voyage.rock(WALL, 60 + 0j)
    voyage.rock(BLOCK, 200 + 0j)
    enemies = [voyage.spawn("enemy.orb", x + 0j) for x in (30, 75)]
    bullet = voyage.spawn(name, 45 + 0j, Velocity(speed, 0), Bullet(5, pierce=9))
    voyage.frames(6)
    assert not voyage.world.exists(bullet)
    (hit,) = voyage.heard[RockHit]
    assert (*hit.x, *hit.y) == pytest.approx((58, 0))
    assert voyage.world.read(enemies, Health).hull.tolist() == [19, 19]
    assert len(voyage.heard[Detonated]) == (name == "bullet.missile")


def test_a_bullet_still_hits_what_is_in_front_and_passes_what_is_beside(stillfire):
    voyage = Voyage(stillfire, *SHOOTING)
    voyage.rock(WALL, 60 + 0j)
    enemy = voyage.spawn("enemy.orb", 30 + 0j)
    voyage.spawn("bullet.bolt", 0j, Velocity(9000, 0), Bullet(5))
    beside = voyage.spawn("bullet.bolt", 50 - 99j, Velocity(0, 9000))
    ghost = voyage.spawn("bullet.bolt", 40j, Velocity(9000, 0), IgnoresRocks())
    voyage.frames()
    assert voyage.world.get(enemy, Health).hull == 14
    assert (voyage.place(beside), voyage.place(ghost)) == pytest.approx((50 + 51j, 150 + 40j))


def test_a_rock_is_cover_from_enemy_fire_until_it_is_gone(stillfire):
    voyage = Voyage(stillfire, *SHOOTING, hears=[RockHit])
    rock = voyage.rock(WALL, 60 + 0j)
    for _ in range(2):
        voyage.spawn("bullet.sniper_shot", 100 + 0j, Velocity(-9000, 0))
        voyage.frames()
        voyage.world.despawn(rock)
        assert len(voyage.heard[RockHit]) == 1
    assert not len(voyage.world.resource(RockIndex).centre)


def test_nothing_that_spawns_on_a_rock_ends_its_first_step_in_it(stillfire):
    voyage = Voyage(stillfire, terrain=2, god=True)
    voyage.frames()
    rocks, world = voyage.places(Rock), voyage.world
    spots = np.concatenate([rocks, rocks + 15, rocks - 12j])
    assert voyage.in_rocks(spots).all()
    voyage.scene.send(Summon(world.catalog(Prefab)["enemy.brute"], spots.real, spots.imag))
    spawn_orbs(world, spots.real, spots.imag, np.ones(len(spots)))
    for name in ("pickup.weapon_chest", "feature.crate"):
        for spot in spots[::9]:
            voyage.spawn(name, spot)
    voyage.frames()
    for kind in (Enemy, XpOrb, Pickup, Prop):
        assert len(voyage.places(kind)) >= len(spots) // 9
        assert not voyage.in_rocks(voyage.places(kind)).any()


def test_what_was_left_lying_is_moved_when_a_rock_loads_on_it(stillfire):
    voyage = Voyage(stillfire, "chart_rocks")
    chest, star = (
        voyage.spawn(f"pickup.{name}", 99 + 0j) for name in ("weapon_chest", "shooting_star")
    )
    voyage.rock(BLOCK, 100 + 0j)
    voyage.frames()
    assert voyage.place(chest) == pytest.approx(70 - voyage.world.resource(RockRules).clearance)
    assert voyage.place(star) == 99


@pytest.mark.parametrize("middle", [0j, -1e6 + 3e5j])
def test_the_chart_finds_every_rock_that_measuring_them_all_does(stillfire, middle):
    voyage = Voyage(stillfire, "stream_chunks", "chart_rocks", terrain=3)
    voyage.visit(middle)
    chart, random = voyage.world.resource(RockIndex), np.random.default_rng(1)
    places = middle + random.uniform(-1500, 1500, (5000, 2)) @ (1, 1j)
    radius = random.choice([0, 10, 24, 25, 300], len(places))
    touching = abs(places[:, None] - chart.centre) <= chart.reach + radius[:, None]
    pairs = rocks_near(rocks_in(voyage.world), places.real, places.imag, radius)
    assert len(pairs) > 500
    np.testing.assert_equal(pairs, np.argwhere(touching))


def test_the_spawners_waves_never_show_inside_a_rock(stillfire):
    systems = "spawn_enemies", "stream_chunks", "chart_rocks"
    found = []
    for last in ("chart_rocks", "keep_out_of_rocks"):
        voyage = Voyage(stillfire, *systems, last, terrain=10)
        voyage.frames()
        voyage.world.resource(SpawnerState).owed = 600
        voyage.frames(voyage.world.resource(Spawner).every)
        found.append(voyage.in_rocks(voyage.places(Enemy)).sum())
    assert found[0] > 10
    assert found[1] == 0


@pytest.mark.parametrize("name", ["enemy.charger", "enemy.brute", "enemy.racer"])
def test_an_enemy_square_behind_a_flat_face_finds_its_way_round(stillfire, name):
    moving = "notice_ship", "chase_ship", "charge", "race", "move"
    voyage = Voyage(stillfire, "chart_rocks", *moving, "keep_out_of_rocks")
    voyage.rock(BLOCK, 50 + 0j)
    enemy = voyage.spawn(name, 100 + 0j)
    for _ in range(500):
        voyage.frames()
        assert not voyage.in_rocks(voyage.place(enemy))
        if abs(voyage.place(enemy)) < 25:
            return
    pytest.fail(f"it is still at {voyage.place(enemy)}")


def test_the_autopilot_goes_round_a_rock_to_a_chest_that_lies_against_it(stillfire):
    piloting = "fly_autopilot", "skirt_rocks", "collect_pickups", "keep_out_of_rocks"
    voyage = Voyage(stillfire, "chart_rocks", *FLYING, *piloting, autopilot=True)
    teleport(voyage.world, voyage.ship, -40, 0)
    voyage.rock(BLOCK, 50 + 0j)
    chest = voyage.spawn("pickup.weapon_chest", 75 + 0j)
    voyage.frames(240)
    assert not voyage.world.exists(chest)


@pytest.mark.parametrize(
    ("corners", "complaint"),
    [
        (((9, 0), (1, 1), (0, 9), (-9, -9)), "convex"),
        (((9, 0), (9, 0), (0, 9), (-9, -9)), "repeated"),
        (((9, 0), (-7, 5), (3, -9), (3, 9), (-7, -5)), "once"),
        (((1, 1), (9, 1), (1, 9)), "origin"),
        (((-9, 0), (0, 0), (9, 0)), "origin"),
    ],
)
def test_a_bad_outline_is_refused(corners, complaint):
    with pytest.raises(ValueError, match=complaint):
        OutlineDef(name="bad", corners=corners)


def test_rocks_give_the_same_bits_with_and_without_numba(stillfire, monkeypatch):
    pytest.importorskip("numba")
    digests = []
    for switch in "10":
        monkeypatch.setenv("HITSTOP_NUMBA", switch)
        systems = "stream_chunks", "chart_rocks", "skirt_rocks", "stop_bullets", "keep_out_of_rocks"
        voyage = Voyage(stillfire, *systems, *FLYING, terrain=10, autopilot=True, hears=[RockHit])
        voyage.world.write([voyage.ship], Engine, top_speed=2500, thrust=40_000)
        voyage.frames()
        random = np.random.default_rng(1)
        for rock in random.choice(voyage.places(Rock), 8):
            for name in ("enemy.orb", "bullet.bolt", "pickup.weapon_chest") * 4:
                x, y, vx, vy = random.uniform(-90, 90, 4)
                voyage.spawn(name, rock + complex(x, y), Velocity(vx * 9, vy * 9))
            voyage.steer((rock - voyage.place()) / abs(rock - voyage.place()))
            voyage.frames(10)
        assert voyage.heard[RockHit]
        digests.append(voyage.world.digest())
    assert digests[0] == digests[1]


def test_a_stopped_body_is_put_out_of_a_rock_and_a_stopped_bullet_waits(stillfire):
    voyage = Voyage(stillfire, *SHOOTING, "keep_out_of_rocks", hears=[RockHit])
    voyage.rock(BLOCK, 100 + 0j)
    enemy, bullet = (voyage.spawn(name, 90 + 0j) for name in ("enemy.orb", "bullet.bolt"))
    voyage.world.add(bullet, Velocity(400, 0))
    for each in enemy, bullet:
        voyage.scene.time.freeze_entity_for(each, 9)
    voyage.frames(2)
    assert not voyage.in_rocks(voyage.place(enemy))
    assert voyage.world.exists(bullet)
    assert not voyage.heard[RockHit]
