"""What the calls on `scene.time` return."""

from collections.abc import Callable
from typing import Self


class Handle:
    """Ends an effect or a pause early. As a context manager, it releases on leaving."""

    def __init__(self, is_active: Callable[[], bool], end: Callable[[], None]) -> None:
        self._is_active = is_active
        self._end = end

    @property
    def active(self) -> bool:
        """Whether it has not ended yet. A masked effect is active."""
        return self._is_active()

    def release(self) -> None:
        """End it. Releasing again does nothing."""
        if self.active:
            self._end()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()
