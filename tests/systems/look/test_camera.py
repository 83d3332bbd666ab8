import pytest

from components.look import CameraLook
from components.settings import Settings
from ecs import (
    ScreenEffects,
    Velocity,
    draw_sprites,
    flash_screen,
    move,
    remember_poses,
    shake_camera,
)
from systems.look.camera import follow_ship, honour_settings, jolt_screen
from tests.systems.look.rig import Rig, hurt, killed


def test_a_moving_ship_is_drawn_at_the_centre_between_steps():
    rig = Rig(remember_poses, move, shake_camera, follow_ship, draw_sprites)
    rig.ship(Velocity(170, -90))
    for _ in range(20):
        rig.app.frame(1 / 144)
        assert (rig.drawn("ship", "x"), rig.drawn("ship", "y")) == ([640], [360])


def test_the_camera_stays_where_the_ship_was_lost():
    rig = Rig(follow_ship)
    ship = rig.ship(x=70, y=-20)
    rig.run()
    rig.world.despawn(ship)
    rig.run()
    assert (rig.scene.camera.x, rig.scene.camera.y) == (70, -20)


def test_a_shake_moves_in_a_freeze_holds_in_a_pause_and_settles():
    rig = Rig(jolt_screen, follow_ship, shake_camera)
    rig.scene.send(hurt(rig.ship(), hull=5.0))
    rig.scene.time.freeze_for(10)

    def places(frames):
        return {rig.run() or rig.canvas.camera.x for _ in range(frames)}

    assert len(places(4)) == 4
    with rig.scene.time.pause():
        assert len(places(4)) == 1
    rig.run(1)
    assert places(2) == {0}


def test_only_the_ships_hits_shake_and_shakes_do_not_add_up():
    rig = Rig(jolt_screen, shake_camera)
    rig.scene.send(hurt(rig.spawn("orb"), hull=5.0))
    rig.run()
    assert rig[ScreenEffects].strength == 0
    for _ in range(5):
        rig.scene.send(killed(100))
    rig.run()
    assert rig[ScreenEffects].strength == rig[CameraLook].kill_shake


@pytest.mark.parametrize("allowed", [True, False])
def test_shake_and_flash_land_on_the_frame_of_the_hit_if_allowed(allowed):
    rig = Rig(jolt_screen, follow_ship, honour_settings, shake_camera, flash_screen)
    rig[Settings].shake = rig[Settings].flashes = allowed
    rig.scene.send(hurt(rig.ship(), hull=5.0, broke=True))
    rig.run()
    shaken = rig.canvas.camera != rig.scene.camera
    assert (shaken, rig.canvas.inverted, bool(rig.canvas.items())) == (allowed,) * 3
