"""Garbage collection at moments that a frame loop chooses."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

__all__ = ["Collector"]


class Collector:
    """Within `with`, Python collects only when asked, so no full pass lands in mid-play."""

    def __init__(self) -> None:
        self._was_enabled = False
        self._was_idle = False

    def __enter__(self) -> Self:
        self._was_enabled = gc.isenabled()
        gc.disable()
        gc.collect()
        gc.freeze()  # Modules and assets live for good: no later pass need walk them.
        return self

    def __exit__(self, *exception: object) -> None:
        gc.unfreeze()
        if self._was_enabled:
            gc.enable()

    def after_frame(self, *, idle: bool = False, scene_changed: bool = False) -> None:
        """Collect the young objects; or all, on becoming idle and at every change of scene."""
        if scene_changed or (idle and not self._was_idle):
            gc.collect()
        else:
            # Only this frame's objects, which are still in the cache. A second pass over the
            # components of a few frames' spawns would cost more than a frame in a large fight.
            gc.collect(0)
        self._was_idle = idle


@contextmanager
def collection_held() -> Iterator[None]:
    """Making many objects would set off collection after collection, with nothing to free."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
