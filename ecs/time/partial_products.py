"""The products of a list of factors with a few left out, as exclusions need."""

import math
import operator
from collections.abc import Sequence
from itertools import accumulate, pairwise


class PartialProducts:
    """Each equals multiplying the remaining factors in order, to the last bit.

    Leaving out any one of a run of equal factors gives the same list, so those share a result. With
    many different factors each product still takes a pass, though at the speed of `math.prod`.
    """

    def __init__(self, factors: list[float]) -> None:
        self._factors = factors
        self._zeros = factors.count(0)
        self._prefixes = list(accumulate(factors, operator.mul, initial=1.0))
        self._runs = list(accumulate(map(operator.ne, factors, factors[1:]), initial=0))
        self._known: dict[tuple[int, ...], float] = {}

    def without(self, places: Sequence[int]) -> float:
        """`places` are ascending indices of the factors."""
        factors = self._factors
        if self._zeros and self._zeros > sum(not factors[place] for place in places):
            return 0.0
        if not places:
            return self._prefixes[-1]
        runs = tuple(self._runs[place] for place in places)
        if runs not in self._known:
            total = self._prefixes[places[0]]
            for skipped, stop in pairwise([*places, len(factors)]):
                total = math.prod(factors[skipped + 1 : stop], start=total)
            self._known[runs] = total
        return self._known[runs]
