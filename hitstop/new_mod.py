"""The folder that a new mod starts from."""

import json
import re
import sys
import unicodedata
from pathlib import Path
from string import Template

import _stillfire

_FILES = {
    "mod.toml": """\
id = "$id"
version = "0.1.0"
author = ""
description = ""
requires = []  # other mods that this one builds on, such as "fire" or "fire >=1.2"
""",
    "definitions.toml": """\
# A new enemy: an orb, but bigger and red. `hitstop explain enemy.orb` lists what it inherits.
[enemy.$key]
extend = "enemy.orb"
spawns = { weight = 2 }
health = { hull = 60 }
collider = { radius = 15 }
sprite = { scale = 1.5, tint = 0xFF7070 }

# A patch changes single fields of what exists. Take out the # marks to make orbs quicker.
# [patch.enemy.orb]
# multiply.chase.speed = 1.5
""",
}


def write_mod(folder: Path, taken_ids: set[str]) -> None:
    """Write a mod whose id is made from the folder's name. Nothing is ever overwritten."""
    name = unicodedata.normalize("NFKC", folder.name).lower()
    kept = "".join(char if char == "-" or f"_{char}".isidentifier() else " " for char in name)
    mod_id = "_".join(kept.split())
    if not mod_id:
        raise ValueError(f"a mod's name needs a letter or a digit, unlike {folder.name!r}")
    if mod_id in taken_ids or mod_id == "ecs":  # the engine reserves its own name
        raise ValueError(f"the id {mod_id!r} is taken; choose another name")
    enemy = f"{mod_id}_orb"
    key = enemy if re.fullmatch(r"[a-z0-9_-]+", enemy) else f'"{enemy}"'
    folder.mkdir(parents=True)
    for file, text in _FILES.items():
        (folder / file).write_text(Template(text).substitute(id=mod_id, key=key), encoding="utf-8")
    _write_checker_settings(folder)


def _write_checker_settings(folder: Path) -> None:
    """Editors and type checkers run no import hooks, so they are told where the packages are."""
    environment, packages = Path(sys.prefix), Path(_stillfire.FOLDER)
    pyright = {
        "venvPath": str(environment.parent),
        "venv": environment.name,
        # Neither root is the mod's folder, so a components.py in it does not hide the game's.
        "executionEnvironments": [
            {"root": str(packages)},
            {"root": "..", "extraPaths": [str(packages)]},
        ],
    }
    (folder / "pyrightconfig.json").write_text(json.dumps(pyright, indent=2) + "\n", "utf-8")
    # mypy refuses a path that begins with that of site-packages, so this one has a "." in it.
    above = packages.parent.parent
    mypy_path = f"{above.as_posix()}/./{packages.relative_to(above).as_posix()}"
    mypy = f"[mypy]\npython_executable = {sys.executable}\nmypy_path = {mypy_path}\n"
    (folder / "mypy.ini").write_text(mypy, errors="replace")  # mypy reads the locale's encoding
