"""Arithmetic on a number held as a head and a much smaller tail, for twice the precision."""

from decimal import Context, Decimal

from ecs.math.dispatch import Real, helper

# Constants and tables are worked out in decimal, which is done with integers.
PRECISE = Context(prec=45)

_SPLITTER = float((1 << 27) + 1)
_ROUNDER = float(3 << 51)


def head_and_tail(value: Decimal) -> tuple[float, float]:
    head = float(value)
    return head, float(PRECISE.subtract(value, Decimal.from_float(head)))


def pieces(value: Decimal, *places: int) -> list[float]:
    """Positive floats that add up to `value`. Each but the last ends at one of these binary places.

    Such a piece has few bits, so its product with a modest integer is exact.
    """
    cut = []
    for place in places:
        cut.append(int(PRECISE.multiply(value, 1 << place)) / (1 << place))
        value = PRECISE.subtract(value, Decimal.from_float(cut[-1]))
    return [*cut, float(value)]


@helper
def nearest_whole(x: Real) -> Real:
    """Rounds by pushing the fraction off the end of the float. `x` is below 2**51."""
    return (x + _ROUNDER) - _ROUNDER


@helper
def two_sum(a: Real, b: Real) -> tuple[Real, Real]:
    """`a + b`, and exactly what its rounding lost."""
    total = a + b
    b_part = total - a
    return total, (a - (total - b_part)) + (b - b_part)


@helper
def two_product(a: Real, b: Real) -> tuple[Real, Real]:
    """`a * b`, and exactly what its rounding lost. Products of half-width floats are exact."""
    product, a_scaled, b_scaled = a * b, a * _SPLITTER, b * _SPLITTER
    a_high, b_high = a_scaled - (a_scaled - a), b_scaled - (b_scaled - b)
    a_low, b_low = a - a_high, b - b_high
    return product, ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low


@helper
def divide(a: Real, a_tail: Real, b: Real, b_tail: Real) -> tuple[Real, Real]:
    quotient = a / b
    back, lost = two_product(quotient, b)
    return quotient, (((a - back) - lost) + (a_tail - quotient * b_tail)) / b
