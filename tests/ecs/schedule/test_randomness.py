import pytest

from ecs import App, Clock, Scene
from tests.ecs.rig import Rig


def roll(tick):
    return tick.random("loot").random()


def test_a_stream_depends_on_its_seed_and_its_name_alone():
    busy = Scene(seed=1)
    busy.random("sparks").random(100)
    first = busy.random("loot").random()
    assert first == Scene(seed=1).random("loot").random()
    assert first != busy.random("loot").random()
    assert first != Scene(seed=2).random("loot").random()
    assert first != Scene(seed=1).random("sparks").random()


def test_a_draw_outside_steps_shifts_no_roll_and_no_digest():
    plain, sparkly = Rig(), Rig()
    rolls = plain.watch(roll), sparkly.watch(roll)
    cosmetic = sparkly.watch(roll, Clock.RAW)
    plain.run(3)
    sparkly.run(3)
    assert rolls[0] == rolls[1] != cosmetic
    assert plain.world.digest() == sparkly.world.digest()
    plain.scene.random("loot").random()
    assert plain.world.digest() != sparkly.world.digest()


def test_steps_commands_and_set_up_share_one_stream():
    rig = Rig(seed=3)
    rolls = rig.watch(roll)
    rolls.append(rig.scene.random("loot").random())
    rig.scene.on_command(str, lambda tick, _: rolls.append(roll(tick)))
    rig.scene.command("reroll")
    rig.run()
    assert rolls == Scene(seed=3).random("loot").random(3).tolist()


def test_a_scenes_own_seed_wins_over_the_apps():
    scene = Scene(seed=0)
    App(seed=9).push(scene)
    assert scene.random("loot").random() == Scene(seed=0).random("loot").random()


def test_a_scene_with_no_seed_yet_says_so():
    with pytest.raises(RuntimeError, match="no seed"):
        Scene().random("loot")
