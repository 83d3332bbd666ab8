import math

import pytest

from components.boss_attacks import AttackDue
from components.bosses import Boss, BossEnraged, BossPart, BossPartDestroyed
from components.combat import Bullet, Damage, Health
from components.enemies import Enemy
from ecs import Position
from systems.weapons.targets import targets
from tests.systems.bosses.rig import Fight


def parts(fight):
    return sorted(fight.world.gather(BossPart).entities.tolist())


def harm_from(fight, amount):
    before = fight[Health].hull
    fight.scene.send(Damage(fight.boss, amount))
    fight.run()
    return before - fight[Health].hull


def test_each_pylon_blocks_a_share_of_the_harm_until_it_is_destroyed():
    fight = Fight("boss.warden")
    harms = [harm_from(fight, 100)]
    for pylon in parts(fight):
        fight.scene.send(Damage(pylon, 1e9))
        fight.run()
        harms.append(harm_from(fight, 100))
    assert harms == [25, 50, 75, 100]
    told = [(each.boss, each.kind.name, each.left) for each in fight.heard[BossPartDestroyed]]
    assert told == [(fight.boss, "part.pylon", left) for left in (2, 1, 0)]
    assert parts(fight) == []


def test_a_turret_fires_from_where_it_is_until_it_is_destroyed():
    fight = Fight("boss.warden")
    fight.cut_to(0.4)
    kept, lost = parts(fight)
    fight.scene.send(Damage(lost, 1e9))
    fight.run(3.2, frame=0.1)
    (shot,) = (due for due in fight.heard[AttackDue] if due.attack in (kept, lost))
    at = fight.world.get(kept, Position)
    assert shot.attack == kept
    assert math.hypot(shot.x - at.x, shot.y - at.y) < 40
    assert fight.count(Bullet) > 0


def test_parts_are_targets_that_circle_their_boss_and_are_as_hard_as_the_run():
    fight = Fight("boss.warden", enemy_hull=3)
    fight.run(0.5)
    assert {*targets(fight.world).entities.tolist()} == {fight.boss, *parts(fight)}
    usual = fight.prefab("part.pylon").try_get
    for place, part in enumerate(parts(fight)):
        at, centre = fight.world.get(part, Position), fight[Position]
        turn = math.degrees(math.atan2(at.y - centre.y, at.x - centre.x)) % 360
        assert math.hypot(at.x - centre.x, at.y - centre.y) == pytest.approx(105)
        assert turn == pytest.approx(120 * place + 8, abs=0.5)
        assert fight.world.get(part, Health).hull == 3 * usual(Health).hull


def test_parts_go_with_their_phase_and_their_boss_and_that_destroys_none():
    fight = Fight("boss.warden")
    fight.cut_to(0.4)
    kinds = [fight.world.get(part, Enemy).kind.name for part in parts(fight)]
    assert (kinds, fight[Boss].cover) == (["part.turret"] * 2, 0)
    fight.hit(1e9)
    fight.run(0.2)
    assert (parts(fight), fight.heard[BossPartDestroyed]) == ([], [])


def test_a_boss_and_its_parts_can_die_in_one_step():
    fight = Fight("boss.warden")
    fight.scene.send(Damage([fight.boss, *parts(fight)], 1e9))
    fight.run()
    assert (fight.count(Enemy), len(fight.heard[BossPartDestroyed])) == (0, 3)


def test_no_number_of_parts_makes_a_boss_immune():
    fight = Fight("boss.warden")
    fight.world.write(parts(fight), BossPart, cover=1)
    fight.run()
    assert harm_from(fight, 100) == pytest.approx(10)


def test_enraging_is_announced_once():
    fight = Fight()
    fight[Boss].age = fight[Boss].fight.fury.after - 0.05
    fight.run()
    assert fight.heard[BossEnraged] == []
    fight.run(0.2)
    assert [each.boss for each in fight.heard[BossEnraged]] == [fight.boss]
