"""A private copy of a file, which takes little memory however large it is."""

import io
import weakref
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from threading import Lock
from typing import IO, Any, Self

_CHUNK = 2**16
_MOST_IN_MEMORY = 8 * 2**20


class Spool:
    """It outlives any change to the original, and leaves nothing on disk even after a kill."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._file = SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._lock = Lock()
        self.size = sum(map(self._file.write, chunks))

    def read(self, start: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(size)

    def __deepcopy__(self, _: object) -> Self:
        return self


class SpoolReader(io.RawIOBase):
    """A spool as a file with a position of its own."""

    def __init__(self, spool: Spool) -> None:
        self._spool, self._at = spool, 0

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = max(0, offset + (0, self._at, self._spool.size)[whence])
        return self._at

    def readinto(self, buffer: Any) -> int:
        data = self._spool.read(min(self._at, self._spool.size), len(buffer))
        buffer[: len(data)] = data
        self._at += len(data)
        return len(data)


def chunks_of(file: IO[bytes] | SpoolReader) -> Iterator[bytes]:
    while chunk := file.read(_CHUNK):
        yield chunk
