import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from ecs import Image, Position, Scene, Sprite
from ecs.saves import SaveError, SaveFormat
from ecs.stock.animation import Animation, AnimationPlugin, Clip, SpriteSheet
from ecs.testing import Harness
from tests.ecs.stock.animation.art import number, strip

SAVES = SaveFormat("animation")
NOISE = Image("noise", np.random.default_rng(1).integers(0, 256, (128, 512, 4), np.uint8))
BOSS = SpriteSheet.grid(NOISE, 128, 128, {"idle": [0], "roar": Clip([1, 2, 3], 4, loop=False)})


def stage(*clips):
    scene = Scene()
    scene.add_plugin(AnimationPlugin())
    for clip in clips:
        scene.world.spawn(Position(), Animation(clip))
    return Harness(scene)


def outcome(game):
    game.seconds(0.3)
    ((_, (sprite,)),) = game.world.each(Sprite)
    return f"{game.world.digest()} {BOSS.frames.index(sprite.image)}"


def resumed(file):
    game = stage()
    SAVES.read(file).load(game.scene)
    return outcome(game)


def test_a_save_has_no_pixels_and_loads_where_its_sheet_was_never_used(tmp_path):
    game, file = stage(), tmp_path / "slot"
    game.frames()
    game.world.spawn(Position(), Animation(BOSS["roar"]))
    game.seconds(0.3)
    SAVES.write(game.scene, file)
    assert max(file.stat().st_size, game.scene.snapshot().nbytes) < 5000
    program = f"import sys, {__name__} as game; print(game.resumed(sys.argv[1]))"
    root = Path(__file__).parents[4]
    printed = subprocess.check_output([sys.executable, "-c", program, file], text=True, cwd=root)
    assert printed.strip() == outcome(game)
    assert printed.split()[1] == "3"


@dataclass
class Costume:
    sheet: SpriteSheet
    clip: Clip


def test_a_sheet_or_a_clip_in_any_other_state_is_not_copied_either(tmp_path):
    game, later, file = stage(), stage(), tmp_path / "slot"
    game.world.add_resource(Costume(BOSS, BOSS["idle"]))
    game.scene.restore(game.scene.snapshot())
    SAVES.write(game.scene, file)
    SAVES.read(file).load(later.scene)
    assert later.world.resource(Costume) == Costume(BOSS, BOSS["idle"])
    assert file.stat().st_size < 5000


def local_sheet(clips, green=0, count=4):
    return SpriteSheet.grid(strip(count, "local", green), 2, 2, clips)


@pytest.fixture
def saved(tmp_path):
    game = stage(local_sheet({"idle": [0], "run": [1, 2, 3], "spare": [0]})["idle"])
    game.frames()
    ((entity, (animation,)),) = game.world.each(Animation)
    animation.play("run")
    game.frames(13)
    SAVES.write(game.scene, tmp_path / "slot")
    return SAVES.read(tmp_path / "slot"), entity, game.world.digest()


def test_a_save_and_a_digest_outlive_a_change_of_art(saved):
    save, entity, digest = saved
    game = stage(local_sheet({"idle": [0], "run": [2, 1]}, green=7, count=3)["idle"])
    assert not save.load(game.scene)
    assert game.world.digest() == digest
    game.frames()
    assert game.world.get(entity, Sprite).image.pixels[0, 0, :2].tolist() == [2, 7]


def test_a_playing_clip_that_has_gone_is_named(saved):
    with pytest.raises(SaveError, match="local:run"):
        saved[0].load(stage(local_sheet({"idle": [0]})["idle"]).scene)


def test_a_sheet_that_was_made_in_play_comes_from_the_save(tmp_path):
    game, later, clips = stage(), stage(), {"a": [0, 1], "b": [2, 3]}
    game.frames()
    entity = game.world.spawn(Position(), Animation(local_sheet(clips)["a"]))
    game.frames()
    SAVES.write(game.scene, tmp_path / "slot")
    SAVES.read(tmp_path / "slot").load(later.scene)
    later.world.get(entity, Animation).play("b")
    later.frames()
    other = later.world.spawn(Position(), Animation(local_sheet(clips)["b"]))
    later.frames(5)
    assert [number(later.world.get(each, Sprite).image) for each in (entity, other)] == [3, 2]
