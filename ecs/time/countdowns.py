"""The time that effects have left, kept in one array so that a thousand age as fast as one."""

from collections.abc import Iterable

import numpy as np

from ecs.arrays import least
from ecs.time.clock import EPSILON
from ecs.time.effect import TimeEffect


class Countdowns:
    """Holds each effect's `duration` until that is next assigned, or other countdowns take it."""

    def __init__(self, effects: Iterable[TimeEffect] = ()) -> None:
        self._effects = list(effects)
        self._left = np.array([effect.duration for effect in self._effects], np.float64)
        for place, effect in enumerate(self._effects):
            vars(effect).pop("duration", None)
            vars(effect)["_countdown"] = self._left, place

    def age(self, dt: float) -> bool:
        """Return whether any ran out. It must still hold them all."""
        if not self._effects:
            return False
        np.maximum(self._left - dt, 0.0, out=self._left)
        return bool(least(self._left) <= EPSILON)

    def age_each(self, dt: float) -> None:
        """Age those that it was made with, whatever has become of them since."""
        for effect in self._effects:
            if effect.duration is not None:
                vars(effect)["duration"] = max(effect.duration - dt, 0.0)
