"""Writing a file so that a crash leaves either the old one or the new one, whole."""

import glob
import os
import secrets
from contextlib import suppress
from pathlib import Path

# Seconds after which a draft is that of a killed process, and not of one that is still writing.
_ABANDONED_AFTER = 60


def write_atomically(file: Path, data: bytes) -> None:
    """Replace a file, such as a player's settings, so that a crash leaves the old or the new one.

    On failure it raises `OSError` and leaves `file` as it was. It writes through a symbolic link.
    """
    file = file.resolve()
    draft = file.with_name(f".{file.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):
        _remove_abandoned_drafts(file)


def _remove_abandoned_drafts(file: Path) -> None:
    now = file.stat().st_mtime
    for draft in file.parent.glob(f".{glob.escape(file.name)}.{'[0-9a-f]' * 8}.tmp"):
        if now - draft.stat().st_mtime > _ABANDONED_AFTER:
            draft.unlink()
