import json
from pathlib import Path

import numpy as np

import ecs
from ecs._pyinstaller.modules import Module, game_modules, submodules


def test_a_games_modules_are_those_not_installed_and_those_that_use_the_engine(tmp_path):
    own = [
        Module("helpers", tmp_path / "helpers.py"),
        Module("rich", tmp_path / "rich" / "__init__.py"),
        Module("rich.game", tmp_path / "rich" / "game.py", imports_engine=True),
    ]
    others = [Module(each.__name__, Path(each.__file__), each is ecs) for each in (json, np, ecs)]
    assert game_modules([*others, *own]) == own


def test_submodules_are_found_without_running_them_and_tests_are_not(tmp_path):
    for name in "a.py", "b/__init__.py", "b/c.py", "b/test_c.py", "tests/__init__.py":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("raise SystemExit")
    assert list(submodules("game", tmp_path)) == ["game.a", "game.b", "game.b.c"]


def test_a_package_is_at_the_top_by_its_name_and_not_by_its_folder(tmp_path):
    (file := tmp_path / "content" / "__init__.py").parent.mkdir()
    assert Module("plain_folder.content", file).is_top_package
    (tmp_path / "__init__.py").touch()
    assert Module("content", file).is_top_package
    assert not Module("game.content", file).is_top_package


def test_a_module_in_site_packages_is_installed_however_deep_it_lies(tmp_path):
    (tmp_path / "site" / "kit-1.0.dist-info").mkdir(parents=True)
    (tmp_path / "site/kit/cli").mkdir(parents=True)
    for package in "kit", "kit/cli":
        (tmp_path / "site" / package / "__init__.py").touch()
    assert Module("kit.cli.play", tmp_path / "site/kit/cli/play.py").is_installed
    assert not Module("game", tmp_path / "game.py").is_installed
