import subprocess
import sys

from ecs.testing import Harness
from hitstop.new_game import Template, write_game
from tools.tutorials import DOCS, app_module, follow, start


def pytest_output(folder, displayless_env):
    command = [sys.executable, "-m", "pytest", "-q"]
    env = displayless_env | {"HITSTOP_NUMBA": "0", "PYTEST_ADDOPTS": ""}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True).stdout


def test_the_first_ends_with_a_game_whose_tests_pass(displayless_env, tmp_path):
    page = (DOCS / "tutorial.md").read_text("utf-8")
    folder = start(page, tmp_path)
    assert len(list(follow(page, folder))) == 3
    assert "7 passed" in pytest_output(folder, displayless_env)
    assert 'freeze_for(0.25, label="crash")' in (folder / "dodger/systems.py").read_text()


def test_the_platformer_runs_after_each_step_and_ends_as_the_template(displayless_env, tmp_path):
    def sources(folder):
        files = (folder / "hopper").glob("*.py")
        return {file.name: file.read_text("utf-8").replace("'", '"') for file in files}

    page = (DOCS / "platformer-tutorial.md").read_text("utf-8")
    folder = start(page, tmp_path)
    for _ in follow(page, folder):
        with app_module(folder) as module:
            game = Harness(module.make_app())
            game.frames(3)
            assert list(game.app.canvas.items())
    write_game(tmp_path / "finished" / "hopper", Template.PLATFORMER)
    assert sources(folder) == sources(tmp_path / "finished" / "hopper")
    assert "13 passed" in pytest_output(folder, displayless_env)
