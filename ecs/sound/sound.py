"""The samples that everything heard is made of."""

from collections.abc import Callable
from os import PathLike
from typing import IO, Self

import numpy as np
from numpy.typing import ArrayLike

from ecs.arrays import Array
from ecs.world import presentation

RATE = 44_100
"""Samples in a second."""


@presentation
class Sound:
    """Floats from -1 to 1, `RATE` a second, of shape (n,) or (n, 2).

    Given a function in their place, it calls that when the samples are first needed.
    """

    def __init__(self, name: str, samples: ArrayLike | Callable[[], ArrayLike]) -> None:
        self.name = name
        self._source = samples if callable(samples) else self._checked(samples)

    @property
    def samples(self) -> Array:
        """Read-only float32, with a column for each channel."""
        source = self._source
        if callable(source):
            self._source = source = self._checked(source())
        return source

    @property
    def seconds(self) -> float:
        """How long it lasts at a pitch of 1."""
        return len(self.samples) / RATE

    @classmethod
    def load(cls, name: str, file: str | PathLike[str] | IO[bytes]) -> Self:
        """Read a WAV or Ogg file from a path or a binary file. It needs no audio device."""
        from ecs.sound.decoding import decode  # only now, so that importing ecs loads no pygame

        return cls(name, decode(name, file))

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
