import json
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from components.run import Abandon, LeaveRun, Restart
from components.run_definition import RunDefinition
from components.sectors import Sector
from hitstop.profile import Profile
from hitstop.saved_run import SavedRun
from tests.systems.menus.player import Player

REPORTER = Path(__file__).parent / "reporter"


def test_real_keys_go_from_the_title_to_fly_pause_pick_a_card_and_quit(xvfb, tmp_path):
    def xdotool(command):
        return subprocess.check_output(["xdotool", *command.split()], env=xvfb, timeout=10)

    def first_frame(where):
        frames = map(json.loads, islice(game.stdout, 900))
        return next(frame for frame in frames if where(frame))

    def after(frame, seconds):
        return first_frame(lambda later: later["seconds"] > frame["seconds"] + seconds)

    def keys(*names):
        """A few frames apart, however slow the frames are."""
        for name in names:
            xdotool(f"key {name}")
            list(islice(game.stdout, 10))

    command = [sys.executable, "-m", "hitstop", "--mod", REPORTER]
    env = xvfb | {"HITSTOP_HOME": str(tmp_path)}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as game:
        try:
            assert first_frame(lambda frame: frame["steps"] > 5)["title"]
            window = int(xdotool(f"search --pid {game.pid}"))
            xdotool(f"windowfocus --sync {window}")
            keys("Down", "Right")
            first_frame(lambda frame: frame["ship"] == "ship.wasp")
            keys("Up", "Return")
            assert first_frame(lambda frame: not frame["title"])["x"] == 0
            xdotool("keydown d")
            first_frame(lambda frame: frame["x"] > 60)
            xdotool("keyup d key Escape")

            paused = first_frame(lambda frame: frame["paused"])
            assert after(paused, 0.3)["steps"] == paused["steps"]
            xdotool("key Escape")

            offered = first_frame(lambda frame: frame["cards"] == 3)
            assert not offered["paused"]
            assert after(offered, 3)["steps"] == offered["steps"]
            xdotool("key 2")
            flying = first_frame(lambda frame: frame["steps"] > offered["steps"] + 5)
            assert (flying["cards"], flying["picks"]) == (0, [1])

            xdotool("key Escape")
            first_frame(lambda frame: frame["paused"])
            keys("Up")
            xdotool("key Return")
            assert "outcome" in game.communicate(timeout=20)[0]
            assert game.returncode == 0
        finally:
            game.kill()
    assert SavedRun.read(tmp_path / "run.save").about.definition.ship == "ship.wasp"
    assert Profile(tmp_path).history == []


def test_a_restart_is_the_same_choice_with_the_next_seed_at_the_same_speed(stillfire, tmp_path):
    player = Player(stillfire, tmp_path, title=True, speed=2)
    assert player.app.speed == 1
    player.choose("Ship", "Play")
    player.scene.command(Abandon())
    player.app.speed = 9
    player.scene.send(Restart())
    player.run(2)
    again = RunDefinition(seed=6, ship="ship.wasp", planet="planet.meridian", runs_played=1)
    assert (player[RunDefinition], player.scene.time.steps) == (again, 2)
    player.scene.send(LeaveRun())
    player.run(2)
    assert (player.app.speed, player.focus, player.profile.runs_played) == (1, "Continue", 1)


def test_closing_the_window_after_the_last_sector_is_a_win(stillfire, tmp_path):
    player = Player(stillfire, tmp_path)
    player[Sector].last = player[Sector].cleared = True
    player.app.quit()
    player.host.close()
    assert Profile(tmp_path).challenge_unlocked


def test_a_screenshot_run_takes_its_options_and_leaves_no_history(displayless_env, tmp_path):
    log, home = tmp_path / "log.jsonl", tmp_path / "home"
    options = ["--ship", "wasp", "--planet", "planet.rime", "--telemetry", log]
    command = [sys.executable, "-m", "hitstop", "play", "--screenshot", tmp_path / "a.png"]
    subprocess.run(
        [*command, *options], env=displayless_env | {"HITSTOP_HOME": str(home)}, check=True
    )
    start, *_, end = map(json.loads, log.read_text().splitlines())
    assert (start["definition"]["ship"], end["results"]["planet"]) == ("ship.wasp", "planet.rime")
    assert not home.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--ship wsap", "--ship: no ship is named 'wsap'"),
        ("--planet mars", "--planet: no planet is named 'mars'"),
        ("--renderer vulkan", "'auto', 'gpu', 'software'"),
        ("--telemetry no/such/log.jsonl", "--telemetry: cannot write"),
    ],
)
def test_a_bad_choice_is_named(hitstop, arguments, cause):
    result = hitstop("play", *arguments.split())
    assert (result.exit_code, cause in result.stderr) == (2, True)


@pytest.mark.parametrize("driver", ["dummy", "etch-a-sketch"])
def test_a_gpu_that_cannot_be_had_is_named_and_costs_no_run(hitstop, monkeypatch, tmp_path, driver):
    monkeypatch.setenv("SDL_VIDEODRIVER", driver)
    monkeypatch.setenv("HITSTOP_HOME", str(tmp_path))
    result = hitstop("play", "--seed", 1, "--renderer", "gpu")
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert ("no OpenGL 3.3" if driver == "dummy" else "needs a display") in result.stderr
