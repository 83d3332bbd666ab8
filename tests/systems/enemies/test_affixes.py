import numpy as np
import pytest

from components.affixes import GravityWell, Phasing, Reflective, Scorching, Summoner, Volatile
from components.combat import Bullet, Damage, Health
from components.effects import Afflict
from components.enemies import Enemy, Summon
from components.run import Run
from ecs import Collider, Position, Prefab, TimeScale, Velocity
from systems.combat.areas import land_strikes
from systems.combat.damage import apply_damage
from systems.enemies.affixes import (
    call_minions,
    drag_ship,
    light_fuses,
    phase_in_and_out,
    reflect_hits,
    scorch,
)
from systems.enemies.death import destroy_enemies
from tests.rig import ids
from tests.systems.enemies.rig import Field, prefab


def test_a_burning_elite_scorches_a_ship_that_is_near_and_sets_it_alight():
    rig = Field(scorch, apply_damage, hears=[Afflict])
    burn = prefab("affix.burning").try_get(Scorching).status
    for x in (55, 65):
        heat = Scorching(radius=50, rate=6, period=0.25, status=burn, duration=2, cooldown=0.25)
        rig.world.spawn(heat, Enemy(1, might=2), Position(x, 0))
    rig.until(1)
    assert rig.health.hull == 100 - 12
    lit = {
        (*each.target, each.status.name, each.duration, each.power) for each in rig.heard[Afflict]
    }
    assert lit == {(rig.ship, "status.burn", 2, 2)}


def test_a_volatile_wreck_blows_up_after_its_fuse():
    rig = Field(land_strikes, apply_damage, light_fuses, destroy_enemies, resources=[Run()])
    for hull in (0, 5):
        rig.spawn("orb", 50, Health(hull), Enemy(1, might=2), Volatile(80, damage=15, fuse=1))
    rig.until(1)
    assert rig.health.hull == 100
    rig.until(2)
    assert rig.health.hull == 70


@pytest.mark.parametrize(("count", "called"), [(4, 4), (0, 0), (-3, 0)])
def test_a_summoner_calls_a_ring_of_minions(count, called):
    rig = Field(call_minions, hears=[Summon])
    minion = Prefab("enemy.minion")
    rig.world.spawn(Summoner(300, 0.5, 9, minion, count, radius=40), Enemy(1), Position(100, 0))
    rig.until(1)
    (summon,) = rig.heard[Summon]
    assert summon.enemy is minion
    assert np.hypot(summon.x - 100, summon.y) == pytest.approx([40] * called)


def test_a_mirror_sends_back_one_hit_in_each_period_and_no_burn():
    rig = Field(apply_damage, reflect_hits)
    mirror = Reflective(Prefab("bullet.a", (Bullet(5),)), bullet_speed=200, period=1)
    elite, counts = rig.spawn("orb", 100, mirror), []
    for second, lingering in [(0.1, True), (0.2, False), (0.9, False), (1.3, False)]:
        rig.until(second)
        rig.scene.send(Damage(ids(elite), 1.0, lingering=lingering))
        rig.frames()
        counts.append(rig.count(Bullet))
    assert counts == [0, 1, 1, 2]
    assert rig.world.gather(Bullet, Velocity)[Velocity].x.tolist() == [-200, -200]


def test_a_phasing_elite_leaves_every_layer_and_comes_back_as_it_was():
    rig = Field(phase_in_and_out)
    body, seen = Collider(10, layer=2, hits=1), []
    rig.world.spawn(Phasing(solid=1, gone=0.5), body)
    for second in (0.9, 1.2, 1.7):
        rig.until(second)
        seen.append((body.layer, body.hits))
    assert seen == [(2, 1), (0, 0), (2, 1)]


@pytest.mark.parametrize(("wells", "x", "dragged"), [(1, 150, 60), (3, 150, 60), (1, 250, 0)])
def test_wells_in_range_drag_the_ship_no_faster_than_one(wells, x, dragged):
    rig = Field(drag_ship)
    rig.world.spawn_batch(wells, GravityWell(radius=200, pull=60), Position(x, 0))
    rig.until(1)
    assert rig.ship_at.x == pytest.approx(dragged)


def test_a_stopped_elite_does_nothing():
    rig = Field(
        scorch, call_minions, apply_damage, reflect_hits, drag_ship, hears=[Summon, Afflict]
    )
    for name in ("burning", "summoner", "reflective", "gravity_well"):
        parts = prefab(f"affix.{name}").components
        elite = prefab("enemy.orb").spawn_batch(rig.world, 1, Position(30, 0), TimeScale(0), *parts)
        rig.scene.send(Damage(elite, 1.0))
    rig.until(2)
    assert (rig.health.hull, rig.ship_at.x, rig.count(Bullet)) == (100, 0, 0)
    assert rig.heard == {Summon: [], Afflict: []}


def test_an_elite_phases_out_on_the_very_step():
    rig, phasing = Field(phase_in_and_out), Phasing(solid=2.4, gone=1)
    rig.world.spawn(phasing, Collider())
    rig.frames(143)
    assert not phasing.is_gone
    rig.frames()
    assert phasing.is_gone


def test_a_volatile_elite_that_dies_frozen_still_blows_up():
    rig = Field(land_strikes, apply_damage, light_fuses, destroy_enemies, resources=[Run()])
    rig.spawn("orb", 50, Health(0), TimeScale(0), Volatile(80, damage=15, fuse=1))
    rig.until(2)
    assert rig.health.hull == 85
