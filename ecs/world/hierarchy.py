"""The parent and child links between entities."""

from collections.abc import Iterable, Iterator

import numpy as np

from ecs._util.arrays import Ids
from ecs.world.fields import NO_ENTITY


class Hierarchy:
    def __init__(self) -> None:
        self.parents: dict[int, int] = {}
        # Dicts keep children in the order of spawning and drop one in constant time.
        self.children: dict[int, dict[int, None]] = {}
        self.changes = 0
        self._links: tuple[int, Ids, Ids] | None = None

    def add_children(self, parent: int, children: list[int]) -> None:
        self.parents.update(dict.fromkeys(children, parent))
        self.children.setdefault(parent, {}).update(dict.fromkeys(children))
        self.changes += 1

    def replace(self, parents: dict[int, int]) -> None:
        self.parents, self.children = dict(parents), {}
        for child, parent in parents.items():
            self.children.setdefault(parent, {})[child] = None
        self.changes += 1

    def ancestors(self, entity: int) -> Iterator[int]:
        """Its parent, that one's parent and so on."""
        while entity := self.parents.get(entity, NO_ENTITY):
            yield entity

    def descendants(self, ids: Iterable[int]) -> list[int]:
        """Children, their children and so on, once each."""
        parents = dict.fromkeys(filter(self.children.__contains__, ids))
        found = [child for parent in parents for child in self.children[parent]]
        for entity in found:
            if entity not in parents:
                found += self.children.get(entity, ())
        return found

    def subtrees(self, ids: Iterable[int]) -> set[int]:
        """These entities and all their descendants."""
        return {*ids, *self.descendants(ids)}

    def links(self) -> tuple[Ids, Ids]:
        """Every child in order of id, and the parent of each."""
        if self._links is None or self._links[0] != self.changes:
            children = np.fromiter(self.parents, np.int64)
            parents, order = np.fromiter(self.parents.values(), np.int64), children.argsort()
            self._links = self.changes, children[order], parents[order]
        return self._links[1:]

    def forget(self, ids: list[int]) -> None:
        """Drop entities that are despawned together with all their descendants."""
        for child in self.parents.keys() & ids:
            self.changes += 1
            parent = self.parents.pop(child)
            del self.children[parent][child]
            if not self.children[parent]:
                del self.children[parent]
