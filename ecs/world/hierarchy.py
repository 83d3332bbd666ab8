"""The parent and child links between entities."""

from collections.abc import Iterable, Iterator

import numpy as np

from ecs._util.arrays import Ids
from ecs.world.fields import NO_ENTITY


class Hierarchy:
    def __init__(self) -> None:
        self.parents: dict[int, int] = {}
        self.children: dict[int, set[int]] = {}
        self.changes = 0
        self._links: tuple[int, Ids, Ids] | None = None

    def add_children(self, parent: int, children: list[int]) -> None:
        self.parents.update(dict.fromkeys(children, parent))
        self.children.setdefault(parent, set()).update(children)
        self.changes += 1

    def replace(self, parents: dict[int, int]) -> None:
        self.parents, self.children = dict(parents), {}
        for child, parent in parents.items():
            self.children.setdefault(parent, set()).add(child)
        self.changes += 1

    def set_parent(self, child: int, parent: int | None) -> None:
        if parent is not None and self._would_loop(child, parent):
            whom = "itself" if parent == child else f"its own descendant, {parent}"
            raise ValueError(f"entity {child} cannot be a child of {whom}")
        self.forget([child])
        if parent is not None:
            self.add_children(parent, [child])

    def has_cycle(self) -> bool:
        roots = self.children.keys() - self.parents.keys()
        return len(self.descendants(roots)) < len(self.parents)

    def ancestors(self, entity: int) -> Iterator[int]:
        """Its parent, that one's parent and so on."""
        while entity := self.parents.get(entity, NO_ENTITY):
            yield entity

    def descendants(self, ids: Iterable[int]) -> list[int]:
        """Children, their children and so on, once each. Siblings come oldest first."""
        parents = dict.fromkeys(filter(self.children.__contains__, ids))
        found = [child for parent in parents for child in sorted(self.children[parent])]
        for entity in found:
            if entity not in parents and entity in self.children:
                found += sorted(self.children[entity])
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
        """Unlink these entities from their parents."""
        for child in self.parents.keys() & ids:
            self.changes += 1
            parent = self.parents.pop(child)
            self.children[parent].remove(child)
            if not self.children[parent]:
                del self.children[parent]

    def _would_loop(self, child: int, parent: int) -> bool:
        return parent == child or (child in self.children and child in self.ancestors(parent))
