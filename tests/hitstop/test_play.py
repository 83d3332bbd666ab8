import json
import subprocess
import sys
from itertools import islice
from pathlib import Path

from components.combat import Health
from components.run import Restart
from components.ship import Ship
from hitstop.play import Sitting

REPORTER = Path(__file__).parent / "reporter"


def test_real_keys_fly_pause_resume_and_pick_a_card(xvfb):
    def xdotool(command):
        return subprocess.check_output(["xdotool", *command.split()], env=xvfb, timeout=10)

    def first_frame(where):
        frames = map(json.loads, islice(game.stdout, 900))
        return next(frame for frame in frames if where(frame))

    def after(frame, seconds):
        return first_frame(lambda later: later["seconds"] > frame["seconds"] + seconds)

    command = [sys.executable, "-m", "hitstop", "play", "--seed", "1", "--mod", REPORTER]
    with subprocess.Popen(command, env=xvfb, stdout=subprocess.PIPE, text=True) as game:
        try:
            assert first_frame(lambda frame: frame["steps"] > 5)["x"] == 0
            window = int(xdotool(f"search --pid {game.pid}"))
            xdotool(f"windowfocus --sync {window} keydown d")
            first_frame(lambda frame: frame["x"] > 60)
            xdotool("keyup d key Escape")

            paused = first_frame(lambda frame: frame["paused"])
            assert after(paused, 0.3)["steps"] == paused["steps"]
            xdotool("key Escape")

            offered = first_frame(lambda frame: frame["cards"] == 3)
            assert not offered["paused"]
            assert after(offered, 1.5)["steps"] == offered["steps"]
            xdotool("key 2")
            flying = first_frame(lambda frame: frame["steps"] > offered["steps"] + 5)
            assert (flying["cards"], flying["picks"]) == (0, [1])

            xdotool("key Escape")
            after(first_frame(lambda frame: frame["paused"]), 0.3)
            xdotool("key Down sleep 0.1 key Down sleep 0.1 key Return")
            assert "outcome" in game.communicate(timeout=20)[0]
            assert game.returncode == 0
        finally:
            game.kill()


def test_a_restart_after_death_is_a_fresh_run_at_the_same_speed(stillfire):
    sitting = Sitting(stillfire, seed=5, speed=2)
    first = sitting.scene
    for _, (_, health) in first.world.each(Ship, Health):
        health.hull = 0
    sitting.app.frame(1 / 60)
    assert first.time.active_labels == ["death"]

    first.send(Restart())
    sitting.app.frame(1 / 60)
    sitting.app.frame(1 / 60)
    assert sitting.app.scenes == (sitting.scene,)
    assert (sitting.seed, sitting.result.outcome, sitting.result.steps) == (6, "playing", 2)
