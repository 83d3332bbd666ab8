"""Sound files into samples, by way of SDL."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO

import pygame

from ecs.arrays import Array
from ecs.sound.headers import is_empty_wav
from ecs.sound.sound import RATE

_DRIVER = "SDL_AUDIODRIVER"
_FLOATS = 32


def decode(name: str, file: str | PathLike[str] | IO[bytes]) -> Array:
    data = Path(file).read_bytes() if isinstance(file, str | PathLike) else file.read()
    # SDL frees memory twice, and so ends the process, if a WAV file converts to nothing.
    if not is_empty_wav(data):
        try:
            with _silent_mixer():
                samples = pygame.sndarray.array(pygame.mixer.Sound(file=io.BytesIO(data)))
        except pygame.error as error:
            raise ValueError(f"cannot read sound {name!r}: {error}") from error
        if len(samples):
            return samples
    raise ValueError(f"cannot read sound {name!r}: it has no samples")


def open_mixer(buffer: int) -> None:
    """Open pygame's mixer for stereo floats at `RATE`, which SDL converts to and from."""
    pygame.mixer.init(RATE, _FLOATS, 2, buffer, allowedchanges=0)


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
