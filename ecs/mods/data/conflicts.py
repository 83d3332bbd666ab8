"""Detects when one mod's patch overwrites another's."""

from collections import ChainMap, defaultdict
from typing import TypeAlias

from ecs.mods.data.tree import Origin

KeyPath: TypeAlias = tuple[str, ...]
_Writers: TypeAlias = defaultdict[KeyPath, dict[str, Origin]]


class PatchHistory:
    """Which mods have patched which keys of one definition. Its author is not counted."""

    def __init__(self, author: str, parent: "PatchHistory | None" = None) -> None:
        self._author = author
        self.inherited: dict[KeyPath, Origin] = parent.inherited | parent.removed if parent else {}
        self._within: _Writers = defaultdict(dict)
        self.removed: dict[KeyPath, Origin] = {}

    def compose(self, path: KeyPath, origin: Origin) -> None:
        """Record a write that keeps the old value's effect, as `add` and `append` do."""
        if origin.mod != self._author:
            for length in range(1, len(path) + 1):
                self._within[path[:length]][origin.mod] = origin

    def replace(self, path: KeyPath, origin: Origin, *, removal: bool = False) -> list[Origin]:
        """Record a write that replaces the old value, and return the writes that it undoes."""
        undone = self._within.pop(path, {})
        for length in range(1, len(path) + 1):
            if remover := self.removed.pop(path[:length], None):
                undone[remover.mod] = remover
        self.compose(path, origin)
        if removal and origin.mod != self._author:
            self.removed[path] = origin
        return [other for other in undone.values() if other.mod != origin.mod]

    def remover(self, path: KeyPath) -> Origin | None:
        """Who removed this, or a table that held it, here or in an ancestor."""
        removed = ChainMap(self.removed, self.inherited)
        holders = (path[:length] for length in range(len(path), 0, -1))
        return next((removed[each] for each in holders if each in removed), None)
