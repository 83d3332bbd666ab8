"""Rounding to integers, remainders and clamping."""

import math
from math import copysign, inf, nan

import numpy as np

from ecs._util.arrays import Floats, Indices
from ecs.math.dispatch import binary_with_twin, helper, unary

_INT64_LIMIT = float(1 << 63)


@helper
def _fitting(x: float) -> float:
    """Processors disagree on the integer that stands for a float that does not fit."""
    if -_INT64_LIMIT <= x < _INT64_LIMIT:
        return x
    if x != x:
        raise ValueError("cannot round NaN to an integer")
    raise OverflowError("cannot round to an integer: the number does not fit in 64 bits")


def _integers(whole: Floats) -> Indices:
    if whole.size:
        _fitting(whole.item(whole.argmin()))
        _fitting(whole.item(whole.argmax()))
    return whole.astype(np.int64)


@unary(lambda x: _integers(np.floor(x)))
def floor(x: float) -> int:
    """`x` rounded down. NaN, or a result that does not fit in 64 bits, is an error."""
    return math.floor(_fitting(x))


@unary(lambda x: _integers(np.ceil(x)))
def ceil(x: float) -> int:
    """`x` rounded up, with the same errors as `floor`."""
    return math.ceil(_fitting(x))


@unary(lambda x: _integers(np.trunc(x)))
def trunc(x: float) -> int:
    """`x` rounded toward zero, with the same errors as `floor`."""
    return int(_fitting(x))


@binary_with_twin(np.fmod)
def fmod(x: float, y: float) -> float:
    """What is left of `x` when whole multiples of `y` are taken off. It has the sign of `x`."""
    if not (abs(x) < inf and abs(y) > 0.0):
        return nan
    return copysign(abs(x) % abs(y), x)


def _remainder_twin(x: Floats, y: Floats) -> Floats:
    size = abs(y)
    left, odd = np.fmod(abs(x), size), np.fmod(abs(x), 2.0 * size) >= size
    over = (left > size - left) | ((left == size - left) & odd)
    nearest: Floats = np.where(over, left - size, left) * np.copysign(1.0, x)
    return nearest


@binary_with_twin(_remainder_twin)
def remainder(x: float, y: float) -> float:
    """`x` less the nearest multiple of `y`. `remainder(angle, tau)` is from -pi to pi."""
    size = abs(y)
    left = fmod(abs(x), size)
    if left != left:
        return nan
    over = left > size - left or (left == size - left and abs(x) % (2.0 * size) >= size)
    return (left - size if over else left) * copysign(1.0, x)


def _saturate_array(x: Floats) -> Floats:
    return np.where(x < 0, 0.0, np.where(x > 1, 1.0, x))


@unary(_saturate_array)
def saturate(x: float) -> float:
    """`x`, clamped to between 0 and 1."""
    return 0.0 if x < 0 else 1.0 if x > 1 else x
