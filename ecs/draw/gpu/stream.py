"""A frame as the GPU takes it: quads in drawing order, and the passes that come between them."""

from enum import IntEnum
from typing import NamedTuple, TypeAlias

import numpy as np

from ecs.arrays import Array
from ecs.draw.items import Bloom

TABLE_WIDTH = 256  # rows of four floats, in each line of the table's texture

Column: TypeAlias = Array | float
Row: TypeAlias = tuple[float, float, float, float]


class Kind(IntEnum):
    """What a quad shows, and what its `detail` holds."""

    SPRITE = 0  # its image's x, y, width and height in the atlas
    ADDED_SPRITE = 1
    BOX = 2  # the corners' radius, and the outline's width or 0
    ADDED_BOX = 3
    POLYGON = 4  # its first edge in the table, and how many it has
    EDGE = 5  # the same, then the outline's width, and which edge this is
    LIGHT = 6
    BLOOM = 7
    VIGNETTE = 8


class Quads(NamedTuple):
    """Each field is a column, or one value for all. `x, y` is the centre.

    Lengths are pixels. Sprites, which are many, leave their arithmetic to the shader: `x, y` is
    in the canvas's units, `width` is such units to a texel, and `height` is the stretch.
    """

    x: Column
    y: Column
    angle: Column
    width: Column
    height: Column
    color: Column  # a 32-bit float holds 0xRRGGBB exactly
    opacity: Column
    kind: Column
    detail: Array | Row


_PLANES = len(Quads._fields) - 1  # of single floats; `detail` takes four more


class Run(NamedTuple):
    """Quads that one call draws."""

    first: int
    length: int


class LightMap(NamedTuple):
    """Lights to add up for a later `LIGHT` quad. Each has two rows of the table."""

    ambient: int
    first: int
    length: int


Step: TypeAlias = Run | LightMap | Bloom


class Stream:
    """Collects a frame, and packs it for one upload.

    The table, of polygons' edges and of lights, comes first. Then each field of the quads has a
    plane to itself, because numpy fills those several times as fast as it interleaves.
    """

    def __init__(self) -> None:
        self._memory = np.empty(0, np.float32)
        self.clear()

    def clear(self) -> None:
        self.count = 0
        self._blocks: list[tuple[slice, Quads]] = []
        self._singles: list[tuple[float, ...]] = []
        self._single_places: list[int] = []
        self._table: list[Array] = []
        self._table_rows = 0
        self._steps: list[Step] = []
        self._run_start = 0
        self._run_is_lit = False

    @property
    def table_lines(self) -> int:
        return -(-self._table_rows // TABLE_WIDTH)

    def add(self, count: int, quads: Quads) -> None:
        self._blocks.append((slice(self.count, self.count + count), quads))
        self.count += count

    def add_one(self, *fields: float) -> None:
        """A single quad: the fields of `Quads`, with `detail` spread out."""
        self._singles.append(fields)
        self._single_places.append(self.count)
        self.count += 1

    def add_rows(self, rows: Array) -> int:
        """Put rows of four in the table, and return the place of the first."""
        self._table.append(rows)
        self._table_rows += len(rows)
        return self._table_rows - len(rows)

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
        start = self.table_lines * TABLE_WIDTH * 4
        planes = [start + plane * self.count + first for plane in range(_PLANES)]
        return [4 * each for each in (*planes, start + _PLANES * self.count + 4 * first)]

    def pack(self) -> Array:
        """Everything as 32-bit floats, in memory that the next call uses again."""
        start = self.table_lines * TABLE_WIDTH * 4
        middle, end = start + _PLANES * self.count, start + (_PLANES + 4) * self.count
        if len(self._memory) < end:
            self._memory = np.zeros(2 * end, np.float32)
        planes = self._memory[start:middle].reshape(_PLANES, self.count)
        details = self._memory[middle:end].reshape(self.count, 4)
        with np.errstate(over="ignore"):  # what a float cannot hold is far out of view
            if self._table:
                np.concatenate(self._table, out=self._memory[: 4 * self._table_rows].reshape(-1, 4))
            if self._singles:
                singles, places = np.array(self._singles, np.float32), np.array(self._single_places)
                planes[:, places], details[places] = singles[:, :_PLANES].T, singles[:, _PLANES:]
            fields = *planes, details
            for rows, quads in self._blocks:
                for field, column in zip(fields, quads, strict=True):
                    field[rows] = column
        return self._memory[:end]

    def _end_run(self) -> None:
        if self.count > self._run_start:
            self._steps.append(Run(self._run_start, self.count - self._run_start))
        self._run_start, self._run_is_lit = self.count, False
