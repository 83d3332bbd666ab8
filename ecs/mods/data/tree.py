"""Validated TOML as a tree of nodes, each of which records the mod that wrote it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Final

from ecs.mods.data.field_shapes import Items, Shape, Table

BAD: Final = object()
"""Replaces a value whose error is already reported, so that it causes no further errors."""


@dataclass(frozen=True, slots=True, eq=False)
class Origin:
    """A write to the definition `name`. `earlier` is the write that it changed, if it kept any."""

    mod: str
    rank: int
    file: str
    name: str
    how: str
    earlier: Origin | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """`value` is a dict of nodes for a table, a list of them for items, or else the value itself.

    Nodes never change, so a definition shares all that it inherits. A default has no origin.
    """

    shape: Shape
    value: Any
    origin: Origin | None

    @property
    def is_table(self) -> bool:
        return isinstance(self.shape, Table) and isinstance(self.value, dict)

    @property
    def is_list(self) -> bool:
        return isinstance(self.shape, Items) and isinstance(self.value, list)

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.value.values() if self.is_table else self.value if self.is_list else ():
            yield from child.walk()


def merged(parent: Node | None, child: Node) -> Node:
    """`child` over `parent`, field by field. A list is one field."""
    if parent is None or not (parent.is_table and child.is_table and parent.shape == child.shape):
        return child
    own = {name: merged(parent.value.get(name), node) for name, node in child.value.items()}
    return Node(child.shape, parent.value | own, child.origin)


def dependencies_first(needs: dict[str, list[str]]) -> tuple[list[str], list[list[str]]]:
    """Every name after those that it needs, and the start of each cycle that prevents that.

    Unlike graphlib it finds all the cycles in one pass, which keeps many errors linear.
    """
    order: dict[str, None] = {}
    cycles = []
    for start in needs:
        if start in order:
            continue
        path, depths, pending = [start], {start: 0}, [iter(needs[start])]
        while path:
            name = next(pending[-1], None)
            if name is None:
                del depths[path[-1]], pending[-1]
                order[path.pop()] = None
            elif name in depths:
                cycles.append(path[depths[name] : depths[name] + 16])
            elif name not in order:
                depths[name] = len(path)
                path.append(name)
                pending.append(iter(needs[name]))
    return list(order), cycles
