"""Follows docs/tutorial.md: a new game, each file and edit on the page, and then its tests."""

import re
import subprocess
import sys
from pathlib import Path

from hitstop.new_game import write_game

PAGE = (Path(__file__).parents[1] / "docs/tutorial.md").read_text("utf-8")


def edited(text, diff):
    for hunk in diff.split(" ...\n"):
        lines = hunk.splitlines(keepends=True)
        old = "".join(line[1:] for line in lines if not line.startswith("+"))
        assert text.count(old) == 1, old
        text = text.replace(old, "".join(line[1:] for line in lines))
    return text


def test_the_tutorial_ends_with_a_game_whose_tests_pass(displayless_env, tmp_path):
    folder = tmp_path / re.search(r"hitstop new game (\w+)", PAGE)[1]
    write_game(folder)
    steps = re.findall(r"```(python|diff)\n# (\S+)\n(.*?)```", PAGE, re.DOTALL)
    assert len(steps) == len(re.findall("```(python|diff)", PAGE))
    for language, name, body in steps:
        file = folder / name
        file.write_text(edited(file.read_text(), body) if language == "diff" else body)

    command = [sys.executable, "-m", "pytest", "-q"]
    env = displayless_env | {"HITSTOP_NUMBA": "0", "PYTEST_ADDOPTS": ""}
    run = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert "7 passed" in run.stdout, run.stdout
    assert 'freeze_for(0.25, label="crash")' in (folder / "dodger/systems.py").read_text()
