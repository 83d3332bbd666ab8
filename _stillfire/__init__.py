"""Finds Stillfire's `components`, `systems` and `content`, names that other games use too.

A wheel keeps the three in this folder, off `sys.path`, where they would hide a game's own folders.
Python imports this module whenever it starts, through `stillfire.pth`, so it must stay light.
"""

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder

PACKAGES = ("components", "systems", "content")

_HERE = os.path.dirname(__file__)
# In a clone they are beside this folder, and not in it.
FOLDER = _HERE if os.path.isdir(os.path.join(_HERE, "content")) else os.path.dirname(_HERE)


class _Finder:
    def __init__(self, *names: str) -> None:
        self._names = names

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [FOLDER]) if name in self._names else None


def offer() -> None:
    """Let the two public packages be imported before `hitstop`, where nothing else has the name."""
    sys.meta_path.append(_Finder("components", "systems"))


def claim() -> None:
    """Make all three names Stillfire's from now on, whatever else is on the path."""
    for name in PACKAGES:
        if (module := sys.modules.get(name)) and not _is_stillfires(module, name):
            raise ImportError(
                f"hitstop needs the name {name!r} for a package of Stillfire, but this program has "
                f"imported its own: {module!r}. A game of your own needs only `ecs`. To use "
                f"`hitstop` too, rename your {name!r} or move it into a package.",
                name="hitstop",
            )
    sys.meta_path.insert(0, _Finder(*PACKAGES))


def _is_stillfires(module: object, name: str) -> bool:
    folders = map(os.path.realpath, getattr(module, "__path__", ()))
    return os.path.realpath(os.path.join(FOLDER, name)) in folders
