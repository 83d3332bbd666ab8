"""What a mod can add to Stillfire beyond its definitions and systems."""

import pytest

from components import AttractMode, Boost, StatDef
from components.pickups import GiftDef
from components.run_definition import RunDefinition
from ecs import App
from ecs.mods import load
from hitstop.game import BASE_MOD, new_run
from hitstop.saved_run import SavedRun, write_run
from hitstop.title import attract_scene
from systems import stat_value
from tests.ecs.mods.toy import manifest, only, write_files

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
