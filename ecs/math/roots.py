"""Square roots, which IEEE 754 rounds exactly, and lengths."""

import math
from collections.abc import Iterable
from functools import reduce
from math import inf, nan

import numpy as np

from ecs._util.arrays import Floats, least, most
from ecs.math.dispatch import binary_with_twin, unary

# Between these, a sum of squares has neither overflowed nor lost bits to underflow.
_LEAST, _MOST = 1e-290, 1e290
_SHRINK, _GROW = math.ldexp(1.0, -600), math.ldexp(1.0, 600)


def _sqrt_arrays(x: Floats) -> Floats:
    if np.count_nonzero(real := x >= 0.0) == x.size:
        return np.sqrt(x)
    return np.sqrt(x, out=np.full(x.shape, nan), where=real)


@unary(_sqrt_arrays)
def sqrt(x: float) -> float:
    """The square root of `x`."""
    return math.sqrt(x) if x >= 0.0 else nan


def _hypot_twin(x: Floats, y: Floats) -> Floats:
    square = x * x
    square += y * y
    if not (least(square) > _LEAST and most(square) < _MOST):
        odd = ((square <= _LEAST) | (square >= _MOST)).nonzero()[0]
        square[odd[np.logical_or(x[odd], y[odd])]] = nan
    return np.sqrt(square, out=square)


@binary_with_twin(_hypot_twin, kernel="hypot")
def hypot(x: float, y: float) -> float:
    """The length of the vector `x, y`."""
    square = x * x + y * y
    if _LEAST < square < _MOST:
        return math.sqrt(square)
    if square != square:
        return inf if abs(x) == inf or abs(y) == inf else nan
    scale = _SHRINK if square > 1.0 else _GROW
    x, y = x * scale, y * scale
    return math.sqrt(x * x + y * y) / scale


def dist(p: Iterable[float], q: Iterable[float]) -> float:
    """The distance between two points, each given as its coordinates. Not for kernels."""
    gaps = (float(a) - float(b) for a, b in zip(p, q, strict=True))
    return reduce(lambda length, gap: hypot(length, gap), gaps, 0.0)
