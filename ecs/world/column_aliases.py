"""Keeps the arrays that stand for one column in agreement, while `edit` loops share theirs.

A table uses one of them. A caller may still hold any of the others and write to it, so each is kept
with the values that it was left with, and what differs from those is merged into the column.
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
class Piece:
    """An array that stands for one field of one part."""

    part: Part
    kind: type
    index: int
    array: Array

    @property
    def column(self) -> Array:
        """The array that the world reads and writes now."""
        return self.part.arrays(self.kind)[self.index]

    @property
    def is_in_use(self) -> bool:
        return self.column is self.array


class Aliases:
    def __init__(self) -> None:
        # By the id of each array that is not in use, in the order in which they were set aside.
        self._aside: dict[int, tuple[Piece, Array]] = {}

    @property
    def has_subsets(self) -> bool:
        """An excerpt's piece can never be in use, since it is not all of a column."""
        return any(isinstance(piece.part, RowSubset) for piece, _ in self._aside.values())

    def use(self, pieces: list[Piece]) -> None:
        """Bring these up to date, and make them their tables' columns."""
        self.merge()
        for piece in pieces:
            column = piece.column
            piece.array[:] = column
            if isinstance(piece.part, RowSubset):
                self._aside[id(piece.array)] = piece, column.copy()
            elif column is not piece.array:
                self._aside[id(column)] = replace(piece, array=column), column.copy()
                self._put_in_use(piece)

    def drop(self, pieces: list[Piece]) -> None:
        """Give each table back the array that it used before. A later write to these raises."""
        try:
            self.merge()
        finally:
            last = {(p.part, p.kind, p.index): p for p, _ in self._aside.values()}
            for piece in pieces:
                self._aside.pop(id(piece.array), None)
                if piece.is_in_use:
                    self._put_in_use(last[piece.part, piece.kind, piece.index])
                piece.array.setflags(write=False)

    def merge(self) -> None:
        """Raises, once all else has landed, if a cell was written through two arrays."""
        clashes = []
        for piece, was in self._aside.values():
            column = piece.column
            if (written := _differs(piece.array, was)).any():
                twice = written & _differs(column, was)
                np.copyto(column, piece.array, where=written & ~twice)
                if twice.any():
                    clashes.append((piece, piece.part.entities()[twice.argmax()]))
        for piece, was in self._aside.values():
            piece.array[:] = was[:] = piece.column
        for piece, entity in clashes:
            raise RuntimeError(
                f"{fields_of(piece.kind)[piece.index].label} of entity {entity} was written both "
                "through an `edit` loop and through an array that was kept from outside it; "
                "take the array from its batch at each use"
            )

    def _put_in_use(self, piece: Piece) -> None:
        assert isinstance(piece.part, Table)
        self._aside.pop(id(piece.array), None)
        piece.part.use_column(piece.kind, piece.index, piece.array)


def _differs(array: Array, other: Array) -> Mask:
    """By bits, so that a NaN is the same as itself."""
    bits = f"u{array.itemsize}"
    differs: Mask = array.view(bits) != other.view(bits)
    return differs
