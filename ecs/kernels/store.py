"""The folder that keeps compiled code between runs.

A file is named by a hash of all that its code depends on, so it is never stale. It ends in a
checksum, so one that is damaged, or that another process is still writing, is only a miss.
"""

import os
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import platformdirs

_CHECKSUM_BYTES = sha256().digest_size
_DAY = 24 * 60 * 60
# Files go once unused for this long, and the least recently used go once all take this much room.
_MAX_AGE, _MAX_BYTES = 60 * _DAY, 256 * 2**20


def folder() -> Path:
    """Under `NUMBA_CACHE_DIR` if that is set, and otherwise in the user's cache."""
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir(appauthor=False)
    return Path(root, "hitstop-kernels")


def read(name: str) -> bytes | None:
    """What was written under this name, if it is whole."""
    file = folder() / name
    try:
        stored = file.read_bytes()
    except OSError:
        return None
    data = stored[:-_CHECKSUM_BYTES]
    if _checksum(name, data) != stored[-_CHECKSUM_BYTES:]:
        return None
    with suppress(OSError):
        os.utime(file)  # which marks it as in use
    return data


def write(name: str, data: bytes) -> None:
    """Raises `OSError` if the folder cannot be written."""
    (place := folder()).mkdir(parents=True, exist_ok=True)
    _prune_once(place)
    (place / name).write_bytes(data + _checksum(name, data))


def _checksum(name: str, data: bytes) -> bytes:
    return sha256(name.encode() + data).digest()


@cache
def _prune_once(place: Path) -> None:
    files = []
    for file in place.iterdir():
        with suppress(OSError):  # another process may be pruning too
            status = file.stat()
            files.append((status.st_mtime, status.st_size, file))
    total = 0
    for used, size, file in sorted(files, reverse=True):
        total += size
        if total > _MAX_BYTES or time.time() - used > _MAX_AGE:
            with suppress(OSError):
                file.unlink()
