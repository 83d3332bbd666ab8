import math

import pytest

from components.combat import Invulnerable
from components.look import Palette, Particles
from components.weapons import Fired
from ecs import Sprite, flash_screen
from systems.look import hits, numbers, ship
from systems.look.camera import jolt_screen
from systems.look.particles import advance_particles, draw_particles, explode
from tests.systems.look.rig import Rig, hurt, killed, weapon


def particles(rig):
    return sum(map(len, rig[Particles].pools.values()))


def test_an_explosion_moves_in_a_freeze_and_holds_in_a_pause():
    rig = Rig(advance_particles, explode, draw_particles)
    rig.scene.time.freeze_for(10)
    rig.scene.send(killed(1))
    rig.run()
    first = rig.drawn("spark")
    rig.run()
    second = rig.drawn("spark")
    assert first != second
    with rig.scene.time.pause():
        rig.run(2)
        assert rig.drawn("spark") == second
    rig.run(2)
    assert particles(rig) == 0


def test_quick_hits_on_one_target_add_up_in_one_number():
    rig = Rig(numbers.count_damage, numbers.draw_damage_numbers)
    one, other = rig.spawn("orb"), rig.spawn("orb")
    rig.scene.send(hurt(one, one, other, hull=9.0, x=[0.0, 0.0, 200.0]))
    rig.run()
    assert sorted(rig.words()) == ["18", "9"]
    rig.scene.send(hurt(one, hull=4.0))
    rig.run(0.4)
    assert sorted(rig.words()) == ["22", "9"]
    rig.scene.send(hurt(one, hull=0.2))
    rig.run(0.4)
    assert rig.words() == ["1"]


def test_the_ships_numbers_have_its_bars_colours_and_a_drain_has_none():
    rig = Rig(numbers.count_damage, numbers.draw_damage_numbers)
    rig.scene.send(hurt(rig.ship(), shield=5.0))
    rig.scene.send(hurt(rig.ship(), hull=5.0, x=200.0))
    rig.scene.send(hurt(rig.ship(), shield=5.0, drain=True))
    rig.run()
    shown = sorted(rig.texts(), key=lambda text: text.x)
    assert [text.color for text in shown] == [rig[Palette].shield, rig[Palette].hull]


def test_a_flash_covers_the_living_and_then_fades():
    rig = Rig(hits.flash_hits, hits.draw_flashes)
    living, dead = rig.spawn("orb", x=30), rig.spawn("charger")
    rig.scene.send(hurt(living, dead, hull=1.0))
    rig.world.despawn(dead)
    rig.run()
    assert (rig.drawn("orb_flash"), rig.drawn("charger_flash")) == ([670], [])
    rig.run(0.5)
    assert rig.canvas.items() == []


def test_a_hull_under_steady_fire_has_one_flash_at_a_time_and_rests_between():
    rig = Rig(hits.flash_hits, hits.draw_flashes)
    target, flashes = rig.spawn("orb"), []
    for _ in range(60):
        rig.scene.send(hurt(target, target, hull=1.0))
        rig.run()
        flashes.append(len(rig.drawn("orb_flash")))
    assert flashes == (([1] * 9 + [0] * 12) * 3)[:60]


def test_a_burn_is_no_hit_and_does_not_flash():
    rig = Rig(hits.flash_hits, hits.draw_flashes)
    rig.scene.send(hurt(rig.spawn("orb"), hull=1.0, drain=True))
    rig.run()
    assert rig.canvas.items() == []


def test_a_shield_break_inverts_the_screen_for_as_long_as_its_freeze():
    rig = Rig(jolt_screen, flash_screen, ship.flare_shield, ship.draw_shield_flare)
    rig.scene.send(hurt(rig.ship(), shield=5.0, broke=True))
    rig.scene.time.freeze_for(10)

    def inverted_frames(frames):
        return sum(rig.run() or rig.canvas.inverted for _ in range(frames))

    assert inverted_frames(2) == 2
    assert rig.drawn("bubble") == [640]
    with rig.scene.time.pause():
        assert inverted_frames(30) == 0
    assert inverted_frames(30) == 4


def test_an_enemys_shield_break_inverts_nothing():
    rig = Rig(jolt_screen, flash_screen)
    rig.scene.send(hurt(rig.spawn("orb"), shield=5.0, broke=True))
    rig.run()
    assert not rig.canvas.inverted


@pytest.mark.parametrize(("throttle", "scale", "puffs"), [(1, 1, 15), (0, 1, 0), (1, 0, 0)])
def test_exhaust_needs_throttle_and_time(throttle, scale, puffs):
    rig = Rig(ship.puff_exhaust)
    rig.ship(throttle=throttle)
    rig.scene.time.scale = scale
    rig.run(0.5)
    assert particles(rig) == puffs


def test_a_muzzle_flash_is_ahead_of_the_gun_in_its_colour():
    rig = Rig(ship.flash_muzzles, draw_particles)
    rig.scene.send(Fired(weapon("scatter"), 0, 0, angle=math.pi))
    rig.run()
    assert rig.drawn("glow", "tint") == [weapon("scatter").color]
    assert rig.drawn("glow")[0] < 640


def test_an_invulnerable_ship_blinks_and_ends_solid():
    rig = Rig(ship.blink_invulnerable)
    entity = rig.ship(Invulnerable(1))
    seen = set()
    for left in (1.0, 0.95):
        rig.world.get(entity, Invulnerable).left = left
        rig.run()
        seen.add(rig.world.get(entity, Sprite).opacity)
    assert len(seen) == 2
    rig.world.remove(entity, Invulnerable)
    rig.run()
    assert rig.world.get(entity, Sprite).opacity == 1
