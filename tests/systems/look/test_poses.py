import pytest

from components.combat import Health
from components.look import ShipLook, Spin
from components.weapons import Fired
from ecs import Position, Sprite, TimeScale, Velocity, draw_sprites, move, teleport
from systems.look.hits import draw_flashes, flash_hits
from systems.look.poses import recoil_ship, spin_sprites, squash_struck
from systems.look.ship import draw_trail, extend_trail
from tests.systems.look.rig import Rig, hurt, weapon


def test_a_struck_hull_and_its_flash_are_squashed_and_spring_back_in_a_freeze():
    rig = Rig(flash_hits, squash_struck, draw_flashes, draw_sprites)
    struck, dead = rig.spawn("orb", Health(5)), rig.spawn("orb", Health(5))
    rig.spawn("charger", Health(5))
    rig.scene.send(hurt(struck, dead, hull=1.0))
    rig.world.despawn(dead)
    rig.scene.time.freeze_for(10)
    rig.run()
    assert rig.drawn("orb", "stretch") == rig.drawn("orb_flash", "stretch") < [0.9]
    assert rig.drawn("charger", "stretch") == [1]
    rig.run(0.5)
    assert rig.drawn("orb", "stretch") == [1]


def test_a_volley_kicks_the_picture_back_but_not_the_ship():
    rig = Rig(recoil_ship, draw_sprites)
    ship = rig.ship()
    rig.scene.send(Fired(weapon("scatter"), 0, 0, angle=0))
    rig.run()
    assert rig.drawn("ship") == [640 - rig[ShipLook].recoil]
    assert rig.world.get(ship, Position).x == 0
    rig.run(0.5)
    assert rig.drawn("ship") == [640]


def test_a_picture_spins_on_its_own_time():
    rig = Rig(spin_sprites)
    spinners = [rig.spawn("orb", Spin(2), TimeScale(scale)) for scale in (1, 0.5, 0)]
    rig.run(0.5)
    assert rig.world.read(spinners, Sprite).angle == pytest.approx([1, 0.5, 0], abs=1e-4)


def test_the_engines_trail_lies_behind_holds_in_a_freeze_and_is_cut_by_a_teleport():
    rig = Rig(move, extend_trail, draw_trail)
    ship = rig.ship(Velocity(100, 0), throttle=1)
    rig.run(0.5)
    trail = rig.drawn("glow")
    assert 40 < max(trail) - min(trail) <= 50
    assert max(trail) < 640 + 50
    rig.scene.time.freeze_for(0.5)
    rig.run(0.1)
    held = rig.drawn("glow", "opacity")
    rig.run(0.1)
    assert rig.drawn("glow", "opacity") == held != []
    teleport(rig.world, ship, -400, 0)
    rig.run(0.5)
    assert max(rig.drawn("glow")) < 300
