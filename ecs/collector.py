"""Runs the garbage collector between frames, so that it never pauses one."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

__all__ = ["Collector"]


# The heap is measured every so many frames, since that takes some microseconds for each megabyte.
_FRAMES_A_CHECK = 30
# Growth is weighted by the seconds waited, so a few cycles that hold much memory are freed too.
_FRAMES_A_SECOND = 60
# Full passes stay under 1% of frames, so they never set the 99th percentile frame time.
_LEAST_FRAMES_APART = 240


class Collector:
    """Within `with`, Python collects only between frames, and makes a full pass only when due."""

    def __init__(self) -> None:
        self._was_enabled = False
        self._was_idle = self._is_loading = False
        # As of the last full pass.
        self._frames = self._objects = self._blocks = 0
        self._backoff = 1

    def __enter__(self) -> Self:
        self._was_enabled = gc.isenabled()
        gc.disable()
        gc.collect()
        gc.freeze()  # Modules and assets live for good: no later pass need walk them.
        self._measure_heap()
        return self

    def __exit__(self, *exception: object) -> None:
        gc.unfreeze()
        if self._was_enabled:
            gc.enable()

    def set_loading(self, is_loading: bool) -> None:
        """While a large library loads, growth is not garbage. Once it has, freeze what it made."""
        if self._is_loading and not is_loading:
            gc.freeze()
            self._measure_heap()
        self._is_loading = is_loading

    def after_frame(self, *, idle: bool = False, scene_changed: bool = False) -> None:
        """Collect the young objects; or all, if the heap has grown or play has just stopped."""
        self._frames += 1
        # Only this frame's objects, which are still in the cache. A second pass over the
        # components of a few frames' spawns would cost more than a frame in a large fight.
        gc.collect(0)
        if scene_changed or (idle and not self._was_idle):
            gc.collect()
            self._measure_heap()
        elif not self._is_loading and self._has_grown():
            # A game whose growth is not garbage is interrupted less and less often.
            self._backoff = 1 if gc.collect() else 2 * self._backoff
            self._measure_heap()
        self._was_idle = idle

    def _has_grown(self) -> bool:
        """Whether a full pass is due: after a new block for each object, or fewer over time."""
        if self._frames < _LEAST_FRAMES_APART or self._frames % _FRAMES_A_CHECK:
            return False
        growth = sys.getallocatedblocks() - self._blocks
        waited = self._frames / _FRAMES_A_SECOND / self._backoff
        return growth * max(waited, 1) > self._objects

    def _measure_heap(self) -> None:
        self._frames, self._objects = 0, len(gc.get_objects())
        self._blocks = sys.getallocatedblocks()


@contextmanager
def collection_held() -> Iterator[None]:
    """Pause the collector while many objects are made: it would run often and free nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
