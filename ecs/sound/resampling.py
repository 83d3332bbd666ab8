"""Changing the sample rate with a windowed sinc, a block at a time."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ecs._util.arrays import Array

# The filter is flat to 0.41 of the lower rate, and about 85 dB down from half of it.
_REACH, _CUTOFF, _KAISER_BETA = 32, 0.457, 8.6
_PHASES = 2048  # the places between two samples that have a kernel
_BLOCK = 1024


def resampled(blocks: Iterator[Array], had: int, wanted: int, ratio: float) -> Iterator[Array]:
    """Make `wanted` samples of the `had` in `blocks`, whose rate is `ratio` times the new one.

    The ratio only shapes the filter. The counts set the pace, so a loop stays a whole loop.
    """
    kernels = _kernels(max(ratio, 1.0))
    taps = kernels.shape[1]
    blocks = _extended(blocks, taps // 2)
    held, start = next(blocks), 0
    for first in range(0, wanted, _BLOCK):
        whole, part = np.divmod(np.arange(first, min(first + _BLOCK, wanted)) * had, wanted)
        while start + len(held) < whole[-1] + taps:
            held = np.concatenate([held, next(blocks)])
        held, start = held[whole[0] - start :], whole[0]
        windows = sliding_window_view(held.T.copy(), taps, axis=1)[:, whole - start]
        yield np.vecdot(windows, kernels[np.rint(part * (_PHASES / wanted)).astype(np.intp)]).T


@lru_cache(maxsize=8)
def _kernels(ratio: float) -> Array:
    """A row for each phase. It weighs the samples from `reach` before to `reach` after."""
    reach = math.ceil(_REACH * ratio)
    away = np.arange(-reach, reach + 1) - np.linspace(0, 1, _PHASES + 1)[:, None]
    window = np.kaiser(_PHASES + 1, _KAISER_BETA)
    weights = np.interp(away, np.linspace(-reach, reach, len(window)), window, left=0)
    weights *= np.sinc(2 * _CUTOFF / ratio * away)
    kernels: Array = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
    return kernels


def _extended(blocks: Iterator[Array], reach: int) -> Iterator[Array]:
    """Carry on past both ends at the same level and slope. Silence there would click in a loop."""
    held, before = next(blocks), reach
    for block in blocks:
        if len(held) > reach:
            yield np.pad(held, ((before, 0), (0, 0)), "reflect", reflect_type="odd")[: -reach - 1]
            held, before = held[-reach - 1 :], 0
        held = np.concatenate([held, block])
    yield np.pad(held, ((before, reach), (0, 0)), "reflect", reflect_type="odd")
