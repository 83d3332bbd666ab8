import math

import pytest

from ecs import (
    CameraBounds,
    CameraTarget,
    LocalTransform,
    Position,
    Scene,
    StockPlugins,
    Velocity,
    teleport,
)
from ecs.testing import Harness


def following(fps=60, **target):
    scene = Scene()
    scene.add_plugin(StockPlugins())
    hero = scene.world.spawn(Position(1000, 500), Velocity(), CameraTarget(**target))
    game = Harness(scene, fps)
    game.frames()
    return game, hero


def test_it_starts_on_its_target_and_moves_only_past_the_dead_zone():
    game, hero = following(dead_w=40, dead_h=100, offset_y=-20)
    camera = game.scene.camera
    assert (camera.x, camera.y) == (1000, 480)
    teleport(game.world, hero, 1030, 540)
    game.frames()
    assert (camera.x, camera.y) == (1010, 480)


@pytest.mark.parametrize("fps", [20, 60, 240])
def test_smoothing_is_the_same_at_any_frame_rate(fps):
    game, _ = following(fps)
    game.world.spawn(Position(1100, 500), CameraTarget(smoothing=0.25))
    game.seconds(0.5)
    assert game.scene.camera.x == pytest.approx(1100 - 100 * math.exp(-2))


@pytest.mark.parametrize("dead_w", [0, 40])
def test_it_lags_by_its_smoothing_however_uneven_the_frames(dead_w):
    game, hero = following(144, smoothing=0.1, dead_w=dead_w)
    game.world.get(hero, Velocity).x = 300
    game.seconds(2)
    for dt in 1 / 30, 1 / 144, 1 / 60, 0, 1 / 500, 0.1:
        game.app.frame(dt)
        drawn = game.world.get(hero, Position).x - 5 * (1 - game.scene.time.alpha)
        assert drawn - game.scene.camera.x == pytest.approx(30 + dead_w / 2)


def test_it_follows_a_target_with_no_picture_between_steps():
    game, hero = following(240)
    game.world.get(hero, Velocity).x = 240
    game.world.spawn(LocalTransform(x=40), CameraTarget(), parent=hero)
    game.frames(8)
    for _ in range(8):
        before = game.scene.camera.x
        game.frames()
        assert game.scene.camera.x - before == pytest.approx(1)


def test_it_settles_through_a_hit_stop_and_holds_in_a_pause():
    game, hero = following(smoothing=0.1)
    teleport(game.world, hero, 1100, 500)
    with game.scene.time.pause():
        game.seconds(0.2)
    assert game.scene.camera.x == 1000
    game.scene.time.freeze_for(5)
    game.seconds(2)
    assert game.scene.camera.x == pytest.approx(1100)


def test_a_long_jump_is_a_cut_but_a_new_target_is_a_pan():
    game, hero = following(smoothing=0.5)
    teleport(game.world, hero, 9000, 500)
    game.frames()
    assert game.scene.camera.x == 9000
    door = game.world.spawn(Position(0, 500), CameraTarget(smoothing=0.5))
    game.frames()
    assert 8000 < game.scene.camera.x < 9000
    game.world.get(hero, CameraTarget).priority = 1
    game.seconds(10)
    assert game.scene.camera.x == pytest.approx(9000, abs=0.01)
    game.world.remove(door, Position)
    game.world.despawn(hero)
    with pytest.raises(ValueError, match=f"entity {door} is the CameraTarget, but has no Position"):
        game.frames()


def test_the_view_stays_in_bounds_at_any_zoom():
    game, _ = following()
    camera = game.scene.camera
    game.world.add_resource(CameraBounds(900, 0, 5000, 400))
    game.frames()
    assert (camera.x, camera.y) == (900 + 640, 200)
    camera.zoom = 4
    game.frames()
    assert (camera.x, camera.y) == (900 + 160, 400 - 90)
    camera.zoom = 0
    with pytest.raises(ValueError, match="the camera's zoom must be"):
        game.frames()
    with pytest.raises(ValueError, match="top must not be more than bottom"):
        CameraBounds(0, 10, 5, 0)
