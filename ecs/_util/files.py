"""Writing a file so that a crash leaves it whole, and waiting for one that a scanner holds."""

import errno
import glob
import os
import secrets
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

# Seconds after which a draft is that of a killed process, and not of one that is still writing.
_ABANDONED_AFTER = 60
# Seconds between tries, about one in all. Only on Windows does an open file get in the way.
_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.4) if sys.platform == "win32" else ()


def write_atomically(file: Path, data: bytes) -> None:
    """Replace a file, such as a player's settings, so that a crash leaves the old or the new one.

    On failure it raises `OSError` and leaves `file` as it was. It writes through a symbolic link.
    """
    if file.exists() and not file.is_file() and not file.is_dir():
        raise OSError(errno.EINVAL, "It is a device or a pipe", str(file))  # such as Windows' NUL
    file = file.resolve()
    draft = file.with_name(f".{file.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        retry_if_locked(lambda: draft.replace(file))
    except BaseException:
        with suppress(OSError):
            retry_if_locked(draft.unlink)
        raise
    with suppress(OSError):
        _remove_abandoned_drafts(file)


def retry_if_locked(operation: Callable[[], T]) -> T:
    """Call `operation`, such as `file.unlink`, for up to a second while Windows refuses it.

    A virus scanner, the search indexer or a backup opens each new file for a moment. Until it lets
    go, replacing or removing the file raises `PermissionError`, and reading it may.
    """
    for pause in _PAUSES:
        with suppress(PermissionError):
            return operation()
        time.sleep(pause)
    return operation()


def _remove_abandoned_drafts(file: Path) -> None:
    now = file.stat().st_mtime
    for draft in file.parent.glob(f".{glob.escape(file.name)}.{'[0-9a-f]' * 8}.tmp"):
        if now - draft.stat().st_mtime > _ABANDONED_AFTER:
            draft.unlink()
