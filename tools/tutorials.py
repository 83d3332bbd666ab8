"""Follows a tutorial as its reader would: a new game, and then each file and edit on the page."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType

from hitstop.new_game import Template, write_game

DOCS = Path(__file__).parents[1] / "docs"


def start(page: str, parent: Path) -> Path:
    """Run the page's `hitstop new game`, and return the game's folder."""
    name, template = re.findall(r"hitstop new game (\w+)(?: --template (\w+))?", page)[0]
    write_game(parent / name, Template(template or Template.STARTER))
    if "delete every `.py` file" in page:
        for file in (parent / name / name).glob("[!_]*.py"):
            file.unlink()
    return parent / name


def follow(page: str, folder: Path) -> Iterator[str]:
    """Make each section's changes, and then yield its heading."""
    for section in page.split("\n## ")[1:]:
        blocks = re.findall(r"```(python|diff)\n(.*?)\n(.*?)```", section, re.DOTALL)
        for language, comment, body in blocks:
            file = folder / comment.removeprefix("# ")
            text = _edited(file.read_text("utf-8"), body) if language == "diff" else body
            file.write_text(text, "utf-8")
        if blocks:
            yield section.partition("\n")[0]


@contextmanager
def app_module(folder: Path) -> Iterator[ModuleType]:
    """The game's `app.py` as it is now."""
    sys.path.insert(0, str(folder))
    invalidate_caches()
    try:
        yield import_module(f"{folder.name}.app")
    finally:
        sys.path.remove(str(folder))
        for name in [name for name in sys.modules if name.partition(".")[0] == folder.name]:
            del sys.modules[name]


def _edited(text: str, diff: str) -> str:
    for hunk in diff.split(" ...\n"):
        lines = hunk.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != mark) for mark in "+-")
        if text.count(old) != 1:
            raise ValueError(f"these lines are not in the file exactly once:\n{old}")
        text = text.replace(old, new)
    return text
