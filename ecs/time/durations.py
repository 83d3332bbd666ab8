"""The time that effects have left, kept in one array so that a thousand age as fast as one."""

import math
from collections.abc import Iterable

import numpy as np

from ecs._util.arrays import least
from ecs.time.effect import TimeEffect
from ecs.time.totals import EPSILON

_SPARE_PLACES = 16


class Countdowns:
    """Holds each effect's `duration` until that is next assigned, or other countdowns take it.

    Places are taken in order, and a vacant one holds infinity.
    """

    def __init__(self) -> None:
        self._places: dict[TimeEffect, int] = {}
        self._left = np.zeros(0)
        self._taken = 0

    def add(self, effect: TimeEffect) -> None:
        if self._taken == len(self._left):
            self._close_gaps()
        self._left[self._taken] = effect.duration
        self._places[effect] = self._taken
        self._taken += 1
        vars(effect).pop("duration", None)
        vars(effect)["_countdown"] = self._left, self._places[effect]

    def discard(self, effect: TimeEffect) -> None:
        """The effect keeps the time that it had left."""
        if (place := self._places.pop(effect, None)) is not None:
            if effect._countdown and effect._countdown[0] is self._left:
                vars(effect).update(duration=effect.duration, _countdown=None)
            self._left[place] = math.inf

    def age(self, dt: float, changed: Iterable[TimeEffect]) -> list[TimeEffect]:
        """Return those that may have run out. The `changed` are let go, and age one by one."""
        if not self._places:
            return []
        suspects = [effect for effect in changed if effect in self._places]
        for effect in suspects:
            self.discard(effect)
            if effect.duration is not None:
                vars(effect)["duration"] = max(effect.duration - dt, 0.0)
        left = self._left[: self._taken]
        np.maximum(left - dt, 0.0, out=left)
        if least(left) <= EPSILON:
            over = set((left <= EPSILON).nonzero()[0].tolist())
            suspects += [effect for effect, place in self._places.items() if place in over]
        return suspects

    def _close_gaps(self) -> None:
        places = self._places
        self._left = np.empty(2 * len(places) + _SPARE_PLACES)
        self._places, self._taken = {}, 0
        for effect in places:
            self.add(effect)
