"""Sine, cosine and tangent: take off quarter turns, and give what is left to a polynomial."""

from decimal import Decimal
from itertools import chain
from math import inf, nan, pi, tau

import numpy as np

from ecs._util.arrays import Floats
from ecs.kernels.switch import use_kernels
from ecs.math.dispatch import (
    FEW,
    Real,
    array_kernels,
    helper,
    unary,
    unary_with_twin,
)
from ecs.math.double_double import divide, nearest_whole, pieces, two_sum

HALF_PI = Decimal("1.5707963267948966192313216916397514420985846996876")

_QUARTERS_PER_RADIAN = 2 / pi
_QUARTER_1, _QUARTER_2, _QUARTER_3, _QUARTER_4 = pieces(HALF_PI, 25, 53, 81)
# Below this, the count of quarter turns times each of the first three pieces is exact.
_HUGE = float(1 << 25)
_SIN_OF_QUARTERS = np.array([0.0, 1.0, 0.0, -1.0])
_COS_OF_QUARTERS = np.array([1.0, 0.0, -1.0, 0.0])


@helper
def _reduce(x: Real) -> tuple[Real, Real, Real]:
    """`x` as whole quarter turns, plus `r` from -pi/4 to pi/4, less a tiny excess."""
    quarters = nearest_whole(x * _QUARTERS_PER_RADIAN)
    exact, third = x - quarters * _QUARTER_1 - quarters * _QUARTER_2, quarters * _QUARTER_3
    r = exact - third
    return quarters, r, ((r - exact) + third) + quarters * _QUARTER_4


# Both polynomials are Chebyshev fits in r * r, of degree 5, made with mpmath's `chebyfit`.
@helper
def _sin_shortfall(r: Real, excess: Real) -> Real:
    """`r - sin(r - excess)`."""
    z = r * r
    p = 2.755731610068303e-06 + z * (-2.5051131455427943e-08 + z * 1.5918101230273893e-10)
    p = -0.16666666666666666 + z * (0.008333333333330946 + z * (-0.0001984126983675497 + z * p))
    return excess - r * z * p


@helper
def _cos_beyond_square(r: Real, excess: Real) -> Real:
    """`cos(r - excess) - (1 - r * r / 2)`."""
    z = r * r
    p = -2.7557317270560326e-07 + z * (2.0876146024689743e-09 + z * -1.1382614868556182e-11)
    p = 0.041666666666666664 + z * (-0.0013888888888887395 + z * (2.4801587298763433e-05 + z * p))
    return z * z * p + r * excess


@helper
def _sincos_near_zero(r: Real, excess: Real) -> tuple[Real, Real]:
    return r - _sin_shortfall(r, excess), 1.0 - (0.5 * r * r - _cos_beyond_square(r, excess))


@helper
def _wrap(x: float) -> float:
    """Take whole turns off a huge angle. `%` is exact, and `tau` errs by less than `x` may."""
    return x % tau if x > 0.0 else -(-x % tau)


@helper
def _sin_ahead(x: float, ahead: int) -> float:
    """The sine of `x` plus some quarter turns."""
    if not -_HUGE < x < _HUGE:
        if not -inf < x < inf:
            return nan
        x = _wrap(x)
    quarters, r, excess = _reduce(x)
    quadrant = int(quarters) + ahead
    if quadrant & 1:
        value = 1.0 - (0.5 * r * r - _cos_beyond_square(r, excess))
    else:
        value = r - _sin_shortfall(r, excess)
    return -value if quadrant & 2 else value


@helper
def _sincos(x: float) -> tuple[float, float]:
    if not -_HUGE < x < _HUGE:
        if not -inf < x < inf:
            return nan, nan
        x = _wrap(x)
    quarters, r, excess = _reduce(x)
    sin, cos = _sincos_near_zero(r, excess)
    quadrant = int(quarters)
    if quadrant & 1:
        sin, cos = cos, -sin
    return (-sin, -cos) if quadrant & 2 else (sin, cos)


def _sincos_arrays(x: Floats) -> tuple[Floats, Floats]:
    if x.ndim != 1:
        sin, cos = _sincos_arrays(x.ravel())
        return sin.reshape(x.shape), cos.reshape(x.shape)
    if use_kernels():
        sin, cos = np.empty(len(x)), np.empty(len(x))
        array_kernels().sincos(x, sin, cos)
        return sin, cos
    if len(x) <= 2 * FEW:
        both = np.fromiter(chain.from_iterable(map(_sincos, x.tolist())), np.float64)
        return both[::2].copy(), both[1::2].copy()
    if np.count_nonzero(usual := abs(x) < _HUGE) < len(x):
        sin, cos = _sincos_arrays(np.where(usual, x, 0.0))
        sin[~usual], cos[~usual] = np.array(list(map(_sincos, x[~usual].tolist()))).T
        return sin, cos
    quarters, r, excess = _reduce(x)
    sin, cos = _sincos_near_zero(r, excess)
    quadrant = quarters.astype(np.int64) & 3
    across, along = _SIN_OF_QUARTERS.take(quadrant), _COS_OF_QUARTERS.take(quadrant)
    # Adding a zero would lose the sign of sin(-0.0).
    return np.where(across, cos * across, sin * along), cos * along - sin * across


@unary(_sincos_arrays)
def sincos(x: float) -> tuple[float, float]:
    """`sin(x), cos(x)`, for little more than the cost of one."""
    return _sincos(x)


@unary(lambda x: _sincos_arrays(x)[0])
def sin(x: float) -> float:
    """The sine of `x` radians."""
    return _sin_ahead(x, 0)


@unary(lambda x: _sincos_arrays(x)[1])
def cos(x: float) -> float:
    """The cosine of `x` radians."""
    return _sin_ahead(x, 1)


@helper
def _sincos_with_tails(r: Real, excess: Real) -> tuple[Real, Real, Real, Real]:
    half_square = 0.5 * r * r
    rough = 1.0 - half_square
    sin, sin_tail = two_sum(r, -_sin_shortfall(r, excess))
    cos, cos_tail = two_sum(rough, ((1.0 - rough) - half_square) + _cos_beyond_square(r, excess))
    return sin, sin_tail, cos, cos_tail


def _tan_twin(x: Floats) -> Floats:
    quarters, r, excess = _reduce(np.where((abs(x) < _HUGE) & (x != 0.0), x, nan))
    sin, sin_tail, cos, cos_tail = _sincos_with_tails(r, excess)
    even, odd = divide(sin, sin_tail, cos, cos_tail), divide(cos, cos_tail, -sin, -sin_tail)
    return np.where(quarters % 2.0, odd[0] + odd[1], even[0] + even[1])


@unary_with_twin(_tan_twin)
def tan(x: float) -> float:
    """The tangent of `x` radians."""
    if not -_HUGE < x < _HUGE:
        if not -inf < x < inf:
            return nan
        x = _wrap(x)
    if x == 0.0:
        return x
    quarters, r, excess = _reduce(x)
    sin, sin_tail, cos, cos_tail = _sincos_with_tails(r, excess)
    if int(quarters) & 1:
        head, tail = divide(cos, cos_tail, -sin, -sin_tail)
    else:
        head, tail = divide(sin, sin_tail, cos, cos_tail)
    return head + tail


@unary(lambda x: x * (pi / 180.0))
def radians(x: float) -> float:
    """`x` degrees, in radians."""
    return x * (pi / 180.0)


@unary_with_twin(lambda x: x * (180.0 / pi))
def degrees(x: float) -> float:
    """`x` radians, in degrees."""
    return x * (180.0 / pi)
