"""The files of saved runs. Each run has one of its own, so none is ever saved over another."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from ecs.i18n import tr
from ecs.saves import SaveError
from hitstop.saved_run import SavedRun

# A copy that a player has made under another name is not ours to touch.
_NAME = re.compile(r"run(-([2-9]|[1-9][0-9]{1,8}))?\.save")


class SaveSlot:
    """A run's `file`, which no other game can take until this one releases it or exits."""

    def __init__(self, file: Path) -> None:
        """Raises `SaveError` if another game has it."""
        self.file = file
        self._lock_file = file.with_name(f".{file.name}.lock")
        self._lock = FileLock(self._lock_file, blocking=False)
        # The second try is for a game that released the slot, and its lock file, during the first.
        # Windows also reports a read-only folder as a lock that is held.
        if self._is_refused() and self._is_refused() and self._lock_file.exists():
            raise SaveError(f"{file} is being played in another window")

    def release(self) -> None:
        """Also removes the lock file."""
        # This is safe only while we hold the lock: filelock then refuses a game that had already
        # opened the old file. On Windows it fails, and filelock removes the file itself.
        if self._lock.is_locked:
            with suppress(OSError):
                self._lock_file.unlink()
        self._lock.release()

    def _is_refused(self) -> bool:
        # Where no lock can be made, no save can be written either, and trying to will say why.
        with suppress(OSError):
            try:
                self._lock.acquire()
            except Timeout:
                return True
        return False


def free_slot(folder: Path) -> SaveSlot:
    """The first name that neither a file nor another game's new run has."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        with suppress(SaveError):
            slot = SaveSlot(folder / (f"run-{number}.save" if number > 1 else "run.save"))
            if not os.path.lexists(slot.file):
                break
            slot.release()
    return slot


def saved_runs(folder: Path, warn: Callable[[str], object]) -> list[SavedRun]:
    """Those that can be read, the last saved first."""
    dated = []
    for file in sorted(folder.glob("run*.save")):
        if _NAME.fullmatch(file.name):
            try:
                with suppress(FileNotFoundError):  # its run has just ended, in another game
                    dated.append((file.lstat().st_mtime_ns, SavedRun.read(file)))
            except SaveError as error:
                warn(tr("{error}. It is left as it is.", error=error))
    return [saved for _, saved in sorted(dated, key=lambda each: each[0], reverse=True)]
