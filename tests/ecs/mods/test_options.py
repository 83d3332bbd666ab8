import json

import pytest

from ecs import App, Scene
from ecs.mods import ModOptions, without_mod
from ecs.saves import SaveFormat
from ecs.testing import Harness
from ecs.ui import Options, Settings
from tests.ecs.mods.toy import only, scene_of

CODE = """
from ecs import Clock, system

@system(clock=Clock.SIM)
def dash(tick):
    if tick.input.pressed("a.dash"):
        tick.world.add_resource({"dashed"})

def setup(mod):
    mod.option("swarm_size", 3, low=1, high=9)
    mod.option("blood", True, label="Show blood", cosmetic=True)
    mod.bind("dash", "key:q", title="Air dash")
    mod.system(dash)
"""


@pytest.fixture
def content(mod, loaded):
    return loaded(mod("a", files={"mod.py": CODE}))


def started(content, file):
    app = App(size=(1280, 720))
    Settings(app, file=file, actions={})
    content.add_options(app)
    return app


def test_options_and_actions_are_offered_stored_and_outlast_their_mod(content, tmp_path):
    app = started(content, file := tmp_path / "settings.json")
    app.push(Scene())
    app.push(Options())
    player = Harness(app)
    for label in "Show blood", "Controls", "Air dash":
        player.choose(label)
    player.tap("key:z")
    Settings.of(app)["a.swarm_size"] = 5
    player.choose("Back")
    player.tap("key:down")
    assert "Swarm size" in player.texts

    without_mod(content, "a").add_options(app)
    Settings.of(app)["shake"] = False
    player.tap("key:down")
    assert not {"Swarm size", "Controls"} & set(player.texts)
    assert json.loads(file.read_text())["bindings"] == {"a.dash": ["key:z"]}
    for each in app, started(content, file):
        assert content.chosen_options(each) == {"a.swarm_size": 5}
        assert (Settings.of(each)["a.blood"], each.input.bindings["a.dash"]) == (False, ("key:z",))


def test_they_work_with_their_defaults_in_a_game_that_has_no_settings(content):
    app, scene = App(), scene_of(content)
    app.push(scene)
    app.step_once()
    Harness(app).tap("key:q")
    assert (scene.world.resource(set), Settings.of(app)["a.blood"]) == ({"dashed"}, True)
    assert scene.world.resource(ModOptions)["a.swarm_size"] == 3
    with pytest.raises(KeyError, match=r"did you mean 'a\.swarm_size'"):
        scene.world.resource(ModOptions)["swarm_size"]


def test_a_save_keeps_its_values_and_gains_new_options(content, mod, loaded, tmp_path):
    saves, file, scene = SaveFormat("toy"), tmp_path / "slot.save", Scene(seed=1)
    content.install(scene, {"a.swarm_size": 8})
    saves.write(scene, file)
    saves.read(file).load(off := scene_of(loaded()))
    saves.write(off, file)
    newer = CODE.replace("high=9", "high=4") + "    mod.option('boss', 'no', options=['no', 'yes'])"
    saves.read(file).load(later := scene_of(loaded(mod("a", files={"mod.py": newer}))))
    assert later.world.resource(ModOptions).values == {"a.swarm_size": 8, "a.boss": "no"}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("mod.option('size', 3)", "a.size cannot be 3"),
        ("mod.option('size', [])", "takes a bool, a number or a string"),
        ("mod.option('x', True); mod.option('x', True)", "already has 'x'"),
        ("mod.option('a.x', True)", "one word with no dot"),
        ("mod.bind('dash', 'key:qq')", "key:qq"),
    ],
)
def test_a_bad_declaration_is_an_error_on_its_line(mod, loaded, call, cause):
    problem = only(loaded(mod("a", files={"mod.py": f"def setup(mod):\n    {call}"})).errors)
    assert (problem.key, cause in problem.cause) == ("line 2", True)
