import math
import re
from pathlib import Path

import numpy as np
import pytest

from components.areas import Aura, Strike
from components.boss_attacks import MOST_AT_ONCE, Attack, Brood, Hazard, Slam, Sow, Spiral, Volley
from components.bosses import Boss, Stalk
from components.combat import Bullet, Health, Invulnerable, Shield
from components.enemies import Enemy, Summon
from ecs import Position, Prefab, Velocity
from hitstop.game import load_content
from tests.systems.bosses.rig import Fight


@pytest.fixture
def fight():
    """The boss stands still at 200, 0 and does double damage."""
    fight = Fight()
    fight[Enemy].might = 2
    fight.world.remove(fight.boss, Stalk)
    fight.world.remove(fight.ship, Invulnerable)
    fight.world.add(fight.boss, Position(200, 0))
    fight.world.add(fight.boss, Velocity())
    return fight


def once():
    return Attack(rest=99, cooldown=0)


def headings(fight):
    velocity = fight.world.gather(Bullet, Velocity)[Velocity]
    return sorted(np.rint(np.degrees(np.arctan2(velocity.y, velocity.x))) % 360)


def test_a_volley_fans_out_around_the_ship_with_the_bosss_might(fight):
    bullet = fight.prefab("bullet.boss_shot")
    fight.only(once(), Volley(bullet, speed=100, count=3, spread=20))
    fight.run()
    assert headings(fight) == [160, 180, 200]
    assert set(fight.world.gather(Bullet)[Bullet].damage) == {2 * bullet.try_get(Bullet).damage}


def test_a_spiral_turns_from_shot_to_shot(fight):
    spiral = Spiral(fight.prefab("bullet.boss_shot"), speed=100, arms=2, turn=15)
    fight.only(Attack(rest=99, cooldown=0, shots=3, gap=0.1), spiral)
    fight.run(0.6)
    assert headings(fight) == [0, 15, 30, 180, 195, 210]


@pytest.mark.parametrize(("haste", "rest"), [(1, 60), (2, 30)])
def test_haste_shortens_the_rest_and_not_the_gaps(haste, rest):
    fight, attack, fired = Fight(attack_rate=haste), Attack(1, cooldown=0, shots=2, gap=0.2), []
    fight.only(attack)
    for _ in range(80):
        fight.run()
        fired.append(attack.fired)
    assert np.diff([fired.index(shot) for shot in (1, 2, 3)]) == pytest.approx([12, rest], abs=1)


@pytest.mark.parametrize(("dodge", "lost"), [(0, 20), (120, 0)])
def test_a_slam_is_forecast_and_lands_only_inside_its_cone(fight, dodge, lost):
    shield = fight.world.get(fight.ship, Shield)
    fight.only(once(), Slam(reach=300, damage=10, delay=0.5, arc=50, count=3))
    fight.run(0.4)
    assert (fight.count(Strike), shield.charge) == (3, shield.maximum)
    fight.place_ship(0, dodge)
    fight.run(0.2)
    assert shield.maximum - shield.charge == lost


def test_a_boss_stands_still_while_an_attack_roots_it():
    fight = Fight()
    fight.only(Attack(rest=99, cooldown=0, root=0.5))
    x = fight[Position].x
    fight.run(0.4)
    assert fight[Position].x == x
    fight.run(0.4)
    assert fight[Position].x < x


def test_a_brood_is_summoned_in_a_ring_up_to_its_limit(fight):
    orb = fight.prefab("enemy.orb")
    orb.spawn_batch(fight.world, 7, Position(0, 300))
    fight.only(once(), Brood(orb, count=5, distance=60, most=10))
    fight.run(0.1)
    (summon,) = fight.heard[Summon]
    assert summon.enemy is orb
    assert np.hypot(summon.x - 200, summon.y) == pytest.approx([60] * 3)


def test_a_boss_that_dies_as_it_calls_its_brood_summons_nothing(fight):
    fight.only(once(), Brood(fight.prefab("enemy.orb"), count=5, distance=60, most=10))
    fight.hit(fight[Health].hull)
    fight.run(3, frame=0.1)
    assert fight.heard[Summon] == []


def test_a_hazard_is_harmless_while_forecast_then_burns_and_then_goes(fight):
    pool, shield = fight.prefab("hazard.pool"), fight.world.get(fight.ship, Shield)
    usual = pool.try_get(Hazard)
    fight.only(once(), Sow(pool, count=1, nearest=0, farthest=0))
    fight.run(usual.delay - 0.1)
    assert (fight.count(Hazard), fight.count(Aura), shield.charge) == (1, 0, shield.maximum)
    fight.run(1)
    assert shield.maximum - shield.charge == pytest.approx(2 * usual.rate)
    fight.run(usual.duration, frame=0.1)
    assert fight.count(Hazard) == 0


def test_hazards_are_laid_inside_the_wall(fight):
    fight.only(once(), Sow(fight.prefab("hazard.pool"), count=8, nearest=300, farthest=900))
    fight.run()
    zones = fight.world.gather(Hazard, Position)
    reach = np.hypot(zones[Position].x, zones[Position].y) + zones[Hazard].radius
    assert reach.max() == pytest.approx(fight[Boss].fight.radius)


@pytest.mark.parametrize(("count", "made"), [(0, 0), (-3, 0), (10**15, MOST_AT_ONCE)])
def test_an_odd_count_neither_crashes_nor_hangs(fight, count, made):
    bullet, pool = fight.prefab("bullet.boss_shot"), fight.prefab("hazard.pool")
    fight.only(
        Attack(rest=99, cooldown=0, shots=min(count, 1)),
        Volley(bullet, speed=1, count=count),
        Spiral(bullet, speed=1, arms=count, turn=math.pi),
        Slam(reach=1, damage=1, delay=9, count=count),
        Sow(pool, count=count, nearest=9, farthest=0),
        Brood(fight.prefab("enemy.orb"), count=count, distance=0, most=count),
    )
    fight.run(0.05)
    assert [fight.count(kind) for kind in (Bullet, Strike, Hazard)] == [2 * made, made, made]


def test_phases_out_of_order_are_refused_by_name(tmp_path):
    (tmp_path / "mod.toml").write_text('id = "odd"\nversion = "1"')
    (tmp_path / "odd.toml").write_text("[patch.fight.sovereign]\nset.phases.2.at = 0.9")
    (error,) = load_content([tmp_path]).errors
    assert "fight.sovereign" in str(error)
    assert "must start at 1 and fall" in str(error)


def test_the_mod_in_the_manual_adds_an_attack(tmp_path):
    page = (Path(__file__).parents[3] / "docs/stillfire/bosses.md").read_text()
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL))
    (tmp_path / "mod.toml").write_text('id = "repairs"\nversion = "1"')
    (tmp_path / "mod.py").write_text(blocks["python"])
    (tmp_path / "repairs.toml").write_text(blocks["toml"])
    fight = Fight("boss.warden", content=load_content([tmp_path]), keep=["mend_bosses"])
    fight.hit(500)
    fight.run(1.5, frame=0.1)
    assert fight[Health].maximum - fight[Health].hull == 300


@pytest.mark.parametrize("seconds", [0.2, 0.55, 1.6, 2.4])
def test_an_attack_and_a_hazard_keep_time_to_the_step(fight, seconds):
    attack, hazard = Attack(rest=99, cooldown=seconds), Hazard(1, 1, delay=seconds, duration=9)
    fight.only(attack)
    fight.world.spawn(hazard, Position())
    fight.run(seconds - 1 / 60)
    assert (attack.fired, fight.count(Aura)) == (0, 0)
    fight.run()
    assert (attack.fired, fight.count(Aura)) == (1, 1)


def test_a_bosss_bullet_keeps_its_pierce(fight):
    fight.only(once(), Volley(Prefab("bullet.a", (Bullet(3, pierce=2),)), speed=1))
    fight.run()
    assert [bullet for _, (bullet,) in fight.world.each(Bullet)] == [Bullet(6, pierce=2)]
