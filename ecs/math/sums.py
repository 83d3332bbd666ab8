"""A sum that does not depend on the order of its terms."""

import math
import operator
from collections.abc import Iterable
from functools import reduce

import numpy as np

from ecs._util.arrays import Array


def fsum(values: Iterable[float] | Array, /) -> float:
    """The exact sum of all the numbers, rounded once. Not for kernels.

    Use it for floats in place of `sum`, which changed in Python 3.12, and of numpy's, whose order
    depends on the array's layout and on numpy's version.
    """
    terms = values.ravel().tolist() if isinstance(values, np.ndarray) else list(values)
    try:
        return math.fsum(terms)
    except (OverflowError, ValueError):  # the answer is infinite or NaN
        return reduce(operator.add, map(float, terms), 0.0)
