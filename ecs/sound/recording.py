"""Records a game's sound to an array or a WAV file, with no audio device."""

import wave
from os import PathLike, fspath
from typing import Protocol

import numpy as np

from ecs._util.arrays import Array
from ecs._util.checks import non_negative
from ecs.sound.audio import Playlist
from ecs.sound.mixer import Mixer
from ecs.sound.sound import RATE


class Recordable(Protocol):
    """What recording needs of an `App`."""

    playlist: Playlist

    @property
    def step(self) -> float: ...

    def frame(self, raw_dt: float) -> None: ...


def record(app: Recordable, seconds: float, mixer: Mixer | None = None) -> Array:
    """Run frames for `seconds` and return their sound. Pass one `mixer` to carry on from a take."""
    mixer = mixer or Mixer()
    parts = [mixer.mix(0)]
    for frame in range(round(non_negative("seconds", seconds) / app.step)):
        app.frame(app.step)
        mixer.take(app.playlist)
        start, end = (round(each * app.step * RATE) for each in (frame, frame + 1))
        parts.append(mixer.mix(end - start))
    return np.concatenate(parts)


def save_wav(samples: Array, path: str | PathLike[str]) -> None:
    """Write floats of shape (n,) or (n, 2) as a 16-bit WAV file."""
    samples = np.asarray(samples)
    if samples.dtype.kind != "f" or not np.isfinite(samples).all():
        raise ValueError("samples must be finite floats, from -1 to 1")
    with wave.open(fspath(path), "wb") as file:
        file.setnchannels(samples.shape[1] if samples.ndim > 1 else 1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(np.rint(samples.clip(-1, 1) * 32767).astype(np.int16).tobytes())
