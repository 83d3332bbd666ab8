"""The very objects that a snapshot was taken of, for a restore to refill.

A game that was written for esper keeps components in its variables and processors. With fresh
copies in the world, it would go on changing objects that nothing reads.
"""

import weakref
from collections.abc import Iterator
from typing import Any

from ecs.snapshots.graph import MAPPINGS, Node

_WITH_ATTRIBUTES = ("record", "subclass")
_CHANGEABLE = ("list", "set", "deque", "bytearray", "array", "pygame", "random", "generator")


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
