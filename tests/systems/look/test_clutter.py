"""In a crowd, all that is no threat merges, dims or goes under the enemies."""

import numpy as np
import pytest

from components.affixes import Elite
from components.clutter import Clutter, ClutterLook
from components.combat import Bullet, Health
from components.enemies import Enemy
from components.look import DamageNumbers, HitLook, Particles, PoolLook
from components.shots import ShipShot
from components.weapons import WeaponDef
from ecs import Collider, Position, Prefab, Sprite
from ecs.draw.items import Bloom, Rect
from systems.enemies.elite_look import draw_elites
from systems.look import layers
from systems.look.clutter import dim_ship_shots, measure_clutter
from systems.look.lighting import draw_glow
from systems.look.numbers import count_damage, draw_damage_numbers
from systems.look.particles import explode
from tests.systems.look.rig import Rig, hurt, killed

HOT, COLD = Prefab("affix.hot"), Prefab("affix.cold")


def test_clutter_follows_the_enemies_on_screen_smoothly():
    rig = Rig(measure_clutter)
    look = rig[ClutterLook]
    rig.world.spawn_batch(500, Position(5000, 0), Enemy(1))
    rig.world.spawn_batch(look.few, Position(), Enemy(1))
    rig.run(0.1)
    assert rig[Clutter].level == 0
    crowd = rig.world.spawn_batch(look.many, Position(), Enemy(1))
    rig.run(look.response / 2)
    assert rig[Clutter].level == pytest.approx(0.5)
    rig.run(look.response)
    assert rig[Clutter].level == 1
    rig.world.despawn_batch(crowd)
    rig.run(look.response)
    assert rig[Clutter].level == pytest.approx(0)


def test_a_crowd_dims_the_glow_and_the_ships_shots_but_no_enemys_and_changes_no_digest():
    seen, digests = [], []
    for level in 0, 1:
        rig = Rig(dim_ship_shots, draw_glow)
        shots = rig.spawn("bolt", ShipShot()), rig.spawn("spit", Bullet(1))
        rig[Clutter].level = level
        rig.run()
        (bloom,) = (item for item in rig.canvas.items() if isinstance(item, Bloom))
        seen.append([bloom.strength, *(rig.world.get(each, Sprite).opacity for each in shots)])
        digests.append(rig.world.digest())
    look = rig[ClutterLook]
    assert np.divide(seen[1], seen[0]) == pytest.approx([look.glow, look.shots, 1])
    assert digests[0] == digests[1]


@pytest.mark.parametrize(("level", "rings"), [(0, 50), (1, 6)])
def test_explosions_merge_only_in_a_crowd(level, rings):
    rig = Rig(explode)
    rig[Clutter].level = level
    rig.scene.send(killed(50))
    rig.run()
    assert len(rig[Particles].pools[rig.world.catalog(PoolLook)["pool.ring"]]) == rings


def test_enemies_cover_every_particle_and_bullet_of_the_ships():
    world = Rig().world
    bullets = (each.bullet for each in world.catalog(WeaponDef) if each.bullet.try_get(Bullet))
    friendly = [each.layer for each in world.catalog(PoolLook)]
    friendly += [each.try_get(Sprite).layer for each in bullets]
    enemy = world.catalog(Prefab)["enemy.orb"].try_get(Sprite)
    assert max(friendly) == layers.UNDER_ENEMIES < enemy.layer


def test_neighbours_share_one_number_which_stays_put_and_ends():
    rig = Rig(count_damage, draw_damage_numbers)
    rig.scene.send(hurt(101, 102, 103, 104, hull=10.0, x=[-5.0, 5.0, 300.0, 5000.0]))
    rig.run()
    before = {text.text: text.x for text in rig.texts()}
    assert sorted(before) == ["10", "20"]
    rig.scene.send(hurt(105, hull=12_000.0, x=20.0))
    rig.run(0.3)
    assert {text.text: text.x for text in rig.texts()} == {"10": before["10"], "12k": before["20"]}
    rig.scene.send(hurt(106, hull=7.0, x=20.0))
    rig.run()
    assert sorted(rig.words()) == ["10", "7"]


def test_numbers_are_capped_and_apart_and_the_ships_own_stays_alone_on_top():
    rig, random = Rig(count_damage, draw_damage_numbers), np.random.default_rng(1)
    rig.scene.send(hurt(rig.ship(), hull=3.0))
    for first in range(1000, 11_000, 1000):
        x, y = random.uniform(-300, 300, (2, 1000))
        rig.scene.send(hurt(*range(first, first + 1000), hull=50.0, x=x, y=y))
        rig.run()
        assert 5 < len(rig.texts()) <= rig[HitLook].most_numbers
        assert [word for word in rig.words() if len(word) == 1] == rig.words()[-1:] == ["3"]
    rows = rig[DamageNumbers].rows[:-1]
    places = rows["x"] + 1j * rows["y"]
    assert np.sort(abs(places[:, None] - places))[:, 1].min() > rig[ClutterLook].number_gap / 2


def test_only_the_nearest_elites_are_named_and_neighbours_share_a_name():
    rig = Rig(draw_elites)
    for affix, x in (COLD, 400), (HOT, 0), (HOT, 30), (COLD, 50), (COLD, -200):
        rig.spawn("orb", Elite(affix=affix), Health(25, 100), Collider(12), x=x)
    rig.run()
    assert rig.words() == ["HOT x2", "COLD"]
    assert rig.texts()[1].x == 640 - 200
    assert sum(isinstance(item, Rect) for item in rig.canvas.items()) == 2 * 5
