"""Caches the bottom layers of the picture while they stay the same from frame to frame."""

import numpy as np
import pygame

from ecs.draw.items import Circle, Item, Rect, Sprites, Text


class BackdropCache:
    """A copy of the picture as it was after its first few items.

    While each frame begins with those same items, the copy stands in for them.
    """

    def __init__(self) -> None:
        self._picture: pygame.Surface | None = None
        self._setting: object = None
        self._items: list[Item] = []
        self._depth = 0

    def restore(
        self, target: pygame.Surface, items: list[Item], setting: object
    ) -> tuple[int, int]:
        """Return how many items it put on the target, and how many are as in the last frame.

        `setting` is whatever else decides the picture.
        """
        unchanged = 0
        if setting == self._setting:
            for old, new in zip(self._items, items, strict=False):
                if not _same(old, new):
                    break
                unchanged += 1
        self._items, self._setting = items, setting
        if unchanged < self._depth:
            self._depth = 0
        if self._depth and self._picture is not None:
            target.blit(self._picture)
        return self._depth, unchanged

    def keep(self, target: pygame.Surface, depth: int) -> None:
        """The target holds the first `depth` items of this frame."""
        if self._picture is None or self._picture.size != target.size:
            self._picture = pygame.Surface(target.size, depth=32)
        self._picture.blit(target)
        self._depth = depth


def _same(old: object, new: object) -> bool:
    if type(old) is not type(new):
        return False
    if isinstance(old, Text | Rect | Circle):
        return old == new
    if isinstance(old, Sprites) and isinstance(new, Sprites):
        return old.images == new.images and _same(old[1:], new[1:])
    if isinstance(old, np.ndarray) and isinstance(new, np.ndarray):
        return old.shape == new.shape and old.tobytes() == new.tobytes()
    if isinstance(old, tuple) and isinstance(new, tuple):
        return len(old) == len(new) and all(map(_same, old, new))
    return old == new
