"""An object graph as plain data: a flat list of nodes, with one for each object.

Nothing is nested, so sharing, cycles and depth cost no more than the objects do.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct

from ecs._util.arrays import Array

Packed: TypeAlias = Any
"""None, a bool, an int, a float, a string or bytes; or else a link, `[index of a node]`."""

LINKS = np.dtype(np.uint32)
"""The type of a column that holds indices of nodes. No field of a component has it."""

NAMES_A_TYPE = ("record", "enum", "named", "item", "view", "subclass", "processor")

MAPPINGS = ("dict", "counter", "ordered", "defaultdict")
SETS = ("set", "frozenset")

# About what an object takes, by tag, and then each of its parts.
# Ends the head of a "generator" that is a `RandomStream`.
PORTABLE = " portable"
_BYTES = {"random": 3000, "generator": 4000, "deque": 1000, "tuple": 120, "list": 140}
_USUAL_BYTES = 250
_PART_BYTES, _HASHED_PART_BYTES = 12, 64


class Node(Struct, array_like=True, gc=False):
    """`tag` says what kind of object it is, and `head` is its class's name or its array."""

    tag: str
    head: Any
    parts: list[Packed] | dict[str, Packed]

    @property
    def nbytes(self) -> int:
        each = _HASHED_PART_BYTES if self.tag in SETS else _PART_BYTES
        return _BYTES.get(self.tag, _USUAL_BYTES) + each * len(self.parts)

    def links(self) -> list[int]:
        parts = self.parts.values() if isinstance(self.parts, dict) else self.parts
        return [part[0] for part in parts if type(part) is list]

    def hashed_parts(self) -> list[Packed]:
        """The parts that are hashed: a set's members or a mapping's keys."""
        if self.tag in MAPPINGS:  # a defaultdict starts with its factory
            return list(self.parts)[self.tag == "defaultdict" :: 2]
        return list(self.parts) if self.tag in SETS else []

    def key_links(self) -> list[int]:
        return [part[0] for part in self.hashed_parts() if type(part) is list]

    def mapped(self, function: Callable[[Packed], Packed]) -> "Node":
        if isinstance(self.parts, dict):
            return Node(self.tag, self.head, {k: function(v) for k, v in self.parts.items()})
        return Node(self.tag, self.head, list(map(function, self.parts)))


@dataclass(frozen=True, slots=True)
class Graph:
    """`types` has what the nodes name. `given` has the objects of those that need no making."""

    nodes: list[Node]
    types: Mapping[str, Any]
    given: Mapping[int, Any]


def is_links(column: Array) -> bool:
    return bool(column.dtype == LINKS)


def post_order(roots: Iterable[int], links: Callable[[int], Iterable[int]]) -> list[int]:
    """All that the roots lead to, each after what it links to unless that closes a cycle."""
    order, seen = [], set()
    path = [(0, iter(roots))]
    while path:
        for index in path[-1][1]:
            if index not in seen:
                seen.add(index)
                path.append((index, iter(links(index))))
                break
        else:
            order.append(path.pop()[0])
    return order[:-1]
