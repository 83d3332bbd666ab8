from itertools import permutations

import pytest

from ecs import (
    Clock,
    CollisionPlugin,
    LifetimePlugin,
    MotionPlugin,
    Phase,
    Scene,
    ScreenEffects,
    SpritePlugin,
    StockPlugins,
    move,
    system,
)


@system(clock=Clock.SIM)
def steer(tick):
    pass


@system(clock=Clock.SIM, after=move)
def take_hits(tick):
    pass


def test_the_order_of_adding_does_not_matter():
    parts = SpritePlugin, CollisionPlugin, MotionPlugin, LifetimePlugin, None
    orders = set()
    for kinds in permutations(parts):
        scene = Scene()
        for kind in kinds:
            scene.add_plugin(kind()) if kind else scene.add_systems(take_hits, steer)
        orders.add(" ".join(each.name for each in scene.schedule if each.phase is Phase.FIXED))
    assert orders == {"remember_poses steer detect_collisions move take_hits expire"}


def test_the_whole_set_adds_only_what_the_scene_lacks():
    scene = Scene()
    calm = scene.world.add_resource(ScreenEffects(shakes=False))
    scene.add_plugin(MotionPlugin())
    scene.add_plugin(StockPlugins())
    assert (scene.systems.count("move"), scene.world.resource(ScreenEffects)) == (1, calm)
    assert scene.systems.index("shake_camera") < scene.systems.index("draw_sprites")


def test_a_priority_is_a_whole_number():
    with pytest.raises(TypeError, match="priority must be an integer"):
        Scene().add_system(steer, priority="first")
