"""The profile on disk: reading it, changing it under a lock, and setting a damaged one aside."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import msgspec

from components.ranges import Count
from ecs.atomic import write_atomically
from hitstop.migrations import PROFILE_MIGRATIONS

LOCK_PATIENCE = 3.0  # seconds

# Kept as plain JSON, so that whatever this version does not know is written back unchanged.
Document: TypeAlias = dict[str, Any]
Edit: TypeAlias = Callable[[Document], None]


class _Versioned(msgspec.Struct):
    version: Annotated[int, msgspec.Meta(ge=1)] = 1


class _Outline(msgspec.Struct):
    settings: dict[str, Any] = {}
    bindings: dict[str, Any] = {}
    lessons: dict[str, Any] = {}
    runs_played: Count = 0
    challenge_unlocked: bool = False
    history: list[Any] = []


class _DamagedError(Exception):
    pass


class _NewerError(Exception):
    pass


class ProfileFile:
    """Trouble is never raised: it goes to `warn`, and `document` carries on in memory."""

    def __init__(self, file: Path, warn: Callable[[str], None]) -> None:
        self.document = _filled({})
        self._file = file
        self._warn = warn
        self._unsaved: list[Edit] = []
        with self._reporting("read"):
            try:
                self.document = self._read()
            except _DamagedError:
                with self._locked():
                    self.document = self._read_or_set_aside()

    def change(self, edit: Edit) -> None:
        """Edit what is on disk now, since another game may have written to it."""
        edit(self.document)
        self._unsaved.append(edit)
        with self._reporting("saved"), self._locked():
            document = self._read_or_set_aside()
            for each in self._unsaved:
                each(document)
            text = msgspec.json.format(msgspec.json.encode(document))
            write_atomically(self._file, text + b"\n")
            self.document, self._unsaved = document, []

    def _read(self) -> Document:
        try:
            document = msgspec.json.decode(self._file.read_text("utf-8-sig"))
            return _filled(_migrated(document))
        except FileNotFoundError:
            return _filled({})
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise _DamagedError(error) from None

    def _read_or_set_aside(self) -> Document:
        try:
            return self._read()
        except _DamagedError as damage:
            file = self._file
            names = (file.with_stem(f"{file.stem}.damaged-{number}") for number in count(1))
            aside = file.rename(next(name for name in names if not name.exists()))
            self._warn(f"The profile is damaged ({damage}). It was set aside as {aside}.")
            return _filled({})

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """SQLite is the standard library's one portable file lock, and a crash releases it."""
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._file.with_suffix(".lock"), LOCK_PATIENCE)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield

    @contextmanager
    def _reporting(self, done: str) -> Iterator[None]:
        try:
            yield
        except _NewerError:
            self._warn(
                f"The profile {self._file} is from a newer version of the game. "
                "It is left as it is, and nothing will be saved."
            )
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            self._warn(f"The profile {self._file} cannot be {done}: {cause}.")


def _migrated(document: Document) -> Document:
    version = msgspec.convert(document, _Versioned, strict=False).version
    if version > len(PROFILE_MIGRATIONS) + 1:
        raise _NewerError
    for migration in PROFILE_MIGRATIONS[version - 1 :]:
        migration(document)
    return document


def _filled(document: Document) -> Document:
    """It is of the latest version, which comes first in the file."""
    stamp = {"version": len(PROFILE_MIGRATIONS) + 1}
    outline = msgspec.structs.asdict(msgspec.convert(document, _Outline, strict=False))
    return stamp | document | outline | stamp
