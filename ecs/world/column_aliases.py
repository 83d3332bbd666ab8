"""Keeps several arrays for one column in agreement while `edit` loops are open.

The table uses one of them, the active alias. A caller may still write to an inactive one. So each
inactive alias has a copy of its last known values, and cells that differ merge into the column.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from ecs._util.arrays import Array, Mask
from ecs.world.component import fields_of
from ecs.world.row_subset import RowSubset
from ecs.world.table import Table

Part: TypeAlias = Table | RowSubset


@dataclass(slots=True, eq=False)
class Alias:
    """An array that holds one field of one table or row subset."""

    part: Part
    kind: type
    index: int
    array: Array

    @property
    def column(self) -> Array:
        """The array that the world reads and writes now."""
        return self.part.arrays(self.kind)[self.index]

    @property
    def is_active(self) -> bool:
        return self.column is self.array


class ColumnAliases:
    def __init__(self) -> None:
        # Each with its last known values, by the `id` of its array, in order of deactivation.
        self._inactive: dict[int, tuple[Alias, Array]] = {}

    @property
    def has_subsets(self) -> bool:
        """The alias of a row subset is never active, since it is only part of a column."""
        inactive = self._inactive.values()
        return bool(inactive) and any(isinstance(alias.part, RowSubset) for alias, _ in inactive)

    def use(self, aliases: list[Alias]) -> None:
        """Update these aliases, and make them their tables' columns."""
        self.merge()
        for alias in aliases:
            column = alias.column
            alias.array[:] = column
            if isinstance(alias.part, RowSubset):
                self._inactive[id(alias.array)] = alias, column.copy()
            elif column is not alias.array:
                self._inactive[id(column)] = replace(alias, array=column), column.copy()
                self._activate(alias)

    def drop(self, aliases: list[Alias]) -> None:
        """Give each table back the array that it used before. A later write to these raises."""
        try:
            self.merge()
        finally:
            last = {(p.part, p.kind, p.index): p for p, _ in self._inactive.values()}
            for alias in aliases:
                self._inactive.pop(id(alias.array), None)
                if alias.is_active:
                    self._activate(last[alias.part, alias.kind, alias.index])
                alias.array.setflags(write=False)

    def merge(self) -> None:
        """Apply all writes. Then raise if any cell was written through two arrays."""
        clashes = []
        for alias, was in self._inactive.values():
            if alias.array.tobytes() != was.tobytes():  # the quickest way to see that none differ
                column, written = alias.column, _differs(alias.array, was)
                twice = written & _differs(column, was)
                np.copyto(column, alias.array, where=written & ~twice)
                if twice.any():
                    clashes.append((alias, alias.part.entities()[twice.argmax()]))
        for alias, was in self._inactive.values():
            alias.array[:] = was[:] = alias.column
        for alias, entity in clashes:
            raise RuntimeError(
                f"{fields_of(alias.kind)[alias.index].label} of entity {entity} was written both "
                "through an `edit` loop and through an array that was kept from outside it; "
                "take the array from its batch at each use"
            )

    def _activate(self, alias: Alias) -> None:
        assert isinstance(alias.part, Table)
        self._inactive.pop(id(alias.array), None)
        alias.part.use_column(alias.kind, alias.index, alias.array)


def _differs(array: Array, other: Array) -> Mask:
    """Compares bits, so that a NaN equals itself."""
    bits = f"u{array.itemsize}"
    differs: Mask = array.view(bits) != other.view(bits)
    return differs
