"""Chooses the files that go into an executable with a game's code.

A package's folder is the game's, so all of it goes. A script may lie anywhere, even on a desktop,
so of its neighbours only those go that the game names. Saves and secrets never do.
"""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path

from ecs._pyinstaller.file_names import names_in
from ecs.saves.file import is_save

# A player sees or hears these, so `secret_door.png` is no secret.
_MEDIA = re.compile(r"\.(png|jpe?g|gif|bmp|webp|wav|ogg|opus|flac|mp3|[ot]tf|t[ms][xj]|py)$", re.I)
_SECRET = re.compile(
    r"^(id_[a-z0-9]+(?<=sa|19)|.*\.(pem|key|p12|pfx|ppk|jks|keystore|kdbx|env))$"
    r"|(^|[-_. ])(secrets?|credentials?|passwords?|token|api[-_]?keys?)(\.|$)"
    r"|service[-_]?account",
    re.I,
)
_SAVE = re.compile(
    r"\.sav(e)?$|^((auto|quick)?[-_]?save(game|data|file)?|high[-_]?score)s?[-_]?\d*(\.|$)", re.I
)
_CLUTTER = "__pycache__", "node_modules", "*.egg-info", "*.py[co]", "*~", "Thumbs.db", ".*"
_BUILD_OUTPUT = "build", "dist"


class Assets:
    """`files` are by their place in the bundle. `folders` are all that were looked through."""

    def __init__(self) -> None:
        self.files: dict[Path, Path] = {}
        self.withheld: dict[Path, str] = {}
        self.folders: set[Path] = set()

    def add_package(self, folder: Path, name: str) -> None:
        for entry in self._entries(folder):
            if entry.name not in _BUILD_OUTPUT:
                self._add(entry, Path(*name.split("."), entry.name))

    def add_named(self, folders: Iterable[tuple[Path, str]], code: Iterable[Path]) -> None:
        """Add what the code names in these folders, and what that names, as a map does its tiles.

        Each folder comes with its place in the bundle.
        """
        unnamed = {
            (entry, Path(place, entry.name))
            for folder, place in folders
            for entry in self._entries(folder)
            if entry.name not in _BUILD_OUTPUT and entry.suffix != ".py"
        }
        read: set[Path] = set()
        while unread := {*code, *self.files.values()} - read:
            read |= unread
            patterns = {pattern for file in unread for pattern in names_in(file)}
            named = {each for each in unnamed if _matches(each[0], patterns)}
            unnamed -= named
            for entry, place in named:
                self._add(entry, place)

    def update(self, other: "Assets") -> None:
        self.files |= other.files
        self.withheld |= other.withheld
        self.folders |= other.folders

    def _add(self, path: Path, place: Path, above: tuple[Path, ...] = ()) -> None:
        if cause := _why_private(path):
            self.withheld[path] = cause
        elif path.is_file():
            self.files[place] = path
        elif path.is_dir() and path.resolve() not in above:  # a link may lead back up
            for entry in self._entries(path):
                self._add(entry, place / entry.name, (*above, path.resolve()))

    def _entries(self, folder: Path) -> Iterator[Path]:
        self.folders.add(folder)
        for entry in folder.iterdir():
            if not _matches(entry, _CLUTTER) and not _is_environment(entry):
                yield entry


def _matches(path: Path, patterns: Iterable[str]) -> bool:
    return any(path.name == pattern or fnmatch(path.name, pattern) for pattern in patterns)


def _is_environment(path: Path) -> bool:
    # Unlike `exists`, `glob` does not raise for a folder that cannot be read.
    return any(any(path.glob(mark)) for mark in ("pyvenv.cfg", "conda-meta"))


def _why_private(path: Path) -> str | None:
    if _MEDIA.search(path.name) or (path / "__init__.py").is_file():
        return None
    if _SAVE.search(path.name) or (path.is_file() and is_save(path)):
        return "looks like a player's save"
    return "looks like a secret" if _SECRET.search(path.name) else None
