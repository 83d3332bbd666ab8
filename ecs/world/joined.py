"""The rows of several tables, edited as if they were one."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ecs.arrays import Array, Ids
from ecs.world.component import ComponentType

if TYPE_CHECKING:
    from ecs.world.batch import Excerpt
    from ecs.world.table import Table


class Joined:
    """A column is copied out when it is first used, and `write_back` returns those that were."""

    def __init__(self, parts: Sequence[Table | Excerpt], kinds: tuple[type, ...]) -> None:
        self.parts = parts
        self.count = sum([part.count for part in parts])
        self._columns = {kind: _Columns(parts, kind) for kind in kinds}
        self._ids: Ids | None = None

    def arrays(self, kind: type) -> Any:
        return self._columns[kind]

    def entities(self) -> Ids:
        if self._ids is None:
            self._ids = np.concatenate([part.entities() for part in self.parts])
            self._ids.setflags(write=False)
        return self._ids

    def write_back(self) -> None:
        for kind, columns in self._columns.items():
            if not isinstance(kind, ComponentType):
                continue  # a batch only lists these objects, and `add` may have replaced some
            start = 0
            for arrays in columns.sources:
                stop = start + len(arrays[0])
                for index, joined in columns.items():
                    arrays[index][:] = joined[start:stop]
                start = stop


class _Columns(dict[int, Array]):
    """One component's joined columns, by the index of their field."""

    __slots__ = ("_kind", "_parts", "sources")

    def __init__(self, parts: Sequence[Table | Excerpt], kind: type) -> None:
        self._parts = parts
        self._kind = kind
        self.sources: list[list[Array]] = []

    def __missing__(self, index: int) -> Array:
        self.sources = self.sources or [part.arrays(self._kind) for part in self._parts]
        joined = self[index] = np.concatenate([arrays[index] for arrays in self.sources])
        return joined
