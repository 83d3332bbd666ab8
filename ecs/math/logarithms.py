"""Logarithms: the float's exponent, a table for the top of its mantissa, and a series."""

from collections.abc import Callable
from math import frexp, inf, nan

import numpy as np

from ecs._util.arrays import Floats
from ecs.math.dispatch import Real, helper, unary_with_twin
from ecs.math.double_double import (
    PRECISE,
    divide,
    head_and_tail,
    nearest_whole,
    pieces,
    two_product,
    two_sum,
)

LN_2 = PRECISE.ln(2)

_LN_2_HEAD, _LN_2_TAIL = pieces(LN_2, 40)
_TO_BASE_2 = head_and_tail(PRECISE.divide(1, LN_2))
_TO_BASE_10 = head_and_tail(PRECISE.divide(1, PRECISE.ln(10)))
# A mantissa is taken from 0.75 to 1.5, so that nothing cancels near 1.
_STEPS, _FIRST, _LAST = 32, 24, 48
_HEADS, _TAILS = zip(
    *(head_and_tail(PRECISE.ln(PRECISE.divide(n, _STEPS))) for n in range(_FIRST, _LAST + 1)),
    strict=True,
)
_HEAD_ARRAY, _TAIL_ARRAY = np.array(_HEADS), np.array(_TAILS)


@helper
def _combine(twos: Real, mantissa: Real, step: Real, head: Real, tail: Real) -> tuple[Real, Real]:
    """`log(2**twos * mantissa)`, given the logarithm of a `step` near the mantissa."""
    total, total_tail = two_sum(mantissa, step)
    s, s_tail = divide(mantissa - step, 0.0 * step, total, total_tail)
    z = s * s
    series = s * z * (2 / 3 + z * (2 / 5 + z * (2 / 7 + z * (2 / 9))))  # 2 * atanh(s), less 2 * s
    coarse, lost = two_sum(twos * _LN_2_HEAD, head)
    fine, also_lost = two_sum(coarse, 2.0 * s)
    return two_sum(fine, (twos * _LN_2_TAIL + tail) + (lost + also_lost) + (2.0 * s_tail + series))


@helper
def log_with_tail(x: float) -> tuple[float, float]:
    """To about 66 bits, which `pow` needs. `x` is positive and finite."""
    mantissa, twos = frexp(x)
    if mantissa < 0.75:
        mantissa, twos = mantissa * 2.0, twos - 1
    step = nearest_whole(mantissa * _STEPS)
    row = int(step) - _FIRST
    return _combine(twos * 1.0, mantissa, step / _STEPS, _HEADS[row], _TAILS[row])


def logs_with_tails(x: Floats) -> tuple[Floats, Floats]:
    mantissa, twos = np.frexp(np.where(x > 0.0, x, nan))
    low = (mantissa < 0.75) * 1.0
    mantissa *= low + 1.0
    step = nearest_whole(mantissa * _STEPS)
    row = step.astype(np.int64) - _FIRST
    head, tail = _HEAD_ARRAY.take(row, mode="clip"), _TAIL_ARRAY.take(row, mode="clip")
    return _combine(twos - low, mantissa, step / _STEPS, head, tail)


@helper
def _out_of_range(x: float) -> float:
    return -inf if x == 0.0 else inf if x == inf else nan


@helper
def _rebase(logarithm: tuple[Real, Real], factor: tuple[float, float]) -> Real:
    head, tail = logarithm
    product, lost = two_product(head, 0.0 * head + factor[0])
    return product + (lost + (head * factor[1] + tail * factor[0]))


def _rebasing(factor: tuple[float, float]) -> Callable[[Floats], Floats]:
    return lambda x: _rebase(logs_with_tails(x), factor)


@unary_with_twin(lambda x: logs_with_tails(x)[0], kernel="log")
def log(x: float) -> float:
    """The natural logarithm of `x`. For another base, divide by `log(base)`."""
    return log_with_tail(x)[0] if 0.0 < x < inf else _out_of_range(x)


@unary_with_twin(_rebasing(_TO_BASE_2))
def log2(x: float) -> float:
    """The logarithm of `x` to base 2."""
    return _rebase(log_with_tail(x), _TO_BASE_2) if 0.0 < x < inf else _out_of_range(x)


@unary_with_twin(_rebasing(_TO_BASE_10))
def log10(x: float) -> float:
    """The logarithm of `x` to base 10."""
    return _rebase(log_with_tail(x), _TO_BASE_10) if 0.0 < x < inf else _out_of_range(x)


def _log1p_twin(x: Floats) -> Floats:
    whole, lost = two_sum(x, np.ones_like(x))
    head, tail = logs_with_tails(whole)
    return np.where(whole == 1.0, x, head + (tail + lost / whole))


@unary_with_twin(_log1p_twin)
def log1p(x: float) -> float:
    """`log(1 + x)`, accurate even when `x` is tiny."""
    whole, lost = two_sum(x, 1.0)
    if not 0.0 < whole < inf:
        return _out_of_range(whole)
    head, tail = log_with_tail(whole)
    return x if whole == 1.0 else head + (tail + lost / whole)
