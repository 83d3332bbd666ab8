import json

import pytest

from components.run_definition import RunDefinition
from components.weapons import SetWeaponMode
from ecs import App, Position, Prefab
from hitstop.game import load_content, new_run
from hitstop.replays import load_replay, playback
from hitstop.simulate import play_out, simulate
from systems.weapons.offers import mounted
from tests.hitstop.shortcuts import write_run
from tests.hitstop.test_saved_run import LEECH, close_window
from tests.systems.menus.player import Player


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(monkeypatch, stillfire, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("hitstop.cli.shared.load_content", lambda mods: stillfire)


def test_a_save_goes_on_as_the_unbroken_run_did_and_is_left_alone(hitstop, stillfire, tmp_path):
    run, file = RunDefinition(seed=3), tmp_path / "a.save"
    app, scene = App(), new_run(stillfire, run, autopilot=True, picture=False)
    app.push(scene)
    play_out(app, scene, 40, 0.1)
    write_run(scene, file, "token")
    before = file.read_bytes()
    later = json.loads(hitstop("simulate", "--from", file, "--steps", 30, "--json").stdout)
    assert (later["seed"], later["steps"], later["set_aside"]) == (3, 70, [])
    assert (later["digest"], file.read_bytes()) == (simulate(stillfire, run, 70).digest, before)


def test_a_players_save_is_as_saved_after_no_steps_and_is_then_flown_by_the_autopilot(
    hitstop, stillfire, tmp_path
):
    player = Player(stillfire, tmp_path)
    player.scene.command(SetWeaponMode(0, manual=True))
    player.run(2)
    digest = close_window(player)
    assert digest in hitstop("simulate", "--from", "run.save", "--steps", 0).stdout
    hitstop("simulate", "--from", "run.save", "--steps", 3, "--render", "--god", "--record", "a")
    again = playback(load_replay(tmp_path / "a"), stillfire)
    (scene,) = again.scenes
    assert (again.verify(), scene.time.steps, mounted(scene.world)[0].manual) == (None, 6, False)


def test_what_is_set_aside_is_reported(hitstop, tmp_path):
    scene = new_run(load_content([LEECH]), RunDefinition(), picture=False)
    scene.world.catalog(Prefab)["enemy.leech"].spawn(scene.world, Position(300, 0))
    write_run(scene, tmp_path / "a.save", "token")
    result = hitstop("simulate", "--from", "a.save", "--steps", 0, "--json")
    assert "mods.leech.mod.Leech" in json.loads(result.stdout)["set_aside"]
    assert "Kept aside until your mods allow it" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("none.save", 1, "none.save cannot be read"),
        ("cut.save", 1, "cut.save is cut short"),
        ("a.save --seed 0", 2, "cannot go with --seed"),
        ("a.save --seeds 1..2", 2, "cannot go with --seeds"),
        ("a.save --ship wasp", 2, "cannot go with --ship"),
        ("a.save --planet rime", 2, "cannot go with --planet"),
        ("a.save --record a.save", 2, "a.save is not a replay"),
        ("a.save --telemetry ./a.save", 2, "is the save, which is left as it is"),
    ],
)
def test_bad_input_is_named_and_the_save_is_unchanged(
    hitstop, run, tmp_path, arguments, code, cause
):
    write_run(run, file := tmp_path / "a.save", "token")
    (tmp_path / "cut.save").write_bytes((before := file.read_bytes())[:-9])
    result = hitstop("simulate", "--steps", 1, "--from", *arguments.split())
    assert (result.exit_code, cause in result.stderr, file.read_bytes()) == (code, True, before)
