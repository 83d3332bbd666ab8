"""What a save holds. Everything in it goes by name, so it can be handled without its classes."""

from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct

from ecs.arrays import Indices, Mask
from ecs.migrations import Versions
from ecs.snapshots.packing import Packed
from ecs.time.time_system import TimeState

Column: TypeAlias = Any
"""An array of numbers, or a list of packed values."""

WHOLE = ""  # the one column of an object component


class Block(Struct, frozen=True):
    """An array of entities, and the columns of their components by name and field."""

    ids: Any
    components: dict[str, dict[str, Column]]

    def take(self, rows: Mask | Indices) -> "Block":
        places = np.arange(len(self.ids))[rows].tolist()

        def some(column: Column) -> Column:
            return [column[row] for row in places] if isinstance(column, list) else column[rows]

        components = {
            name: {field: some(column) for field, column in columns.items()}
            for name, columns in self.components.items()
        }
        return Block(self.ids[rows], components)


class Document(Struct, frozen=True, kw_only=True):
    """`extras` are more components for entities of `tables`. `removed` names resources."""

    game: str
    versions: Versions
    about: dict[str, Any]
    time: TimeState
    next_id: int
    tables: list[Block]
    extras: list[Block]
    parents: dict[int, int]
    resources: dict[str, Packed]
    removed: list[str]
    sent: int
    events: list[tuple[int, Packed]]
    cursors: dict[str, dict[str, int]]
    turns: dict[str, int]
    commands: list[Packed]
