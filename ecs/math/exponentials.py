"""Powers: a whole power of two, a table for every 32nd of one, and a series for the rest."""

from math import copysign, inf, ldexp, nan

import numpy as np

from ecs._util.arrays import Floats
from ecs.math.dispatch import Real, binary_with_twin, helper, unary, unary_with_twin
from ecs.math.double_double import PRECISE, head_and_tail, nearest_whole, pieces, two_product
from ecs.math.logarithms import LN_2, log_with_tail, logs_with_tails

_STEP_BITS = 5
_STEPS = 1 << _STEP_BITS
_STEP = PRECISE.divide(LN_2, _STEPS)
_STEP_HEAD, _STEP_TAIL = pieces(_STEP, 40)
_STEPS_PER_UNIT = 1 / float(_STEP)
_HEADS, _TAILS = zip(
    *(head_and_tail(PRECISE.exp(PRECISE.multiply(_STEP, n))) for n in range(_STEPS)), strict=True
)
_HEAD_ARRAY, _TAIL_ARRAY = np.array(_HEADS), np.array(_TAILS)
# Beyond this, either way, the result is infinite or zero.
_LIMIT = 750.0


@helper
def _reduce(x: Real, tail: Real | float) -> tuple[Real, Real]:
    """`x + tail` as whole steps, and `exp` of what is left, less 1."""
    steps = nearest_whole(x * _STEPS_PER_UNIT)
    r = (x - steps * _STEP_HEAD) - (steps * _STEP_TAIL - tail)
    return steps, r + r * r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720)))))


@helper
def _exp(x: float, tail: float) -> float:
    if not -_LIMIT < x < _LIMIT:
        return inf if x > 0.0 else 0.0 if x < 0.0 else nan
    steps, growth = _reduce(x, tail)
    twos, row = int(steps) >> _STEP_BITS, int(steps) & (_STEPS - 1)
    mantissa = _HEADS[row] + (_TAILS[row] + _HEADS[row] * growth)
    # In two halves, so that `ldexp` is exact and the processor rounds what overflows or underflows.
    return ldexp(mantissa, twos >> 1) * ldexp(1.0, twos - (twos >> 1))


def _exp_twin(x: Floats, tail: Floats | float = 0.0) -> Floats:
    steps, growth = _reduce(np.where(abs(x) < _LIMIT, x, nan), tail)
    whole = steps.astype(np.int32)
    twos, row = whole >> _STEP_BITS, whole & (_STEPS - 1)
    head, half = _HEAD_ARRAY.take(row), twos >> 1
    mantissa = head + (_TAIL_ARRAY.take(row) + head * growth)
    power: Floats = np.ldexp(mantissa, half) * np.ldexp(1.0, twos - half)
    return power


@unary_with_twin(_exp_twin, kernel="exp")
def exp(x: float) -> float:
    """e to the power `x`."""
    return _exp(x, 0.0)


@helper
def _times(y: Real, logarithm: tuple[Real, Real]) -> tuple[Real, Real]:
    product, lost = two_product(y, logarithm[0])
    return product, lost + y * logarithm[1]


def _pow_twin(x: Floats, y: Floats) -> Floats:
    power = _exp_twin(*_times(y, logs_with_tails(abs(x))))
    if np.count_nonzero(x <= 0.0):
        power = np.where((x == 0.0) & (y > 0.0), 0.0, power)
        power = np.where(abs(y) % 2.0 == 1.0, np.copysign(power, x), power)
        power[(x < 0.0) & (abs(y) % 1.0 != 0.0)] = nan
    return power


@binary_with_twin(_pow_twin, kernel="power")
def pow(x: float, y: float) -> float:
    """`x` to the power `y`, in place of `x ** y`."""
    if y == 0.0 or x == 1.0:
        return 1.0
    if x != x or y != y:
        return nan
    size, finite = abs(x), abs(y) < inf
    if -inf < x < 0.0 and finite and abs(y) % 1.0 != 0.0:
        return nan
    if size == 1.0:
        power = 1.0
    elif 0.0 < size < inf and finite:
        exponent, tail = _times(y, log_with_tail(size))
        power = _exp(exponent, tail)
    else:
        power = inf if (size > 1.0) == (y > 0.0) else 0.0
    return copysign(power, x) if finite and abs(y) % 2.0 == 1.0 else power


@unary(lambda x: pow(2.0, x))
def exp2(x: float) -> float:
    """2 to the power `x`."""
    return pow(2.0, x)
