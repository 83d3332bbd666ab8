"""Maths that gives the same bits on every machine, in place of `math` and numpy's functions.

The C library and numpy round `sin`, `exp` and the like differently on each processor and system,
and one bit is enough to desync a replay. These are built only from operations that IEEE 754
rounds exactly, and are within 2 ulp of the true value.

Each takes numbers or arrays, computes in 64 bits, and can be called on numbers in a numba kernel.
A result that is out of range is an infinity or NaN, as in numpy, but with no warning.

Example:
    ```py
    from ecs import math

    aim = math.atan2(target.y - at.y, target.x - at.x)
    sin, cos = math.sincos(aim)
    ```
"""

# The standard module's own are exact, or use only integers.
from math import comb, e, factorial, gcd, inf, isclose, isqrt, lcm, nan, perm, pi, prod, tau

from ecs.math.exponentials import exp, exp2, pow
from ecs.math.inverse_trigonometry import acos, asin, atan, atan2
from ecs.math.logarithms import log, log1p, log2, log10
from ecs.math.roots import dist, hypot, sqrt
from ecs.math.rounding import ceil, floor, fmod, remainder, saturate, trunc
from ecs.math.signs import copysign, fabs, isfinite, isinf, isnan
from ecs.math.sums import fsum
from ecs.math.trigonometry import cos, degrees, radians, sin, sincos, tan

__all__ = [
    "acos", "asin", "atan", "atan2", "ceil", "comb", "copysign", "cos", "degrees", "dist", "e",
    "exp", "exp2", "fabs", "factorial", "floor", "fmod", "fsum", "gcd", "hypot", "inf", "isclose",
    "isfinite", "isinf", "isnan", "isqrt", "lcm", "log", "log1p", "log2", "log10", "nan", "perm",
    "pi", "pow", "prod", "radians", "remainder", "saturate", "sin", "sincos", "sqrt", "tan", "tau",
    "trunc",
]  # fmt: skip
