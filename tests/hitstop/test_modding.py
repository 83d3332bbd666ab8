import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

import ecs
from components.run_definition import RunDefinition
from ecs import Position, Prefab, Sprite
from hitstop.game import BASE_MOD, load_content, new_run, new_sandbox
from hitstop.host import GameHost, Options
from hitstop.profile import Profile
from hitstop.stress import stress_scene
from hitstop.title import attract_scene

EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "mods").iterdir())
BROKEN = """
[enemy.slug]
extend = "enemy.orb"
helth = { hull = 5 }
chase = { speed = -3, agility = nan, keep = "far" }
shooter = { bullet = "bullet.spat", bullet_speed = 1, reach = 1, period = 1 }
sprite = { image = "slug" }

[enemy.hen]
extend = "enemy.egg"

[enemy.egg]
extend = "enemy.hen"
"""


@pytest.fixture
def write(tmp_path):
    def write_mod(mod_id, definitions, python=None):
        folder = tmp_path / mod_id
        folder.mkdir()
        (folder / "mod.toml").write_text(f'id = "{mod_id}"\nversion = "1"\n')
        (folder / "data.toml").write_text(definitions, encoding="utf-8")
        if python:
            (folder / "mod.py").write_text(python)
        return folder

    return write_mod


def line_with(text, key):
    (line,) = [line for line in text.splitlines() if key in line]
    return line


def test_check_names_every_error_at_once(hitstop, write):
    result = hitstop("check", write("slugs", BROKEN))
    assert result.exit_code == 1
    causes = {
        "enemy.slug.helth": "did you mean 'health'",
        "enemy.slug.chase.speed": "-3",
        "enemy.slug.chase.agility": "nan",
        "enemy.slug.chase.keep": "'far'",
        "enemy.slug.shooter.bullet": "did you mean 'bullet.spit'",
        "enemy.slug.sprite.image": "'slug'",
    }
    for key, cause in causes.items():
        line = line_with(result.stdout, f"{key}:")
        assert line.startswith("error: slugs: data.toml: ")
        assert cause in line
    assert "enemy.hen -> enemy.egg" in result.stdout or "enemy.egg -> enemy.hen" in result.stdout


def test_a_broken_mod_is_skipped_and_the_game_plays_as_without_it(hitstop, write):
    arguments = "simulate", "--steps", 200, "--json"
    result = hitstop(*arguments, "--mod", write("slugs", BROKEN))
    assert result.stdout == hitstop(*arguments).stdout
    assert "skipped: slugs" in result.stderr


def test_two_patches_hold_and_a_clash_names_both_mods(hitstop, write):
    first = write("alpha", "[patch.enemy.orb]\nset.health.hull = 30\nset.chase.speed = 40")
    second = write("beta", "[patch.enemy.orb]\nset.health.hull = 50")
    checked = hitstop("check", second, first)
    assert checked.exit_code == 0
    warning = line_with(checked.stdout, "warning:")
    assert all(word in warning for word in ("alpha", "beta", "health.hull"))

    rows = hitstop("--mod", second, "explain", "enemy.orb", "--mod", first).stdout
    assert line_with(rows, "health.hull").split()[:3] == ["health.hull", "50", "beta"]
    assert line_with(rows, "chase.speed").split()[:3] == ["chase.speed", "40", "alpha"]
    assert line_with(rows, "enemy.color").split()[:3] == ["enemy.color", "0xB36BFF", "stillfire"]


def test_explain_suggests_a_name(hitstop):
    result = hitstop("explain", "enemy.orc")
    assert (result.exit_code, "did you mean 'enemy.orb'" in result.stderr) == (1, True)


def test_the_text_of_a_mod_stays_text(hitstop, write):
    title = "[bold red]Żar[/] :fire: 炎 {0}"
    mod = write("loud", f'[patch.weapon.pulse]\nset.title = "{title}"\nset.text = "\\u001b[2J"')
    rows = hitstop("explain", "weapon.pulse", "--mod", mod).stdout
    assert title in rows
    assert "\x1b" not in rows


@pytest.mark.parametrize("name", ["leech", "orb", "My First Mod", "étoile", "星.v2", "3d", "तारा"])
def test_a_new_mod_passes_check_as_it_is(hitstop, tmp_path, name):
    assert hitstop("new", "mod", tmp_path / name).exit_code == 0
    assert hitstop("check", tmp_path / name).stdout.endswith("0 errors, 0 warnings\n")


@pytest.mark.parametrize(("name", "cause"), [("stillfire", "taken"), ("!!", "needs a letter")])
def test_a_name_that_makes_no_id_writes_nothing(hitstop, tmp_path, name, cause):
    assert cause in hitstop("new", "mod", tmp_path / name).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_new_mod_overwrites_nothing(hitstop, write):
    folder = write("mine", "# hours of work")
    result = hitstop("new", "mod", folder)
    assert (result.exit_code, "exists" in result.stderr) == (1, True)
    assert sorted(file.name for file in folder.iterdir()) == ["data.toml", "mod.toml"]


def test_the_schema_covers_the_components_of_mods(hitstop, write, tmp_path):
    python = "from ecs import Component\nclass Burn(Component):\n    scorch_depth: float\n"
    mod = write("fire", "", python + "def setup(mod):\n    mod.component(Burn)\n")
    hitstop("schema", tmp_path / "schema.json", "--mod", mod)
    schema = json.loads((tmp_path / "schema.json").read_text())
    assert {"enemy", "weapon", "spawner", "patch"} <= schema["properties"].keys()
    assert '"scorch_depth"' in json.dumps(schema)
    assert '"scorch_depth"' not in hitstop("schema").stdout
    assert json.loads(hitstop("schema", "--manifest").stdout)["required"] == ["id", "version"]


def test_the_schemas_accept_the_game_the_examples_and_a_new_mod(hitstop, tmp_path):
    hitstop("new", "mod", tmp_path / "fresh")
    mods = [*EXAMPLES, tmp_path / "fresh"]
    options = [word for mod in mods for word in ("--mod", mod)]
    definitions = Draft7Validator(json.loads(hitstop("schema", *options).stdout))
    manifests = Draft7Validator(json.loads(hitstop("schema", "--manifest").stdout))
    for file in (file for mod in (BASE_MOD, *mods) for file in mod.rglob("*.toml")):
        validator = manifests if file.name == "mod.toml" else definitions
        errors = validator.iter_errors(tomllib.loads(file.read_text("utf-8")))
        assert [error.json_path for error in errors] == [], file
    refused = {error.json_path for error in definitions.iter_errors(tomllib.loads(BROKEN))}
    assert {"$.enemy.slug", "$.enemy.slug.chase.keep"} <= refused


def test_check_prints_a_mods_markup_as_it_is(hitstop, write):
    result = hitstop("check", write("loud", '[enemy."[/bold]:fire:\\u001b[2J"]'))
    assert "enemy.[/bold]:fire:\\x1b[2J.health: is missing" in result.stdout


@pytest.mark.parametrize("command", [["check"], ["explain", "enemy.orb"]])
def test_text_that_the_console_cannot_encode_is_spelt_out(write, displayless_env, command):
    mod = write("hot", "[patch.enemy.orb]\nset.health.hull = 5")
    (mod / "mod.toml").write_text('id = "炎"\nversion = "1"', encoding="utf-8")
    env = displayless_env | {"PYTHONIOENCODING": "cp1252"}  # as in a pipe on Windows
    arguments = [sys.executable, "-m", "hitstop", *command, "--mod", mod]
    assert b"\\u708e" in subprocess.check_output(arguments, env=env)


def test_a_mod_in_the_users_folder_is_loaded(hitstop, write, tmp_path, monkeypatch):
    shutil.move(write("mine", ""), tmp_path / "home" / "mods" / "mine")
    monkeypatch.setenv("HITSTOP_HOME", str(tmp_path / "home"))
    assert "loaded: stillfire, mine" in hitstop("check").stdout


def test_a_watched_game_takes_an_edit_and_plays_on_through_a_bad_one(write):
    def save(scale):
        (mod / "data.toml").write_text(f"patch.enemy.orb.set.sprite.scale = {scale}")
        for _ in range(20):
            host.app.frame(1 / 60)
        return world.get(orb, Sprite).scale

    mod = write("big", "")
    options = Options(watch=True)
    host = GameHost(load_content([mod]), Profile(mod.parent), RunDefinition(seed=1), options)
    host.start_run()
    world = host.last_run.scene.world
    orb = world.catalog(Prefab)["enemy.orb"].spawn(world, Position(600, 0))  # out of range
    assert [save("3"), save("'huge'"), save("0.5")] == [3, 3, 0.5]


def test_every_command_spells_out_what_the_console_cannot_encode(write, displayless_env):
    data = 'weapon."炎".extend = "weapon.pulse"\npatch.ship.kestrel.set.weapons = ["weapon.炎"]'
    env = displayless_env | {"PYTHONIOENCODING": "cp1252"}
    arguments = [sys.executable, "-m", "hitstop", "simulate", "--steps", "2"]
    assert b"\\u708e" in subprocess.check_output([*arguments, "--mod", write("hot", data)], env=env)


def test_a_mod_that_stops_the_game_from_starting_fails_the_check_and_is_skipped(hitstop, write):
    bad = write("bad", "", "def setup(mod): mod.on_scene(lambda scene: scene.nothing)")
    checked, played = hitstop("check", bad), hitstop("simulate", "--steps", 2, "--mod", bad)
    assert (checked.exit_code, played.exit_code) == (1, 0)
    for said in checked.stdout, played.stderr:
        assert "error: bad: mod.py: line 1: AttributeError" in said
        assert "skipped: bad" in said


def test_check_plays_longer_than_the_start_does_and_with_each_ship(hitstop, write, monkeypatch):
    monkeypatch.setattr("hitstop.cli.mods._CHECKED_FRAMES", 8)
    faults = {"late": "tick.time.steps > 7", "picky": "'wasp' in tick.world.resource(Run).ship"}
    code = (
        "from components import Run\nfrom ecs import Clock, system\n"
        "def setup(mod): mod.system(system(clock=Clock.SIM)(lambda tick: {} and 1 / 0))"
    )
    result = hitstop("check", *(write(name, "", code.format(faults[name])) for name in faults))
    assert (result.exit_code, "skipped: late, picky" in result.stdout) == (1, True)


def test_a_mod_may_be_ordered_against_systems_that_some_scenes_leave_out(write):
    code = (
        "from ecs import Clock, system\n"
        "@system(clock=Clock.SIM, after='build_heat', before=['sound', 'draw_hint'])\n"
        "def vent(tick): pass\n"
        "@system(clock=Clock.SIM, after='start_fights')\n"
        "def cheer(tick): pass\n"
        "def setup(mod): mod.system(vent, cheer)"
    )
    content, run = load_content([write("vents", "", code)]), RunDefinition()
    scenes = (
        new_run(content, run, picture=False),
        new_sandbox(content, run),
        attract_scene(content, run),
        stress_scene(content, 1, 1),
    )
    assert all({"vent", "cheer"} <= set(scene.systems) for scene in scenes)


def test_the_version_that_mods_ask_for_is_the_release(stillfire):
    assert stillfire.mods[0].version == ecs.__version__
