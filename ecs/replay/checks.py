"""What a replay compares: a quick sum after every step, and a digest now and then."""

from functools import cache
from typing import Any

import msgspec
import numpy as np

from ecs.world import World
from ecs.world.component import ComponentType, fields_of
from ecs.world.digest import digest, is_presentation

# A prime, so that every bit of the total counts. Five digits keep a file small.
_MODULUS = 65521


def column_sum(world: World) -> int:
    """The bits of every simulated number in columns, added up, so no order of rows matters."""
    world._sync()
    by_width: dict[int, list[Any]] = {}
    for table in world._storage.tables:
        if table.count:
            for kind in table.signature:
                for index, width in _summed(kind):
                    by_width.setdefault(width, []).append(table.arrays(kind)[index])
    totals = (
        np.frombuffer(b"".join(columns), f"u{width}").sum(dtype=np.uint64)
        for width, columns in by_width.items()
    )
    return sum(map(int, totals)) % _MODULUS


def state_digest(world: World) -> str:
    """`world.digest` less the frozen resources: a rule differs only from when it first matters."""
    world._sync()
    state = [each for each in world._resources.values() if not _is_frozen(each)]
    return digest(world._storage, world._structure.family.parents, state)


@cache
def _summed(kind: type) -> list[tuple[int, int]]:
    """Each column's place and width. Ids and `Ref` indices are left to the digest."""
    if not isinstance(kind, ComponentType) or is_presentation(kind):
        return []
    fields = enumerate(fields_of(kind))
    return [(i, field.dtype.itemsize) for i, field in fields if not field.is_entity | field.is_ref]


def _is_frozen(resource: object) -> bool:
    return isinstance(resource, msgspec.Struct) and resource.__struct_config__.frozen
