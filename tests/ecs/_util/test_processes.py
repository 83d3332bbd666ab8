import subprocess
import sys

import pytest

from ecs import Scene
from ecs._util.processes import python_command
from ecs.saves import SaveError, SaveFormat


def test_a_child_runs_a_module_from_this_path_with_its_arguments(tmp_path, monkeypatch):
    (tmp_path / "greeter.py").write_text("import sys; print(__name__, sys.argv[1:])")
    monkeypatch.syspath_prepend(tmp_path)
    printed = subprocess.check_output(python_command("greeter", "a b", "-c"), text=True)
    assert printed == "__main__ ['a b', '-c']\n"


def test_a_file_in_the_working_folder_hides_no_module(tmp_path, monkeypatch):
    command = python_command("calendar", "2000", "1")
    for name in "runpy", "calendar":
        (tmp_path / f"{name}.py").write_text("raise SystemExit(1)")
    assert "January 2000" in subprocess.check_output(command, cwd=tmp_path, text=True)


def test_a_save_that_a_one_file_game_would_lose_is_refused(tmp_path, monkeypatch):
    (bundle := tmp_path / "_MEI1234").mkdir()
    monkeypatch.setattr(sys, "_MEIPASS", str(bundle), raising=False)
    SaveFormat("game").write(Scene(), tmp_path / "kept.save")
    with pytest.raises(SaveError, match="would be lost"):
        SaveFormat("game").write(Scene(), bundle / "lost.save")
    assert [file.name for file in tmp_path.rglob("*.save")] == ["kept.save"]


def test_standard_input_once_taken_is_only_the_takers():
    code = """
import sys
from ecs._util.processes import take_stdin
pipe = take_stdin()
print(repr(sys.stdin.read()), pipe.read())"""
    printed = subprocess.check_output([sys.executable, "-c", code], input=b"a\r\n\x1ab")
    assert printed.strip() == rb"'' b'a\r\n\x1ab'"
