"""A float's sign, and whether it is finite."""

import math
from collections.abc import Callable

import numpy as np

from ecs._util.arrays import Floats, Mask
from ecs.math.dispatch import binary, unary

_isfinite: Callable[[Floats], Mask] = np.isfinite
_isinf: Callable[[Floats], Mask] = np.isinf
_isnan: Callable[[Floats], Mask] = np.isnan


def _copysign_arrays(x: Floats, y: Floats) -> Floats:
    signed: Floats = np.copysign(x, np.where(y == y, y, 1.0))
    return signed


@binary(_copysign_arrays)
def copysign(x: float, y: float) -> float:
    """`x` with the sign of `y`. NaN counts as positive, since processors disagree on its sign."""
    return math.copysign(x, y if y == y else 1.0)


@unary(lambda x: abs(x))
def fabs(x: float) -> float:
    """`x` without its sign."""
    return abs(x)


@unary(_isfinite)
def isfinite(x: float) -> bool:
    """Whether `x` is neither infinite nor NaN."""
    return math.isfinite(x)


@unary(_isinf)
def isinf(x: float) -> bool:
    """Whether `x` is infinite."""
    return math.isinf(x)


@unary(_isnan)
def isnan(x: float) -> bool:
    """Whether `x` is NaN."""
    return math.isnan(x)
