"""The effects on one target, stacked one at a time, so that a reading after each stays cheap."""

from collections.abc import Iterable

from ecs.time.effect import TimeEffect, is_selective
from ecs.time.stacking import HUGE, Limits, Winner, limited


class Channels:
    """The newest effect of each channel of one entity, or of the scene and its groups.

    It can only grow. After any other change, the effect index makes a new one.
    """

    def __init__(self, effects: Iterable[TimeEffect]) -> None:
        self._newest: dict[object, TimeEffect] = {}
        self._unstacked: list[TimeEffect] = []
        self._settings: tuple[float, ...] | None = None
        self._common = self._excluding = 1.0
        self.selective: list[Winner] = []
        """The winners that reach only some of the scene."""
        for effect in effects:
            self.add(effect)

    @property
    def common(self) -> float:
        """The product of the settings and of the winners that reach the whole target."""
        return min(self._common, HUGE)

    @property
    def excluding(self) -> float:
        """The product of the winners with an exclusion."""
        return min(self._excluding, HUGE)

    def add(self, effect: TimeEffect) -> None:
        channel = object() if effect.key is None else (effect.target, effect.key)
        if (masked := self._newest.get(channel)) is None:
            self._unstacked.append(effect)
        else:
            self._settings = None
            # Whether an effect on raw time is still there must not decide the order of a product.
            if is_selective(effect) and not is_selective(masked):
                del self._newest[channel]
        self._newest[channel] = effect

    def stack(self, settings: tuple[float, ...], limits: Limits) -> "Channels":
        """Bring the products up to date. They are in the order of `stacking.product`."""
        if settings != self._settings:
            self._settings, self._unstacked = settings, list(self._newest.values())
            self._common, self._excluding, self.selective = 1.0, 1.0, []
            for setting in settings:
                self._common = _times(self._common, setting)
        for effect in self._unstacked:
            factor = limited(effect, limits)
            if isinstance(effect.target, int) or not is_selective(effect):
                self._common = _times(self._common, factor)
                continue
            self.selective.append((effect, factor))
            if effect.target is None:
                self._excluding = _times(self._excluding, factor)
        self._unstacked.clear()
        return self


def _times(total: float, factor: float) -> float:
    return total * factor if factor else 0.0  # even if the total has overflowed
