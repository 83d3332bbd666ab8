"""`Sound`: samples from an array, a function or a file."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike

from ecs._util.arrays import Array
from ecs._util.presentation import presentation
from ecs._util.sharing import shared
from ecs._util.stored_names import stored_as
from ecs.sound.spool import Spool, chunks_of

if TYPE_CHECKING:
    from ecs.sound.decoding import Stream

RATE = 44_100
"""Samples in a second."""
STREAM_OVER = 10  # seconds, which take 3.5 MB decoded


@shared
@stored_as("ecs.sound.sound.Sound")
@presentation
class Sound:
    """Floats from -1 to 1, `RATE` a second, of shape (n,) or (n, 2).

    Given a function in their place, it calls that when the samples are first needed.

    Example:
        ```python
        import numpy as np
        from ecs.sound import RATE, Sound

        t = np.arange(RATE // 10) / RATE
        beep = Sound("beep", 0.5 * np.sin(2 * np.pi * 440 * t))
        assert beep.seconds == 0.1
        ```
    """

    stream: "Stream | None" = None

    def __init__(self, name: str, samples: ArrayLike | Callable[[], ArrayLike]) -> None:
        self.name = name
        """Its name in catalogs and saves."""
        self._source = samples if callable(samples) else self._checked(samples)

    @property
    def samples(self) -> Array:
        """Read-only float32, with a column for each channel. A stream is decoded whole for this."""
        source = self._source
        if callable(source):
            self._source = source = self._checked(source())
        return source

    @property
    def seconds(self) -> float:
        """How long it lasts at a pitch of 1."""
        return len(self.stream or self.samples) / RATE

    @classmethod
    def load(cls, name: str, file: str | PathLike[str] | IO[bytes]) -> Self:
        """Read a WAV, Ogg, FLAC or MP3 file from a path or a binary file, with no audio device.

        One of over ten seconds is streamed: it is decoded as it plays.
        """
        from ecs.sound.decoding import Stream  # only now, so that importing ecs loads no decoder

        if isinstance(file, str | PathLike):
            with Path(file).open("rb") as opened:
                return cls.load(name, opened)
        try:
            stream = Stream.of(Spool(chunks_of(file)))
        except ValueError as error:
            raise ValueError(f"cannot read sound {name!r}: {error}") from error
        sound = cls.streamed(name, stream)
        return sound if sound.seconds > STREAM_OVER else cls(name, sound.samples)

    @classmethod
    def streamed(cls, name: str, stream: "Stream") -> Self:
        sound = cls(name, lambda: np.concatenate(list(iter(stream))))
        sound.stream = stream
        return sound

    def __repr__(self) -> str:
        return f"Sound({self.name!r})"

    def _checked(self, given: ArrayLike) -> Array:
        given = np.asarray(given)
        shaped = given.ndim and given.size and given.shape[1:] in ((), (1,), (2,))
        if given.dtype.kind != "f" or not shaped:
            raise ValueError(
                f"sound {self.name!r} needs floats of shape (n,) or (n, 2), "
                f"not {given.dtype} of shape {given.shape}"
            )
        if not np.isfinite(given).all():
            raise ValueError(f"sound {self.name!r} has samples that are not finite")
        samples: Array = given.clip(-1, 1).astype(np.float32, order="C").reshape(len(given), -1)
        samples.flags.writeable = False
        return samples
