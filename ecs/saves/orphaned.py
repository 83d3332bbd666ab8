"""The data of mods that are off, which is kept from the save that is loaded for the next one."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ecs.saves.document import Block
from ecs.saves.limits import check_memory, table_bytes
from ecs.snapshots.graph import LINKS, Node, is_links, post_order
from ecs.snapshots.packing import Packer
from ecs.world import presentation


@presentation
@dataclass(slots=True)
class OrphanedData:
    """A resource. The fields are a `Document`'s, and `in_play` has objects by their nodes."""

    versions: dict[str, int] = field(default_factory=dict)
    set_up: list[str] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    tables: list[Block] = field(default_factory=list)
    extras: list[Block] = field(default_factory=list)
    parents: dict[int, int] = field(default_factory=dict)
    resources: dict[str, int] = field(default_factory=dict)
    in_play: dict[int, Any] = field(default_factory=dict)

    def roots(self) -> list[int]:
        blocks = *self.tables, *self.extras
        return [*self.resources.values(), *(index for each in blocks for index in each.roots())]

    def after(self, packer: Packer) -> "OrphanedData":
        """With nodes that go after the packer's, and share the objects that are still in play."""
        known = {old: packer.index_of(value) for old, value in self.in_play.items()}
        places = {old: new for old, new in known.items() if new is not None}
        reached = post_order(self.roots(), lambda i: () if i in places else self.nodes[i].links())
        own = [index for index in reached if index not in places]
        places |= {old: new for new, old in enumerate(own, len(packer.nodes))}

        def moved(part: Any) -> Any:
            return [places[part[0]]] if type(part) is list else part

        def moved_column(column: Any) -> Any:
            return (
                np.array([places[i] for i in column.tolist()], LINKS)
                if is_links(column)
                else column
            )

        def moved_block(block: Block) -> Block:
            components = {
                name: {field: moved_column(column) for field, column in columns.items()}
                for name, columns in block.components.items()
            }
            return Block(block.ids, components)

        return OrphanedData(
            self.versions,
            self.set_up,
            [self.nodes[index].mapped(moved) for index in own],
            list(map(moved_block, self.tables)),
            list(map(moved_block, self.extras)),
            self.parents,
            {name: places[index] for name, index in self.resources.items()},
        )


def with_extras(tables: list[Block], extras: list[Block]) -> list[Block]:
    """Give kept components back to their entities. Those of an entity that is gone go too."""
    if not extras:
        return tables
    places = defaultdict[int, dict[int, int]](dict)  # by entity, its row in each extra
    for number, extra in enumerate(extras):
        for row, entity in enumerate(extra.ids.tolist()):
            places[entity][number] = row
    joined, nbytes = [], 0
    for table in tables:
        alike = defaultdict(list)
        for row, entity in enumerate(table.ids.tolist()):
            alike[tuple(places.get(entity, ()))].append(row)
        for numbers, rows in alike.items():
            own = table.take(np.array(rows))
            for number in numbers:
                theirs = np.array([places[entity][number] for entity in own.ids.tolist()])
                own.components.update(extras[number].take(theirs).components)
            nbytes = check_memory(nbytes + table_bytes(own))
            joined.append(own)
    return joined
