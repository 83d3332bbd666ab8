"""Angles from slopes: a table has every sixteenth of a slope, and a series covers the gap."""

from decimal import Decimal, localcontext
from math import copysign, nan, sqrt

import numpy as np

from ecs._util.arrays import Floats
from ecs.math.dispatch import FEW, Real, binary_with_twin, helper, unary, unary_with_twin
from ecs.math.double_double import PRECISE, head_and_tail, two_product, two_sum
from ecs.math.trigonometry import HALF_PI

_STEPS = 16
_PER_OCTANT = _STEPS + 1
# Below this slope, the series alone is more accurate.
_LEAST_STEP = 2 / _STEPS


def _tabulate() -> list[tuple[float, float]]:
    """The angle of each step's slope, in the octants: shallow, steep, and both again leftward."""
    with localcontext(PRECISE):
        angles = [Decimal(0)]
        for step in range(_STEPS):
            gap = Decimal(_STEPS) / (_STEPS * _STEPS + step * (step + 1))
            angles.append(
                angles[-1] + sum(gap * (-gap * gap) ** n / (2 * n + 1) for n in range(15))
            )
        octants = (0, 1), (HALF_PI, -1), (2 * HALF_PI, -1), (HALF_PI, 1)
        return [head_and_tail(start + way * angle) for start, way in octants for angle in angles]


_HEADS, _TAILS = zip(*_tabulate(), strict=True)
_HEAD_ARRAY, _TAIL_ARRAY = np.array(_HEADS), np.array(_TAILS)


@helper
def _angle_beyond(slope: Real, step: Real) -> Real:
    """`atan(slope) - atan(step)`, where the slope is less than an eighth more."""
    gap = (slope - step) / (1.0 + slope * step)
    z = gap * gap
    p = -1 / 11 + z * (1 / 13 + z * (-1 / 15 + z * (1 / 17)))
    p = -1 / 3 + z * (1 / 5 + z * (-1 / 7 + z * (1 / 9 + z * p)))
    return gap + gap * z * p


@helper
def _angle(y: float, x: float, nudge: float) -> float:
    """`atan2(y, x)`, whose size grows by `nudge` before it is rounded."""
    rise, run = abs(y), abs(x)
    steep = rise > run
    if steep:
        slope = run / rise
    elif rise < run:
        slope = rise / run
    elif rise == run:  # which may be zero or infinite
        slope = 1.0 if rise else 0.0
    else:
        return nan
    step = int(slope * _STEPS) if slope >= _LEAST_STEP else 0
    beyond = _angle_beyond(slope, step / _STEPS)
    left = copysign(1.0, x) < 0.0
    row = step + _PER_OCTANT * (steep + 2 * left)
    return copysign(
        _HEADS[row] + ((_TAILS[row] + nudge) + (beyond if steep == left else -beyond)), y
    )


def _angle_twin(y: Floats, x: Floats, nudge: Floats | float = 0.0) -> Floats:
    rise, run = abs(y), abs(x)
    steep, left = rise > run, np.signbit(x)
    slope = np.minimum(rise, run) / np.maximum(np.maximum(rise, run), 5e-324)
    step = np.floor(slope * _STEPS) * (slope >= _LEAST_STEP)
    beyond = _angle_beyond(slope, step / _STEPS)
    row = (step + (_PER_OCTANT * 1.0 * steep + _PER_OCTANT * 2.0 * left)).astype(np.int64)
    tail = _TAIL_ARRAY.take(row, mode="clip") + nudge + np.where(steep == left, beyond, -beyond)
    angle: Floats = np.copysign(_HEAD_ARRAY.take(row, mode="clip") + tail, y)
    return angle


@binary_with_twin(_angle_twin, kernel="atan2", few=2 * FEW)
def atan2(y: float, x: float) -> float:
    """The angle of the vector `x, y`, from -pi to pi."""
    return _angle(y, x, 0.0)


@unary(lambda x: atan2(x, 1.0))
def atan(x: float) -> float:
    """The angle whose tangent is `x`, from -pi/2 to pi/2."""
    return _angle(x, 1.0, 0.0)


@helper
def _one_less_square(x: Real) -> tuple[Real, Real]:
    square, lost = two_product(x, x)
    rough = 1.0 - square
    return two_sum(rough, ((1.0 - rough) - square) - lost)


@helper
def _root_tail(root: Real, head: Real, tail: Real) -> Real:
    square, lost = two_product(root, root)
    return (((head - square) - lost) + tail) / (2.0 * root)


@helper
def _other_side(x: float) -> tuple[float, float]:
    """`sqrt(1 - x * x)`, and its tail."""
    if not -1.0 < x < 1.0:
        return 0.0 if abs(x) == 1.0 else nan, 0.0
    head, tail = _one_less_square(x)
    return sqrt(head), _root_tail(sqrt(head), head, tail)


def _other_sides(x: Floats) -> tuple[Floats, Floats]:
    head, tail = _one_less_square(x)
    return np.sqrt(head), _root_tail(np.sqrt(head), head, tail)


def _asin_twin(x: Floats) -> Floats:
    side, tail = _other_sides(x)
    return _angle_twin(x, side, -abs(x) * tail)


def _acos_twin(x: Floats) -> Floats:
    side, tail = _other_sides(x)
    return _angle_twin(side, x, x * tail)


@unary_with_twin(_asin_twin)
def asin(x: float) -> float:
    """The angle whose sine is `x`, from -pi/2 to pi/2."""
    side, tail = _other_side(x)
    return _angle(x, side, -abs(x) * tail)


@unary_with_twin(_acos_twin)
def acos(x: float) -> float:
    """The angle whose cosine is `x`, from 0 to pi."""
    side, tail = _other_side(x)
    return _angle(side, x, x * tail)
