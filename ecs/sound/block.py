"""The mixer's block size, and volume ramps across a block."""

import numpy as np

from ecs._util.arrays import Array
from ecs.sound.sound import RATE

BLOCK = 1024
STEPS = np.arange(BLOCK)
_RAMP = ((STEPS + 1) / BLOCK).astype(np.float32)[:, None]


def silence(length: int = BLOCK) -> Array:
    return np.zeros((length, 2), np.float32)


def ramp(start: float, end: float) -> Array | float:
    """A level for each sample of a block, since a sudden jump would click."""
    return start if start == end else start + (end - start) * _RAMP


def approach(level: float, goal: float, seconds: float) -> float:
    """Move `level` one block toward `goal`, at a rate that goes from 0 to 1 in `seconds`."""
    most = BLOCK / RATE / seconds if seconds else np.inf
    return goal if abs(goal - level) <= most else level + (most if goal > level else -most)
