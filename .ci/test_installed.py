"""A wheel shares a Python with other people's games. `.ci/run` installs one to run these."""

import json
import subprocess
import sys
from importlib.metadata import files
from pathlib import Path

import pytest

NAMES = "components", "systems", "content"
PYTHON, HITSTOP = sys.executable, Path(sys.executable).with_name("hitstop")
MOD = """
from components import Health
from ecs import World
from systems import ship_position

def setup(mod: object) -> None: ...

def wrong(health: Health, world: World) -> None:
    print(health.hul, ship_position(world, 1))
"""


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    return done.stdout + done.stderr


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["{}.py", "{}/mine.py", "{}/__init__.py"])
def own(request):
    """Writes a game's own three, and gives a statement that imports and prints them."""
    modules = []
    for name in NAMES:
        file = Path(request.param.format(name))
        file.parent.mkdir(exist_ok=True)
        file.write_text(f"print('my {name}')")
        modules.append(".".join(file.with_suffix("").parts).removesuffix(".__init__"))
    return f"import {', '.join(modules)}"


def test_none_of_the_names_is_installed_at_the_top():
    assert {file.parts[0] for file in files("hitstop")}.isdisjoint(NAMES)


@pytest.mark.parametrize("first", ["pass", "import ecs"])
def test_a_games_own_modules_are_its_own(own, first):
    assert run(PYTHON, "-c", f"{first}; {own}") == "my components\nmy systems\nmy content\n"


def test_importing_hitstop_after_them_says_what_to_do(own):
    assert "rename your 'components'" in run(PYTHON, "-c", f"{own}, hitstop")


@pytest.mark.parametrize("command", [[PYTHON, "-m", "hitstop"], [HITSTOP]], ids=["-m", "script"])
def test_the_command_and_its_workers_run_beside_them(own, command, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", ".")
    sweep = ["simulate", "--seeds", "1..2", "--jobs", "2", "--steps", "5", "--json"]
    assert len(json.loads(subprocess.check_output([*command, *sweep]))["runs"]) == 2


def test_stillfires_may_be_imported_before_hitstop():
    Path("content").mkdir()  # a folder of pictures, say
    code = "import components, systems, hitstop.game as game; print(game.Ship is components.Ship)"
    assert run(PYTHON, "-c", code) == "True\n"


def test_mypy_knows_the_games_names_in_a_new_mod(monkeypatch):
    run(HITSTOP, "new", "mod", "leech")
    monkeypatch.chdir("leech")
    Path("mod.py").write_text(MOD)
    errors = run(PYTHON, "-m", "mypy", "--strict", "mod.py").splitlines()[:-1]
    assert [error.split()[-1] for error in errors] == ["[attr-defined]", "[call-arg]"]
    assert "0 errors" in run(HITSTOP, "check", ".")
