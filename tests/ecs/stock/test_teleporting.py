"""What is drawn between steps, as entities are moved by other means than a velocity."""

import numpy as np
import pytest

from ecs import (
    Animation,
    Clock,
    Image,
    LocalTransform,
    Parallax,
    Position,
    Scene,
    Sequence,
    Sprite,
    SpriteSheet,
    StockPlugins,
    TweenBy,
    TweenTo,
    Velocity,
    Wait,
    teleport,
)
from ecs.draw.items import Sprites
from ecs.testing import Harness

BOX = Image.rect(16, 16)


@pytest.fixture
def game():
    scene = Scene()
    scene.add_plugin(StockPlugins())
    return Harness(scene, fps=144)


def drawn(game, frames):
    """By frame, each sprite's x in the world."""
    rows = []
    for _ in range(frames):
        game.frames()
        items = (item for item in game.app.canvas.items() if isinstance(item, Sprites))
        rows.append(np.concatenate([item.x for item in items]) - 640)
    return np.array(rows)


def test_a_teleport_takes_children_along_at_once(game):
    cart = game.world.spawn(Position())
    wheel = game.world.spawn(LocalTransform(5), Sprite(BOX), parent=cart)
    game.world.spawn(LocalTransform(1), Sprite(BOX), parent=wheel)
    game.world.spawn(Position(-9, 0), Sprite(BOX), parent=cart)
    game.frames(5)
    teleport(game.world, cart, 300, 0)
    assert (drawn(game, 6) == [305, 306, -9]).all()


@pytest.mark.parametrize("is_frozen", [False, True])
def test_a_tween_on_real_time_is_even_and_carries_children(game, is_frozen):
    slide = Sequence(TweenBy(Position, 1, x=144), clock=Clock.RAW)
    banner = game.world.spawn(Position(), Sprite(BOX), slide)
    game.world.spawn(LocalTransform(50), Sprite(BOX), parent=banner)
    game.frames(5)
    game.scene.time.freeze_for(is_frozen * 1.0)
    assert drawn(game, 8) == pytest.approx(np.arange(6, 14)[:, None] + [0, 50])


def test_a_tween_on_real_time_adds_to_a_parents_motion(game):
    knight = game.world.spawn(Position(), Velocity(144, 0), Sprite(BOX))
    thrust = Sequence(TweenBy(LocalTransform, 1, x=288), clock=Clock.RAW)
    game.world.spawn(LocalTransform(), Sprite(BOX), thrust, parent=knight)
    game.frames(5)
    assert np.diff(drawn(game, 8), axis=0) == pytest.approx(np.tile([1, 3], (7, 1)))


def test_a_tween_of_no_seconds_or_one_that_is_skipped_is_not_drawn_on_its_way(game):
    script = Sequence(Wait(0.02), TweenTo(Position, 0, x=300), Wait(9), TweenTo(Position, 9, x=-70))
    game.world.spawn(Position(), Sprite(BOX), script)
    assert set(drawn(game, 10).flat) == {0, 300}
    script.skip()
    assert set(drawn(game, 10).flat) - {300} == {-70}


def test_a_cloud_drifts_evenly(game):
    game.world.spawn(Parallax(BOX, repeat_x=False), Position(), Velocity(144, 0))
    game.frames(5)
    assert np.diff(drawn(game, 8), axis=0) == pytest.approx(1)


def test_an_animated_child_faces_as_its_parent_before_any_step(game):
    clip = SpriteSheet.grid(BOX, 4, 4)["default"]
    knight = game.world.spawn(Position(), Sprite(flip_x=True))
    for parts in [LocalTransform(5), Animation(clip)], [Animation(clip), LocalTransform(5)]:
        assert game.world.get(game.world.spawn(*parts, parent=knight), Sprite).flip_x
