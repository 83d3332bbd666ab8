"""The very objects that a snapshot was taken of, for a restore to refill.

A game that was written for esper keeps components in its variables and processors. With fresh
copies in the world, it would go on changing objects that nothing reads.
"""

import weakref
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from ecs.snapshots.graph import MAPPINGS, Node
from ecs.snapshots.records import attributes_of

Kind = TypeVar("Kind", bound=type)

_WITH_ATTRIBUTES = ("record", "subclass")
_CHANGEABLE = ("list", "set", "deque", "bytearray", "array", "pygame", "random", "generator")


LASTING_TYPES = set[type]()


def outlasts_restores(kind: Kind) -> Kind:
    """A game that keeps its checkpoint in an attribute must still have it after going back."""
    LASTING_TYPES.add(kind)
    return kind


def lasting_attributes(owners: Iterable[Any]) -> list[tuple[Any, str, Any]]:
    """Each that holds such a thing, with its owner and its value."""
    return [
        (owner, name, held)
        for owner in owners
        for name, held in attributes_of(owner).items()
        if type(held) in LASTING_TYPES
    ]


class Originals:
    """By node. A record is held weakly, or its methods would go on hearing esper's events."""

    def __init__(self) -> None:
        self._weak: dict[int, weakref.ref[Any]] = {}
        self._strong: dict[int, Any] = {}

    def note(self, index: int, node: Node, value: Any) -> None:
        if node.tag in _WITH_ATTRIBUTES and type(value).__weakrefoffset__:
            self._weak[index] = weakref.ref(value)
        elif node.tag in _WITH_ATTRIBUTES or node.tag in _CHANGEABLE or node.tag in MAPPINGS:
            self._strong[index] = value

    def keep(self, index: int, value: Any) -> None:
        self._strong[index] = value

    def living(self) -> Iterator[tuple[int, Any]]:
        yield from self._strong.items()
        for index, reference in self._weak.items():
            if (value := reference()) is not None:
                yield index, value
