import subprocess
import sys
import tomllib

import pytest


@pytest.mark.parametrize(
    ("name", "package"), [("dodger", "dodger"), ("Café 'Run' 2", "cafe_run_2"), ("game", "game")]
)
def test_a_new_game_is_a_package_that_runs_under_its_own_name(
    hitstop, displayless_env, tmp_path, name, package
):
    folder = tmp_path / name
    printed = hitstop("new", "game", folder).stdout
    assert all(hint in printed for hint in (f"python -m {package}\n", "pyinstaller play.py\n"))
    assert f"import {package}.__main__" in (folder / "play.py").read_text()
    assert tomllib.loads((folder / "pyproject.toml").read_text())["project"]["name"] == package
    readme = (folder / "README.md").read_text("utf-8")
    assert all(part in readme for part in (f"# {name}", f"-m {package}\n", f"`{package}/app.py`"))
    play = f"""
import runpy, ecs
ecs.App.run = lambda app, title: print(title == {name!r}, len(app.scenes))
runpy.run_module({package!r}, run_name="__main__")
"""
    command = [sys.executable, "-c", play]
    assert subprocess.check_output(command, cwd=folder, env=displayless_env).split() == [
        b"True",
        b"1",
    ]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("2048", "must begin with a letter"),
        ("遊び", "must begin with a letter"),
        ("random", "already uses the name 'random'"),
        ("ECS", "already uses the name 'ecs'"),
        ("class", "already uses"),
        ("tests", "already uses"),
    ],
)
def test_a_name_that_cannot_be_a_package_is_refused(hitstop, tmp_path, name, cause):
    result = hitstop("new", "game", tmp_path / name)
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert cause in result.stderr


def test_a_new_game_overwrites_nothing(hitstop, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    (folder / "README.md").write_text("precious")
    result = hitstop("new", "game", folder)
    assert (result.exit_code, "exists" in result.stderr) == (1, True)
    assert [path.read_text() for path in folder.iterdir()] == ["precious"]
