"""Each group's bus, with its volume and low-pass filter, and the master limiter."""

import numpy as np

from ecs._util.arrays import Array
from ecs.sound.audio import Group
from ecs.sound.block import approach, ramp, silence
from ecs.sound.sound import RATE

CEILING = 0.9
_VOLUME_SECONDS = 0.05
_MUFFLE_SECONDS = 0.25
_MUFFLED_HERTZ = 600
_TAPS = np.arange(128)
_LOOK_AHEAD = 128
_RELEASE = _LOOK_AHEAD / RATE / 0.2


class Bus:
    """Glides to the volume and muffling that its `group` asks for."""

    def __init__(self, group: Group) -> None:
        self.group = self._now = group
        self._past = silence(len(_TAPS) - 1)

    def apply(self, block: Array) -> Array:
        was = self._now
        now = self._now = Group(
            approach(was.volume, self.group.volume, _VOLUME_SECONDS),
            approach(was.muffle, self.group.muffle, _MUFFLE_SECONDS),
        )
        joined = np.concatenate([self._past, block])
        self._past = joined[len(block) :]
        block = _muffled(joined, was.muffle)
        if now.muffle != was.muffle:
            block = block + (_muffled(joined, now.muffle) - block) * ramp(0, 1)
        return block * ramp(was.volume, now.volume)


def _muffled(joined: Array, muffle: float) -> Array:
    """Two poles of low-pass, whose cutoff falls as `muffle` rises."""
    if not muffle:
        return joined[len(_TAPS) - 1 :]
    kernel = (_TAPS + 1) * np.exp(-_TAPS * 2 * np.pi * _MUFFLED_HERTZ / RATE / max(muffle, 1e-3))
    kernel = kernel / kernel.sum()
    return np.stack([np.convolve(side, kernel, "valid") for side in joined.T], 1, dtype=np.float32)


class Limiter:
    """A look-ahead limiter: it delays the signal, so the gain falls before a peak arrives."""

    def __init__(self) -> None:
        self._held = silence(_LOOK_AHEAD)
        self._gain = 1.0

    def apply(self, block: Array) -> Array:
        joined = np.concatenate([self._held, block])
        self._held = joined[len(block) :]
        peaks = np.abs(joined).reshape(-1, 2 * _LOOK_AHEAD).max(axis=1)
        allowed = CEILING / np.maximum(np.maximum(peaks[:-1], peaks[1:]), CEILING)
        gains = [self._gain]
        for most in allowed.tolist():
            gains.append(min(most, gains[-1] + (1 - gains[-1]) * _RELEASE))
        self._gain = gains[-1]
        curve = np.interp(np.arange(len(block)) / _LOOK_AHEAD, np.arange(len(gains)), gains)
        limited: Array = joined[: len(block)] * curve.astype(np.float32)[:, None]
        return limited
