import json
import signal
import subprocess
import sys

import pygame
import pytest

from ecs.window.display import open_display
from hitstop import signals
from hitstop.profile import Profile
from hitstop.signals import signals_close_window
from tests.ecs.mods.toy import manifest, write_files

WINDOWS = sys.platform == "win32"
posix_only = pytest.mark.skipif(WINDOWS, reason="Windows has no SIGHUP")

# It is hung up on in the middle of a step, and finds its terminal gone.
HANG_UP = """
import os, signal
from ecs import Clock, system

@system(clock=Clock.SIM)
def hang_up(tick):
    if tick.time.steps == 12:
        for stream in 1, 2:
            os.dup2(os.open(os.devnull, os.O_RDONLY), stream)
        signal.raise_signal(signal.SIGHUP)
        signal.raise_signal(signal.SIGHUP)

def setup(mod):
    mod.system(hang_up, stage="prepare")
"""


@pytest.fixture
def _display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with open_display():
        yield


@posix_only
def test_a_closed_terminal_saves_the_run_as_it_stands(displayless_env, hitstop, tmp_path):
    mod = write_files(tmp_path / "mod", {"mod.toml": manifest("rude"), "mod.py": HANG_UP})
    env = {"SDL_VIDEODRIVER": "dummy", "HITSTOP_NUMBA": "0", "HITSTOP_HOME": str(tmp_path)}
    command = [sys.executable, "-m", "hitstop", "play", "--seed", "1", "--mod", mod]
    subprocess.run(
        command,
        env=displayless_env | env,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
        timeout=60,
        check=False,
    )
    saved = hitstop("simulate", "--from", tmp_path / "run.save", "--steps", 0, "--json")
    assert json.loads(saved.stdout)["steps"] in range(12, 19)
    assert Profile(tmp_path).history == []


@pytest.mark.usefixtures("_display")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", *["SIGBREAK"] * WINDOWS])
def test_a_signal_closes_the_window_and_a_later_one_interrupts_a_stuck_game(name, monkeypatch):
    with signals_close_window():
        signal.raise_signal(signal.Signals[name])
        assert pygame.event.get(pygame.QUIT)
        monkeypatch.setattr("hitstop.signals.PATIENCE", -1)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.Signals[name])


@pytest.mark.skipif(not WINDOWS, reason="other systems send SIGHUP")
@pytest.mark.usefixtures("_display")
def test_a_closed_console_closes_the_window_and_holds_windows_off(monkeypatch):
    slept = []
    monkeypatch.setattr("time.sleep", slept.append)
    signals._on_console_event(signal.CTRL_C_EVENT)
    assert (pygame.event.get(pygame.QUIT), slept) == ([], [])
    signals._on_console_event(signals._CTRL_CLOSE_EVENT)
    assert (len(pygame.event.get(pygame.QUIT)), slept) == (1, [5.0])


@posix_only
@pytest.mark.usefixtures("_display")
def test_nohup_is_respected():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        with signals_close_window():
            signal.raise_signal(signal.SIGHUP)
            assert not pygame.event.get(pygame.QUIT)
    finally:
        signal.signal(signal.SIGHUP, before)
