"""Who gets the names of Stillfire's packages in a clone. `.ci/test_installed.py` has the wheel."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from hitstop.new_mod import write_mod


@pytest.fixture
def python(tmp_path, displayless_env):
    """Runs Python in a folder that has modules of all three names."""
    for name in "components", "systems", "content":
        (tmp_path / f"{name}.py").touch()

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=displayless_env, capture_output=True, text=True
        )

    return python


def test_the_command_runs_beside_a_games_own_modules(python):
    assert "chase.speed" in python("-m", "hitstop", "explain", "enemy.orb").stdout


@pytest.mark.parametrize("name", ["components", "systems", "content"])
def test_a_program_that_has_taken_a_name_is_told_what_to_do(python, tmp_path, name):
    error = python("-c", f"import {name}, hitstop").stderr
    assert (f"rename your {name!r}" in error, f"{name}.py" in error) == (True, True)


def test_a_new_mod_points_pyright_at_the_packages(tmp_path):
    write_mod(tmp_path / "leech", taken_ids=set())
    settings = json.loads((tmp_path / "leech" / "pyrightconfig.json").read_bytes())
    assert settings["executionEnvironments"][-1]["extraPaths"] == [str(Path(__file__).parents[1])]
