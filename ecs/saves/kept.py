"""What a loaded save held that the scene has no class or definition for."""

from dataclasses import dataclass, field

import numpy as np

from ecs.saves.document import Block
from ecs.snapshots.packing import Packed
from ecs.world import presentation


@presentation
@dataclass(slots=True)
class Kept:
    """A resource, which goes into the next save as it came. The fields are a `Document`'s."""

    versions: dict[str, int] = field(default_factory=dict)
    tables: list[Block] = field(default_factory=list)
    extras: list[Block] = field(default_factory=list)
    parents: dict[int, int] = field(default_factory=dict)
    resources: dict[str, Packed] = field(default_factory=dict)


def with_extra(tables: list[Block], extra: Block) -> list[Block]:
    """Give kept components back to their entities. Those of an entity that is gone go too."""
    joined, order = [], extra.ids.argsort()
    for table in tables:
        owners = np.isin(table.ids, extra.ids)
        if not owners.all():
            joined.append(table.take(~owners) if owners.any() else table)
        if owners.any():
            own = table.take(owners)
            theirs = extra.take(order[np.searchsorted(extra.ids, own.ids, sorter=order)])
            joined.append(Block(own.ids, own.components | theirs.components))
    return joined
