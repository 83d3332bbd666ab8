"""Notices when one mod's patch undoes another's."""

from collections import ChainMap, defaultdict
from typing import TypeAlias

from ecs.mods.tree import Origin

Place: TypeAlias = tuple[str, ...]
_Writers: TypeAlias = defaultdict[Place, dict[str, Origin]]


class Writes:
    """The patches that one definition has had, leaving out its own author's."""

    def __init__(self, author: str, parent: "Writes | None" = None) -> None:
        self._author = author
        self.inherited: dict[Place, Origin] = parent.inherited | parent.removed if parent else {}
        self._within: _Writers = defaultdict(dict)
        self.removed: dict[Place, Origin] = {}

    def compose(self, place: Place, origin: Origin) -> None:
        """Note a write that builds on what was there."""
        if origin.mod != self._author:
            for length in range(1, len(place) + 1):
                self._within[place[:length]][origin.mod] = origin

    def replace(self, place: Place, origin: Origin, *, removal: bool = False) -> list[Origin]:
        """Note a write that takes the place of what was there, and return those it undoes."""
        undone = self._within.pop(place, {})
        for length in range(1, len(place) + 1):
            if remover := self.removed.pop(place[:length], None):
                undone[remover.mod] = remover
        self.compose(place, origin)
        if removal and origin.mod != self._author:
            self.removed[place] = origin
        return [other for other in undone.values() if other.mod != origin.mod]

    def remover(self, place: Place) -> Origin | None:
        """Who removed this, or a table that held it, here or in an ancestor."""
        removed = ChainMap(self.removed, self.inherited)
        holders = (place[:length] for length in range(len(place), 0, -1))
        return next((removed[each] for each in holders if each in removed), None)
