"""Builds the starter as its README says, from the wheel that `.ci/run` installs, and plays it."""

import os
import pkgutil
import re
import shutil
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pygame
import pytest
import soundfile

import ecs
from ecs import math

BIN = Path(sys.executable).parent
PATIENCE = 120  # seconds, after which a game is taken to have hung


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """The executable, moved away from its project, which is then deleted."""
    folder = tmp_path_factory.mktemp("shipped")
    project = folder / "dodger"
    subprocess.run([BIN / "hitstop", "new", "game", project], check=True)
    shutil.copy(Path(__file__).with_name("probe.py"), project / "dodger")
    pygame.image.save(pygame.Surface((4, 4)), project / "dodger" / "ship.png")
    (project / "sounds").mkdir()
    soundfile.write(project / "sounds" / "tone.ogg", math.sin(np.arange(9000) / 9) / 2, 44100)
    (project / "diary.txt").write_text("The code never names this.")
    program, *arguments = re.findall("`(pyinstaller .*?)`", (project / "README.md").read_text())[
        0
    ].split()
    subprocess.run([BIN / program, *arguments], cwd=project, check=True)
    (project / "dist" / "play").rename(folder / "play")
    shutil.rmtree(project)
    return folder / "play" / "play"


@pytest.fixture
def player(game, tmp_path, monkeypatch):
    """A home folder of its own, and a sound card that writes to a file."""
    monkeypatch.chdir(tmp_path)
    for name in "XDG_DATA_HOME", "XDG_CACHE_HOME":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "heard.raw"))
    yield
    for pid in processes_of(game):
        os.kill(pid, 9)


def processes_of(game):
    """Each running copy's parent, by its pid."""
    found = {}
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "exe").readlink() == game:
                found[int(process.name)] = int((process / "stat").read_text().split()[3])
    return found


def play(game, *arguments, keys=""):
    """Press the keys over and over until it exits, and see that it is one tree throughout."""
    deadline = time.monotonic() + PATIENCE
    with Path("printed").open("w") as printed:
        process = subprocess.Popen([game, *arguments], stdout=printed, stderr=printed)
    while process.poll() is None or processes_of(game):
        assert time.monotonic() < deadline, Path("printed").read_text()
        parents = processes_of(game)
        assert len(parents) <= 4
        assert process.poll() is not None or set(parents.values()) <= {os.getpid(), process.pid}
        presses = "".join(f" keydown {key} sleep 0.1 keyup {key} sleep 0.1" for key in keys.split())
        focus = f"xdotool search --onlyvisible --pid {process.pid} windowfocus"
        subprocess.run((focus + presses).split(), capture_output=True)
        time.sleep(0.05)
    assert process.returncode == 0, Path("printed").read_text()
    return Path("printed").read_text()


def test_the_starter_plays_quits_from_its_menu_and_saves(game, player):
    assert "Traceback" not in play(game, keys="Left Escape Up Return")
    assert Path("dodger", "continue.save").read_bytes().startswith(b"Hitstop save")


def test_renderers_sound_assets_source_workers_and_mods_all_work(game, player):
    public = [each.name for each in pkgutil.iter_modules(ecs.__path__) if each.name[0] != "_"]
    imports = "".join(f"import ecs.{name}\n" for name in public)
    with zipfile.ZipFile("extra.zip", "w") as mod:
        mod.writestr("mod.toml", 'id = "extra"\nversion = "1"')
        mod.writestr("mod.py", f"{imports}import statistics\ndef setup(mod): ...")
    assert "all is well" in play(game, "--ecs-run-module", "dodger.probe", "extra.zip")


@pytest.mark.parametrize("name", ["diary.txt", "README.md", "test_game.py", "libstdc++*"])
def test_what_is_not_the_games_is_left_out(game, name):
    assert list(game.parent.rglob(name)) == []
