"""Sound files into samples, by way of SDL."""

import io
import math
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO

import pygame

from ecs.arrays import Array
from ecs.sound.sound import RATE

_DRIVER = "SDL_AUDIODRIVER"
_FLOATS = 32
_CHUNK = struct.Struct("<4sI")
_FORMAT = struct.Struct("<2xHI4xHH")
_FIRST_CHUNK = 12


def decode(name: str, file: str | PathLike[str] | IO[bytes]) -> Array:
    data = Path(file).read_bytes() if isinstance(file, str | PathLike) else file.read()
    if data.startswith(b"RIFF") and not _has_samples(data):
        raise ValueError(f"cannot read sound {name!r}: it has no samples")
    try:
        with _silent_mixer():
            return pygame.sndarray.array(pygame.mixer.Sound(file=io.BytesIO(data)))
    except pygame.error as error:
        raise ValueError(f"cannot read sound {name!r}: {error}") from error


def open_mixer(buffer: int) -> None:
    """Open pygame's mixer for stereo floats at `RATE`, which SDL converts to and from."""
    pygame.mixer.init(RATE, _FLOATS, 2, buffer, allowedchanges=0)


def _has_samples(wav: bytes) -> bool:
    """SDL frees memory twice, and so ends the process, if a WAV file converts to nothing."""
    chunks: dict[bytes, memoryview] = {}
    at = _FIRST_CHUNK
    while at + _CHUNK.size <= len(wav):
        kind, size = _CHUNK.unpack_from(wav, at)
        at += _CHUNK.size
        if kind in (b"fmt ", b"data"):
            chunks.setdefault(kind, memoryview(wav)[at : at + size])
        at += size + size % 2
    if len(chunks.get(b"fmt ", b"")) < _FORMAT.size:
        return False
    channels, rate, block, bits = _FORMAT.unpack_from(chunks[b"fmt "])
    least: int = max(block, channels * bits // 8 * math.ceil(rate / RATE), 1)
    return len(chunks.get(b"data", b"")) >= least


@contextmanager
def _silent_mixer() -> Iterator[None]:
    """SDL decodes only to the format of an open device, so this opens one that is no device."""
    if pygame.mixer.get_init():
        raise pygame.error("pygame.mixer is open; load sounds first, or call pygame.mixer.quit()")
    driver = os.environ.get(_DRIVER)
    os.environ[_DRIVER] = "dummy"
    try:
        open_mixer(buffer=256)
        yield
    finally:
        pygame.mixer.quit()
        del os.environ[_DRIVER]
        if driver is not None:
            os.environ[_DRIVER] = driver
