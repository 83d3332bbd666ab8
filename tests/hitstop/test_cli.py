import json
import subprocess
import sys

import pytest

from ecs import Image
from ecs.draw.software import OffScreen


def command(env, *arguments):
    return subprocess.run(
        [sys.executable, "-m", "hitstop", *map(str, arguments)],
        env=env,
        capture_output=True,
        text=True,
        check=True,
    )


def test_with_no_display_the_autopilot_plays_thirty_seconds(displayless_env):
    done = command(displayless_env)
    message, *rows = done.stdout.splitlines()
    assert "No display" in message
    result = dict(row.split() for row in rows)
    assert (result["steps"], result["seconds"]) == ("1800", "30.0")
    assert int(result["kills"]) > 0
    assert done.stderr == ""


def test_a_screenshot_needs_no_display(displayless_env, tmp_path):
    file = tmp_path / "prise de vue é.png"
    command(displayless_env, "play", "--seed", 1, "--screenshot", file, "--at", 0.4)
    pixels = Image.load("screenshot", file).pixels
    assert pixels.shape == (720, 1280, 4)
    assert pixels[340:380, 620:660, :3].max() > 200  # the ship


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("simulate --fps 0", "--fps"),
        ("simulate --speed nan", "--speed"),
        ("simulate --speed -1", "--speed"),
        ("simulate --steps -1", "--steps"),
        ("simulate --seeds 5..1", "FIRST..LAST"),
        ("simulate --seeds 1-5", "FIRST..LAST"),
        ("simulate --seeds 1..2 --seed 1", "cannot go with --seed"),
        ("simulate --seeds 1..2 --render", "cannot go with --render"),
        ("simulate --seeds 1..2 --telemetry a.jsonl", "cannot go with --telemetry"),
        ("simulate --telemetry no/such/a.jsonl", "cannot write to"),
        ("simulate --ship barge", "no ship is named 'barge'"),
        ("stress --enemies -1", "--enemies"),
        ("play --at 3", "needs --screenshot"),
        ("play --screenshot a.png --at nan", "--at"),
        ("play --screenshot a.txt", ".png"),
        ("play --screenshot no/such/a.png", "no folder"),
        ("simulate --mod no-such-mod", "no-such-mod"),
    ],
)
def test_a_bad_argument_is_named(hitstop, arguments, cause):
    result = hitstop(*arguments.split())
    assert result.exit_code == 2
    assert cause in result.stderr


def test_rendering_off_screen_changes_no_digest(hitstop, monkeypatch):
    drawn, draw = [], OffScreen.draw
    monkeypatch.setattr(OffScreen, "draw", lambda *given: drawn.append(draw(*given)))
    command = "simulate", "--seed", "2", "--steps", "600", "--fps", "10", "--json"
    plain = json.loads(hitstop(*command).stdout)
    assert plain["kills"]
    assert not drawn
    assert json.loads(hitstop(*command, "--render").stdout) == plain
    assert len(drawn) >= 100
