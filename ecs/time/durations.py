"""The time that effects have left, kept in one array so that one numpy call ages them all."""

import math
from collections.abc import Iterable

import numpy as np

from ecs._util.arrays import least
from ecs.time.effect import TimeEffect, bind_duration, unbind_duration
from ecs.time.totals import EPSILON

_SPARE_SLOTS = 16


class Durations:
    """Stores each effect's `duration` until it is assigned, or another `Durations` takes it over.

    Slots are taken in order, and a vacant one holds infinity.
    """

    def __init__(self) -> None:
        self._slots: dict[TimeEffect, int] = {}
        self._left = np.zeros(0)
        self._taken = 0

    def add(self, effect: TimeEffect) -> None:
        if self._taken == len(self._left):
            self._close_gaps()
        self._left[self._taken] = effect.duration
        self._slots[effect] = self._taken
        self._taken += 1
        bind_duration(effect, self._left, self._slots[effect])

    def discard(self, effect: TimeEffect) -> None:
        """The effect keeps the time that it had left."""
        if (slot := self._slots.pop(effect, None)) is not None:
            unbind_duration(effect, self._left)
            self._left[slot] = math.inf

    def age(self, dt: float, changed: Iterable[TimeEffect]) -> list[TimeEffect]:
        """Subtract `dt`, and return the effects that may have run out.

        The `changed` effects leave the array, and are aged one by one.
        """
        if not self._slots:
            return []
        expired = [effect for effect in changed if effect in self._slots]
        for effect in expired:
            self.discard(effect)
            if effect.duration is not None:
                vars(effect)["duration"] = max(effect.duration - dt, 0.0)
        left = self._left[: self._taken]
        np.maximum(left - dt, 0.0, out=left)
        if least(left) <= EPSILON:
            over = set((left <= EPSILON).nonzero()[0].tolist())
            expired += [effect for effect, slot in self._slots.items() if slot in over]
        return expired

    def _close_gaps(self) -> None:
        slots = self._slots
        self._left = np.empty(2 * len(slots) + _SPARE_SLOTS)
        self._slots, self._taken = {}, 0
        for effect in slots:
            self.add(effect)
