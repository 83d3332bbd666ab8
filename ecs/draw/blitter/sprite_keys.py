"""A sprite's cache key: its size, angle, tint and opacity, quantised and packed in an integer.

From the low bits up, a key holds the paint, which is tint (24) and opacity (6); then four flags;
and then the shape: angle (10), stretch (5) and longest side. A key that is fitted to the pixel grid
has quarter turns (2), width (13) and height instead. The functions for one sprite are also compiled
into `kernels`, so they keep to the Python that numba knows.
"""

import math
from typing import Any

import numpy as np

from ecs._util.arrays import Array, Indices
from ecs._util.colors import WHITE
from ecs.draw.items import Sprites
from ecs.draw.measures import SHARP

_OPACITY_SHIFT, _FLAGS_SHIFT, _ANGLE_SHIFT, _STRETCH_SHIFT, _SIDE_SHIFT = 24, 30, 34, 44, 49
_WIDTH_SHIFT, _HEIGHT_SHIFT = 36, 49
_OPACITY_STEPS = 32
# Larger sprites get finer angles, so that no edge is more than about a pixel out.
_FEWEST_ANGLES, _MOST_ANGLES = 16, 1024
# Steps in a doubling. A stretch is from a half to double, so there are 17 in all.
_STRETCH_STEPS = 8
# Comparing with these, unlike taking a logarithm, rounds alike in Python, numpy and numba.
_STRETCH_BORDERS = tuple(2 ** ((n + 0.5) / _STRETCH_STEPS - 1) for n in range(2 * _STRETCH_STEPS))

PAINT_BITS = (1 << _FLAGS_SHIFT) - 1
FLIP_X_BIT, FLIP_Y_BIT, SHARP_BIT, _FITTED_BIT = (1 << _FLAGS_SHIFT + n for n in range(4))
_ANGLE_BITS, _QUARTER_BITS = (_MOST_ANGLES - 1) << _ANGLE_SHIFT, 3 << _ANGLE_SHIFT
LONGEST_KEYED = (1 << _HEIGHT_SHIFT - _WIDTH_SHIFT) - 1  # pixels
UNPAINTED = _OPACITY_STEPS << _OPACITY_SHIFT | WHITE


def shape_key(side: float, angle: float, stretch: float) -> int:
    """The shape bits of a sprite that is `side` pixels long."""
    pixels, angles = max(round(side), 1), _FEWEST_ANGLES
    while angles < min(2 * pixels, _MOST_ANGLES):
        angles *= 2
    turns = angle / math.tau
    turn = round((turns - np.floor(turns)) * angles) * (_MOST_ANGLES // angles) % _MOST_ANGLES
    step = _STRETCH_STEPS
    while step < 2 * _STRETCH_STEPS and stretch >= _STRETCH_BORDERS[step]:
        step += 1
    while step > 0 and stretch < _STRETCH_BORDERS[step - 1]:
        step -= 1
    key: int = pixels << _SIDE_SHIFT | step << _STRETCH_SHIFT | turn << _ANGLE_SHIFT
    return key


def fitted_key(quarters: Any, width: Any, height: Any) -> Any:
    """The shape bits of an upright sprite of this size in pixels, or of arrays of them."""
    key = np.int64(quarters) << _ANGLE_SHIFT | _FITTED_BIT
    return key | np.int64(width) << _WIDTH_SHIFT | np.int64(height) << _HEIGHT_SHIFT


def flags_key(flip_x: Any, flip_y: Any, style: Any) -> Any:
    """The flag bits of a sprite, or of arrays of them."""
    return flip_x * FLIP_X_BIT | flip_y * FLIP_Y_BIT | (style & SHARP != 0) * SHARP_BIT


def paint_key(tint: int, opacity: float) -> int:
    """The paint bits of a sprite."""
    return round(opacity * _OPACITY_STEPS) << _OPACITY_SHIFT | tint


def keys_of(sprites: Sprites, side: Array) -> Indices:
    """`shape_key` and `paint_key` together, for a whole batch."""
    pixels = np.maximum(np.rint(side), 1)
    keys: Indices = pixels.astype(np.int64) << _SIDE_SHIFT
    if sprites.angle.any():
        angles = np.clip(np.exp2(np.ceil(np.log2(2 * pixels))), _FEWEST_ANGLES, _MOST_ANGLES)
        turns = sprites.angle / math.tau
        turn = np.rint((turns - np.floor(turns)) * angles) * (_MOST_ANGLES / angles)
        keys |= turn.astype(np.int64) << _ANGLE_SHIFT & _ANGLE_BITS
    if (sprites.stretch != 1).any():
        keys |= np.searchsorted(_STRETCH_BORDERS, sprites.stretch, "right") << _STRETCH_SHIFT
    else:
        keys |= _STRETCH_STEPS << _STRETCH_SHIFT
    keys |= np.rint(sprites.opacity * _OPACITY_STEPS).astype(np.int64) << _OPACITY_SHIFT
    keys |= sprites.tint
    return keys


def paint_factors(key: int) -> tuple[int, int, int, int]:
    """What a key multiplies red, green, blue and alpha by, out of 255."""
    opacity = ((key & PAINT_BITS) >> _OPACITY_SHIFT) / _OPACITY_STEPS
    return (
        round((key >> 16 & 0xFF) * opacity),
        round((key >> 8 & 0xFF) * opacity),
        round((key & 0xFF) * opacity),
        round(0xFF * opacity),
    )


def unturned(key: int) -> tuple[int, float]:
    """The key without its turn, and that turn in degrees."""
    bits, steps = (_QUARTER_BITS, 4) if key & _FITTED_BIT else (_ANGLE_BITS, _MOST_ANGLES)
    return key & ~bits, ((key & bits) >> _ANGLE_SHIFT) * 360 / steps


def upright_size(key: int, width: int, height: int) -> tuple[int, int]:
    """The size that a key gives an image of this size, before turning it."""
    if key & _FITTED_BIT:
        return key >> _WIDTH_SHIFT & LONGEST_KEYED, key >> _HEIGHT_SHIFT
    factor = (key >> _SIDE_SHIFT) / max(width, height)
    stretch = 2 ** ((key % (1 << _SIDE_SHIFT) >> _STRETCH_SHIFT) / _STRETCH_STEPS - 1)
    return max(1, round(width * stretch * factor)), max(1, round(height / stretch * factor))
