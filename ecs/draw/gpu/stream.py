"""A frame as the GPU takes it: quads in drawing order, and the passes that come between them."""

from enum import IntEnum
from typing import NamedTuple, TypeAlias

import numpy as np

from ecs._util.arrays import Array
from ecs.draw.columns import Column
from ecs.draw.items import Bloom

ENTRY = 8  # floats in each entry of the table
TABLE_WIDTH = 256  # entries in each line of the table's texture


class Kind(IntEnum):
    """What a quad shows, and what its entry in the table holds."""

    SPRITE = 0  # x, y, width and height in the atlas, and the world units to a texel
    # A sprite's kind is any sum of these three.
    ADDED = 1
    SHARP = 2
    FITTED = 4  # upright, with its edges on whole pixels
    BOX = 8  # the corners' radius, and the outline's width or 0
    ADDED_BOX = 9
    POLYGON = 10  # an edge's two ends; its polygon's first entry, edges and outline's width
    EDGE = 11
    LIGHT = 12
    BLOOM = 13
    VIGNETTE = 14


class Quads(NamedTuple):
    """Each field is a column, or one value for all. `x, y` is the centre.

    Lengths are pixels. Sprites, which are many, leave their arithmetic to the shader unless they
    are fitted: `x, y` is in the canvas's units, `width` is the scale, and `height` is the stretch.
    A negative `width` or `height` flips a sprite.
    """

    x: Column
    y: Column
    angle: Column
    width: Column
    height: Column
    color: Column  # a 32-bit float holds 0xRRGGBB exactly
    opacity: Column
    kind: Column
    entry: Column


class Run(NamedTuple):
    """Quads that one call draws."""

    first: int
    length: int


class LightMap(NamedTuple):
    """Lights to add up for a later `LIGHT` quad. Each has an entry in the table."""

    ambient: int
    first: int
    length: int


Step: TypeAlias = Run | LightMap | Bloom


class Stream:
    """Collects a frame, and packs it for one upload.

    The table, of what quads share or look through, comes first. Then each field of the quads has a
    plane to itself, because numpy fills those several times as fast as it interleaves.
    """

    def __init__(self) -> None:
        self._memory = np.empty(0, np.float32)
        self.clear()

    def clear(self) -> None:
        self.count = 0
        self._blocks: list[tuple[slice, Quads, int]] = []
        self._singles: dict[int, tuple[float, ...]] = {}
        self._table: list[Array] = []
        self._first_entries: dict[int, int] = {}  # of each array in the table, by its id
        self._entry_count = 0
        self._steps: list[Step] = []
        self._run_start = 0
        self._run_is_lit = False

    @property
    def table_lines(self) -> int:
        return -(-self._entry_count // TABLE_WIDTH)

    def add(self, count: int, quads: Quads, entries: Array) -> None:
        """`quads.entry` indexes `entries`."""
        if count:
            self._blocks.append((slice(self.count, self.count + count), quads, self.enter(entries)))
            self.count += count

    def add_one(self, *fields: float) -> None:
        """A single quad, as the fields of `Quads`, whose entry is one that `enter` numbered."""
        self._singles[self.count] = fields
        self.count += 1

    def enter(self, entries: Array) -> int:
        """Put an array of entries in the table, once, and return the number of its first."""
        if id(entries) not in self._first_entries:
            self._first_entries[id(entries)] = self._entry_count
            self._table.append(entries)
            self._entry_count += len(entries)
        return self._first_entries[id(entries)]

    def light(self, lights: LightMap) -> None:
        """A map depends on no picture, so it is made ahead of the open run, if that needs none."""
        if self._run_is_lit:
            self._end_run()
        self._steps.append(lights)
        self._run_is_lit = True

    def bloom(self, bloom: Bloom) -> None:
        self._end_run()
        self._steps.append(bloom)

    def steps(self) -> list[Step]:
        self._end_run()
        return self._steps

    def offsets(self, first: int) -> list[int]:
        """Where each field of this quad lies in what `pack` returns, in bytes."""
        start = self._table_floats + first
        return [4 * (start + plane * self.count) for plane in range(len(Quads._fields))]

    def pack(self) -> Array:
        """Everything as 32-bit floats, in memory that the next call uses again."""
        start = self._table_floats
        end = start + len(Quads._fields) * self.count
        if len(self._memory) < end:
            self._memory = np.zeros(2 * end, np.float32)
        table = self._memory[: self._entry_count * ENTRY].reshape(-1, ENTRY)
        planes = self._memory[start:end].reshape(len(Quads._fields), self.count)
        with np.errstate(over="ignore"):  # what a float cannot hold is far out of view
            if self._table:
                np.concatenate(self._table, out=table)
            if self._singles:
                planes.T[list(self._singles)] = list(self._singles.values())
            for rows, quads, first_entry in self._blocks:
                for plane, column in enumerate(quads):
                    # To fill is quicker than to convert the same number over and over.
                    if isinstance(column, np.ndarray) and column.strides == (0,):
                        column = column.item(0)
                    planes[plane, rows] = column
                if first_entry:
                    planes[-1, rows] += first_entry
        return self._memory[:end]

    @property
    def _table_floats(self) -> int:
        return self.table_lines * TABLE_WIDTH * ENTRY

    def _end_run(self) -> None:
        if self.count > self._run_start:
            self._steps.append(Run(self._run_start, self.count - self._run_start))
        self._run_start, self._run_is_lit = self.count, False
