"""What a mod can add to Stillfire beyond its definitions and systems."""

import pytest

from components import AttractMode, Boost, Run, StatDef
from components.pickups import GiftDef
from components.run_definition import RunDefinition
from ecs import App
from ecs.mods import ModOptions, load
from ecs.testing import Harness
from ecs.ui import Settings
from hitstop.definition import DefinitionError, checked
from hitstop.game import BASE_MOD, load_content, new_run
from hitstop.replays import load_replay, playback
from hitstop.saved_run import SavedRun
from hitstop.title import attract_scene
from systems import stat_value
from tests.ecs.mods.toy import ids, manifest, only, write_files
from tests.hitstop.shortcuts import write_run
from tests.systems.menus.player import Player

DATA = """
stat.luck = { title = "luck", ceiling = 2 }
gift.clover.title = "Clover"
gift.clover.actions = [{ action = "boost", stat = "stat.luck", amount = 0.25 }]
"""
CODE = """
from components import AttractMode
from ecs import Clock, Phase, system

@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_meter(tick): ...

@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_map(tick): ...

@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_beams(tick): ...

def start(scene):
    scene.add_system(draw_map)
    if attract := scene.world.try_resource(AttractMode):
        attract.shows.add("draw_beams")

def setup(mod):
    mod.system(draw_meter, draw_beams, stage="draw")
    mod.on_scene(start)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {"mod.toml": manifest("lucky"), "data.toml": DATA, "mod.py": CODE}
    return write_files(tmp_path_factory.mktemp("lucky"), files)


@pytest.fixture(scope="module")
def content(folder):
    content = load([folder], base=BASE_MOD)
    assert content.problems == []
    return content


def played(scene, steps=2):
    app = App()
    app.push(scene)
    for _ in range(steps):
        app.step_once()
    return app


def test_a_new_stat_is_boosted_described_limited_and_saved(content, stillfire, tmp_path):
    scene = new_run(content, RunDefinition(), picture=False)
    (boost,) = scene.world.catalog(GiftDef)["gift.clover"].actions
    assert (boost.describe(), stat_value(scene.world, "stat.luck")) == ("+25% luck", 1)
    scene.send(boost)
    scene.send(Boost(stat=scene.world.catalog(StatDef)["stat.luck"], amount=5, duration=0.05))
    app = played(scene)
    assert stat_value(scene.world, "stat.luck") == 2
    app.frame(0.1)
    assert stat_value(scene.world, "stat.luck") == 1.25

    write_run(scene, file := tmp_path / "run.save", "token")
    without, _ = SavedRun.read(file).resume(stillfire, picture=False, autopilot=True)
    without.send(Boost(stat="speed", amount=0.1))
    played(without)
    write_run(without, file, "token")
    assert stat_value(SavedRun.read(file).resume(content)[0].world, "stat.luck") == 1.25


@pytest.mark.parametrize(
    ("written", "meant"), [("luck", "stat.luck"), ("stat.lcuk", "stat.luck"), ("sped", "speed")]
)
def test_a_misspelt_stat_is_an_error(tmp_path, written, meant):
    files = {"mod.toml": manifest("a"), "data.toml": DATA.replace('"stat.luck"', repr(written))}
    content = load([write_files(tmp_path, files)], base=BASE_MOD)
    assert only(content.errors).cause.endswith(f"did you mean {meant!r}?")


def test_a_mod_draws_behind_the_title_only_what_it_asks_to(content):
    real, behind = new_run(content, RunDefinition()), attract_scene(content, RunDefinition())
    drawn = [
        [each.name for each in scene.schedule if each.mod == "lucky"] for scene in (real, behind)
    ]
    assert drawn == [["draw_meter", "draw_beams", "draw_map"], ["draw_beams"]]
    assert real.world.try_resource(AttractMode) is None


OPTIONS = """
from ecs import Clock, system
from ecs.mods import ModOptions

@system(clock=Clock.SIM)
def count_dashes(tick):
    if tick.input.pressed("dash.go"):
        tick.world.resource(list).append(tick.world.resource(ModOptions)["dash.far"])

def setup(mod):
    mod.option("far", False, label="Long dash")
    mod.bind("go", "key:q", title="Dash")
    mod.system(count_dashes)
    mod.on_scene(lambda scene: scene.world.add_resource([]))
"""


def test_a_run_continues_and_replays_with_the_options_and_keys_that_it_had(tmp_path):
    folder = write_files(tmp_path / "dash", {"mod.toml": manifest("dash"), "mod.py": OPTIONS})
    content, replay = load([folder], base=BASE_MOD), tmp_path / "run.replay"
    player = Player(content, tmp_path, title=True, replay=replay)
    player.choose("Settings")
    Harness(player.app).choose("Long dash")
    for label in "Controls", "Dash":
        Harness(player.app).choose(label)
    player.tap("key:z", "key:escape", "key:escape")
    player.choose("Play")
    Settings.of(player.app)["dash.far"] = False
    player.tap("key:q", "key:z")
    player.run(2)
    assert player[list] == [True]
    player.app.quit()
    player.host.close()

    again = playback(load_replay(replay), content)
    (scene,) = again.scenes
    assert (again.verify(), scene.world.resource(list)) == (None, [True])
    later = Player(content, tmp_path, title=True)
    later.choose("Continue")
    assert later[ModOptions]["dash.far"] is True
    later.host.start_run()
    assert later[ModOptions]["dash.far"] is False
    with pytest.raises(DefinitionError, match=r"options: no mod has an option 'dash\.fra'; did"):
        checked(content, {"options": {"dash.fra": True}})


def test_the_title_says_that_a_mod_was_skipped_and_follows_the_mods_screen(tmp_path, monkeypatch):
    monkeypatch.setenv("HITSTOP_HOME", str(tmp_path))
    ship = 'ship.wren = { extend = "ship.kestrel", title = "Wren" }'
    write_files(tmp_path / "mods" / "bad", {"mod.toml": manifest("bad", requires=["gone"])})
    write_files(tmp_path / "mods" / "wren", {"mod.toml": manifest("wren"), "ship.toml": ship})
    player = Player(load_content(), tmp_path, title=True, first=RunDefinition(ship="ship.wren"))
    assert {"1 mod was skipped. Open Mods to see why.", "Wren"} <= set(player.words())
    player.choose("Mods")
    assert "mod.toml: requires: needs mod 'gone', which is missing" in player.words()
    player.choose("bad", "wren", "Back")
    player.run()
    assert not [each for each in player.words() if "skipped" in each or each == "Wren"]
    player.choose("Play")
    assert player[Run].ship == "ship.kestrel"
    assert ids(load_content().off) == ["bad", "wren"]
