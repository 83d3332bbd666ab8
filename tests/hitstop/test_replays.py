import os
import random
import subprocess
from functools import cache
from pathlib import Path

import pytest

from components.menus import Menus, PauseMenu
from components.rewards import PickCard
from components.run import Abandon, Restart
from components.run_definition import Knobs, RunDefinition
from components.ship import Ship
from components.weapons import SetWeaponMode, WeaponDef
from ecs import Position
from hitstop.game import load_content, result_of
from hitstop.migrations import RUN_MIGRATIONS
from hitstop.replays import load_replay, playback
from hitstop.shell import quoted
from hitstop.simulate import simulate
from systems.cards.text import offered
from tests.systems.menus.player import Player

SAMPLE = min(Path(__file__).parent.glob("samples/*/run.replay"))
FAULTY = """
from ecs import Clock, Phase, system

@system(clock=Clock.{clock}, phase=Phase.{phase})
def fault(tick):
    if {when}:
        raise ZeroDivisionError("a fault")

def setup(mod):
    mod.system(fault)
"""


@pytest.fixture(autouse=True)
def _load_once(monkeypatch, stillfire):
    load = cache(lambda *mods: load_content(mods) if mods else stillfire)
    monkeypatch.setattr("hitstop.cli.shared.load_content", lambda mods: load(*mods))


def write_mod(folder, **files):
    folder.mkdir()
    (folder / "mod.toml").write_text(f'id = "{folder.name}"\nversion = "1"\n')
    for suffix, text in files.items():
        (folder / ("mod.py" if suffix == "py" else "rules.toml")).write_text(text)
    return folder


def verified(file, content, **options):
    app = playback(load_replay(file), content, **options)
    (scene,) = app.scenes
    assert (app.verify(), app.finished) == (None, True)
    return scene


class Unsteady(Player):
    """No two frames are of one length."""

    def __init__(self, *arguments, **options):
        self.lengths = random.Random(3)
        super().__init__(*arguments, **options)

    def run(self, frames=1):
        for _ in range(frames):
            self.app.frame(self.lengths.uniform(0.004, 0.12))

    def until(self, condition):
        for _ in range(1000):
            if condition():
                return
            self.run()
        raise AssertionError("it never happened")


def test_a_whole_run_verifies_and_can_be_watched_with_its_picture(stillfire, run, tmp_path):
    legendaries = tuple(kind.name for kind in run.world.catalog(WeaponDef) if kind.merged_from)
    knobs = Knobs(duration=0.002, enemy_hull=0.001)
    short = RunDefinition(seed=2, weapons=legendaries[:4], knobs=knobs)
    result = simulate(stillfire, short, fps=10, god=True, replay=tmp_path / "run")
    assert (result.outcome, result.sector) == ("won", 5)
    assert result_of(verified(tmp_path / "run", stillfire)) == result
    assert result_of(verified(tmp_path / "run", stillfire, seen=True)) == result


def test_a_run_played_by_keys_verifies_through_menus_and_cards(stillfire, tmp_path):
    own = '{"settings": {"auto_pick": 3}, "bindings": {"right": ["key:l"]}}'
    (tmp_path / "profile.json").write_text(own)
    rich = Knobs(xp=20.0, enemy_hull=0.1, enemy_speed=4.0, enemy_count=3.0)
    player = Unsteady(stillfire, tmp_path, first=RunDefinition(knobs=rich), replay=tmp_path / "run")
    scene = player.scene

    def picks():
        return [each.slot for _, each in scene.command_log if isinstance(each, PickCard)]

    player.app.input.set_control("key:l", 1)
    player.run(5)
    player.app.input.set_control("key:l", 0)
    player.tap("key:1", "key:1")
    player.until(picks)  # by the countdown that the profile began with
    player.pause()
    player.choose("Settings", "Auto-pick")
    player.tap("key:left", "key:escape", "key:escape")
    player.until(lambda: offered(scene.world))
    player.run(90)  # which the countdown would not have allowed
    player.tap("key:2")
    player.run(15)
    player.pause()
    player.choose("End run", "Yes, end run")
    result = result_of(scene)
    player.host.close()

    assert (picks()[1:], result.outcome) == ([1], "abandoned")
    again = verified(tmp_path / "run", stillfire)
    assert (result_of(again), again.command_log) == (result, scene.command_log)
    assert again.world.gather(Ship, Position)[Position].x[0] > 10
    assert SetWeaponMode(0, True) in [command for _, command in again.command_log]


@pytest.mark.parametrize("counted", [True, False])
def test_the_menus_of_a_replay_have_the_rows_that_the_player_had(stillfire, tmp_path, counted):
    player = Player(stillfire, tmp_path, replay=tmp_path / "run", counted=counted)
    player.pause()
    player.choose("Settings", "Full screen", "Controls", "Fire")
    player.tap("key:f")
    player.host.close()
    app = playback(load_replay(tmp_path / "run"), stillfire)
    world = app.scenes[0].world
    assert (app.verify(), app.fullscreen) == (None, False)
    assert world.resource(Menus).ui.focused.label == "Fire"
    assert "key:f" in app.input.bindings["fire"]
    assert world.resource(PauseMenu).saves == counted


def test_each_run_of_a_session_has_a_file_and_no_other_is_lost(stillfire, tmp_path):
    (tmp_path / "run-2.replay").write_text("yesterday's")
    player = Player(stillfire, tmp_path, replay=tmp_path / "run.replay", speed=2)
    player.run(3)
    player.scene.send(Restart())
    player.run(3)
    assert verified(tmp_path / "run.replay", stillfire).time.steps == 10
    player.scene.command(Abandon())
    player.run()
    player.app.quit()  # as closing the window does
    player.host.close()
    second = verified(tmp_path / "run-3.replay", stillfire)
    assert (second.world.resource(RunDefinition).seed, result_of(second).outcome) == (
        6,
        "abandoned",
    )
    assert (tmp_path / "run-2.replay").read_text() == "yesterday's"


def test_the_commands_record_verify_and_name_the_step_that_a_mod_changes(hitstop, tmp_path):
    file = tmp_path / "run.replay"
    late = """
from components.ship import Ship
from ecs import Clock, Position, system

@system(clock=Clock.SIM, run_if=lambda tick: tick.time.steps == 17)
def shove(tick):
    for _, (_, at) in tick.world.each(Ship, Position):
        at.x += 1

def setup(mod):
    mod.system(shove)
"""
    mod = write_mod(tmp_path / "shove", py=late, toml="[patch.revival]\nadd.answer_time = 1")
    simulated = hitstop("simulate", "--steps", 25, "--fps", 10, "--record", file, "--mod", mod)
    same = hitstop("replay", file, "--verify", "--mod", mod)
    assert (same.exit_code, same.stderr) == (0, "")
    assert same.stdout == f"{simulated.stdout}Verified: all 25 steps are as recorded.\n"
    changed = hitstop("replay", file, "--verify")
    assert (changed.exit_code, "Differs: first at step 17," in changed.stdout) == (1, True)
    assert f"mod shove 1 is not loaded; it was recorded with --mod {quoted(mod)}" in changed.stderr


def test_a_crash_in_a_step_prints_the_command_that_reproduces_it(
    hitstop, tmp_path, monkeypatch, displayless_env
):
    monkeypatch.setenv("HITSTOP_HOME", str(tmp_path))
    code = FAULTY.format(clock="SIM", phase="FIXED", when="tick.time.steps == 9")
    mod = write_mod(tmp_path / "faulty", py=code).rename(tmp_path / "Jo's mod & more")
    with pytest.raises(ZeroDivisionError) as crash:
        hitstop("simulate", "--fps", 10, "--mod", mod)
    (file,) = (tmp_path / "crashes").iterdir()
    command = crash.value.__notes__[-1].removeprefix("To see it happen again: ")
    env = displayless_env | {"HITSTOP_NUMBA": "0"}  # which starts sooner
    again = subprocess.run(command, shell=True, env=env, capture_output=True, text=True)
    assert "ZeroDivisionError" in again.stderr
    assert "at step 9 of the replay" in again.stderr
    assert "the crash did not happen again" in hitstop("replay", file, "--verify").stdout


def test_a_crash_in_drawing_a_menu_is_reproduced_too(tmp_path):
    code = FAULTY.format(clock="RAW", phase="RENDER", when="tick.time.paused")
    content = load_content([write_mod(tmp_path / "faulty", py=code)])
    player = Player(content, tmp_path, replay=tmp_path / "run")
    player.pause()
    with pytest.raises(ZeroDivisionError), player.host.replays.on_crash():
        player.run()
    with pytest.raises(ZeroDivisionError, match="in system 'fault'"):
        verified(tmp_path / "run", content)


def test_a_replay_says_so_when_the_game_has_changed_since(hitstop, tmp_path, monkeypatch):
    hitstop("simulate", "--steps", 2, "--record", file := tmp_path / "run.replay")
    monkeypatch.setattr("hitstop.replays.RUN_MIGRATIONS", [*RUN_MIGRATIONS, {}])
    result = hitstop("replay", file, "--verify")
    assert result.exit_code == 0
    assert result.stderr.startswith("the game has changed since the recording, so the same input")


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("replay notes.txt", 1, "notes.txt is not a replay"),
        ("replay cut.replay --verify", 1, "cut.replay is cut short"),
        ("replay none.replay", 1, "none.replay cannot be read"),
        ("simulate --record notes.txt", 2, "notes.txt is not a replay; it is left as it is"),
        ("play --record cut.replay", 2, "cut.replay is cut short; it is left as it is"),
        ("simulate --record no/run.replay", 2, "there is no folder no"),
        ("simulate --seeds 1..2 --record a", 2, "cannot go with --record"),
        ("play --watch --record a", 2, "cannot go with --watch"),
    ],
)
def test_bad_input_is_named_and_no_file_changes(
    hitstop, tmp_path, monkeypatch, arguments, code, cause
):
    monkeypatch.chdir(tmp_path)
    files = {"notes.txt": b"milk", "cut.replay": SAMPLE.read_bytes()[:-20]}
    for name, data in files.items():
        Path(name).write_bytes(data)
    result = hitstop(*arguments.split())
    assert (result.exit_code, cause in result.stderr) == (code, True)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == files


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_to_record_to_is_refused_unread(hitstop, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    result = hitstop("simulate", "--record", pipe)
    assert (result.exit_code, "is a device or a pipe" in result.stderr) == (2, True)
