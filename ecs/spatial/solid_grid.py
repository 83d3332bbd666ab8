"""The level's walls, floors and slopes as a grid of cells, for bodies, rays and path finding."""

from __future__ import annotations

import hashlib
import math
import operator
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from textwrap import dedent
from typing import Final, Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from ecs._util.arrays import Array
from ecs._util.stored_names import stored_as

MOST_CELLS = 2**26

# A cell is 16 bits. A slope has its kind in the top two, and then seven for each edge's height.
EMPTY, SOLID, ONE_WAY = 0, 1, 2
FLOOR, CEILING, PLATFORM = 1, 2, 3
_HEIGHTS = 96  # so that halves, thirds, and the pixels of a tile of 16, 24, 32 or 48 are exact


def cell_shape(cell: int) -> tuple[int, float, float]:
    """Its kind, and how much of its left and right edges it fills. Kernels can compile this.

    A `FLOOR` fills from the bottom up, and a `CEILING` from the top down. A `PLATFORM` is only
    the top surface of such a floor. An empty cell's kind is 0.
    """
    if cell == EMPTY:
        return 0, 0.0, 0.0
    if cell <= ONE_WAY:
        return FLOOR if cell == SOLID else PLATFORM, 1.0, 1.0
    return cell >> 14, (cell >> 7 & 127) / _HEIGHTS, (cell & 127) / _HEIGHTS


class Cell:
    """What a cell of a `SolidGrid` holds. Each is an `int`, so an array can hold them."""

    EMPTY: Final = EMPTY
    SOLID: Final = SOLID
    ONE_WAY: Final = ONE_WAY
    """It stops only what falls onto its top edge."""

    @staticmethod
    def slope(left: float, right: float, *, ceiling: bool = False, one_way: bool = False) -> int:
        """A cell that is filled to these heights at its edges, from 0 to 1, to the nearest 96th.

        `slope(0, 1)` rises to the right, and `slope(0.5, 0.5)` is half a block. With `ceiling`
        it hangs from the cell's top. With `one_way` it stops only what falls onto it.
        """
        if not (0 <= left <= 1 and 0 <= right <= 1):
            raise ValueError(f"a slope's heights are from 0 to 1, not {left!r} and {right!r}")
        if ceiling and one_way:
            raise ValueError("a ceiling cannot be one-way")
        edges = round(left * _HEIGHTS), round(right * _HEIGHTS)
        if edges == (0, 0):
            return EMPTY
        if edges == (_HEIGHTS, _HEIGHTS):
            return ONE_WAY if one_way else SOLID
        kind = CEILING if ceiling else PLATFORM if one_way else FLOOR
        return kind << 14 | edges[0] << 7 | edges[1]


_LEGEND = {"#": SOLID, "-": ONE_WAY, "/": Cell.slope(0, 1), "\\": Cell.slope(1, 0)}


@runtime_checkable
class CellSource(Protocol):
    """Cells that never change, such as a tile map's. It is saved in place of the cells."""

    @property
    def name(self) -> str:
        """Sources with different cells have different names."""

    @property
    def cells(self) -> Array:
        """A read-only, C-contiguous `uint16` array, by row and column. Asking must be quick."""


@stored_as("ecs.spatial.PackedCells")
@dataclass(frozen=True, slots=True)
class _PackedCells:
    """Snapshots share bytes, where they would copy an array."""

    name: str
    shape: tuple[int, ...]
    packed: bytes = field(compare=False, repr=False)

    @classmethod
    def of(cls, cells: Array) -> Self:
        raw = cells.astype("<u2").tobytes()
        name = hashlib.blake2b(repr(cells.shape).encode() + raw, digest_size=16).hexdigest()
        return cls(name, cells.shape, zlib.compress(raw, 3))

    @property
    def cells(self) -> Array:
        return _unpacked(self)


@lru_cache(maxsize=4)  # a rewind makes a new grid on every frame
def _unpacked(source: _PackedCells) -> Array:
    size = 2 * min(math.prod(source.shape), MOST_CELLS)
    raw = zlib.decompressobj().decompress(source.packed, size)
    return np.frombuffer(raw, "<u2").reshape(source.shape)


@stored_as("ecs.spatial.SolidGrid")
@dataclass(init=False, repr=False, slots=True)
class SolidGrid:
    """A resource: the level's cells, by `grid[column, row]`. All around it is empty.

    `cells` is an array or nested lists, by row and column, of `Cell` values or booleans.
    `cell_size` is a number, or a width and a height. `origin` is its top left corner.

    Example:
        ```python
        from ecs.spatial import Cell, SolidGrid

        grid = SolidGrid.from_text(["..--..", "######"], cell_size=16)
        grid[grid.cell_at(40, 20)] = Cell.EMPTY  # dig a hole
        assert grid[2, 1] == Cell.EMPTY and grid[2, 0] == Cell.ONE_WAY
        ```
    """

    cell_width: float
    cell_height: float
    origin: tuple[float, float]
    # The digest reads only the name and the checksum, which stand for the two fields after them.
    _name: str
    _checksum: int
    _source: CellSource = field(compare=False)
    _changes: dict[int, int] = field(compare=False)  # by flat index
    _changed_cells: Array | None = field(default=None, init=False, compare=False)

    def __init__(
        self,
        cells: ArrayLike | CellSource,
        cell_size: float | tuple[float, float],
        origin: tuple[float, float] = (0, 0),
    ) -> None:
        width, height = np.broadcast_to(np.array(cell_size, float), 2).tolist()
        x, y = map(float, origin)
        if not (0 < width < math.inf and 0 < height < math.inf):
            raise ValueError(f"cell_size must be finite and above 0, not {cell_size!r}")
        if not (math.isfinite(x) and math.isfinite(y)):
            raise ValueError(f"origin must be finite, not {origin!r}")
        self.cell_width, self.cell_height, self.origin = width, height, (x, y)
        self._source = cells if isinstance(cells, CellSource) else _PackedCells.of(_checked(cells))
        self._name, self._checksum = self._source.name, 0
        self._changes, self._changed_cells = {}, None

    @classmethod
    def from_text(
        cls,
        rows: str | Iterable[str],
        cell_size: float | tuple[float, float],
        origin: tuple[float, float] = (0, 0),
        legend: Mapping[str, int] | None = None,
    ) -> Self:
        r"""`#` is solid, `-` is one-way, and `/` and `\` are slopes. All else is empty.

        `legend` adds characters or changes them. One string is split into lines, without its
        indentation and the blank lines around it.
        """
        if isinstance(rows, str):
            rows = dedent(rows.removeprefix("\ufeff").replace("\r\n", "\n")).strip("\n").split("\n")
        lines = [row.rstrip("\r\n") for row in rows]
        shape = len(lines), max(map(len, lines), default=0)
        _check_size(shape)
        text = "".join(line.ljust(shape[1], "\0") for line in lines)
        characters = np.frombuffer(text.encode("utf-32-le"), "<u4").reshape(shape)
        cells = np.zeros(shape, np.uint16)
        for character, cell in {**_LEGEND, **(legend or {})}.items():
            if len(character) != 1:
                raise ValueError(f"a legend's keys are single characters, not {character!r}")
            cells[characters == ord(character)] = _checked([[cell]])[0, 0]
        return cls(cells, cell_size, origin)

    @property
    def columns(self) -> int:
        """How many cells wide it is."""
        return int(self._source.cells.shape[1])

    @property
    def rows(self) -> int:
        """How many cells high it is."""
        return int(self._source.cells.shape[0])

    @property
    def cells(self) -> Array:
        """The cells as they are now: a read-only `uint16` array, by row and column."""
        if not self._changes:
            return self._source.cells
        if self._changed_cells is None:
            self._changed_cells = self._source.cells.copy()
            self._changed_cells.flat[list(self._changes)] = list(self._changes.values())
        view = self._changed_cells.view()
        view.flags.writeable = False
        return view

    @property
    def version(self) -> tuple[object, ...]:
        """A key for caches. It is equal when the cells are, even after a rewind or a load."""
        return self._name, self._checksum, self.cell_width, self.cell_height, self.origin

    def copy(self) -> Self:
        """Another grid with the same cells, which can be changed by itself."""
        twin = type(self)(self._source, (self.cell_width, self.cell_height), self.origin)
        for index, cell in self._changes.items():
            twin[index % self.columns, index // self.columns] = cell
        return twin

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """The column and row that hold a point of the world. They may be outside the grid."""
        left, top = self.origin
        return math.floor((x - left) / self.cell_width), math.floor((y - top) / self.cell_height)

    def center_of(self, column: int, row: int) -> tuple[float, float]:
        """The point of the world in the middle of a cell."""
        left, top = self.origin
        return left + (column + 0.5) * self.cell_width, top + (row + 0.5) * self.cell_height

    def __getitem__(self, place: tuple[int, int]) -> int:
        """The cell in a column and a row. Outside the grid it is empty."""
        index = self._index(place)
        return EMPTY if index is None else self._changes.get(index, self._source.cells.item(index))

    def __setitem__(self, place: tuple[int, int], cell: int) -> None:
        """Change a cell. Snapshots and saves hold only the cells that differ from the start."""
        index, cell = self._index(place), operator.index(cell)
        if index is None:
            raise IndexError(f"{place} is outside a grid of {self.columns} by {self.rows} cells")
        if not 0 <= cell <= ONE_WAY:
            _checked([[cell]])
        if index in self._changes:
            self._checksum ^= _hashed(index, self._changes.pop(index))
        if cell != self._source.cells.item(index):
            self._changes[index] = cell
            self._checksum ^= _hashed(index, cell)
        if self._changed_cells is not None:
            self._changed_cells.flat[index] = cell

    def __repr__(self) -> str:
        return f"<SolidGrid of {self.columns} by {self.rows} cells>"

    def _index(self, place: tuple[int, int]) -> int | None:
        (column, row), (rows, columns) = map(operator.index, place), self._source.cells.shape
        return row * columns + column if 0 <= column < columns and 0 <= row < rows else None


def _hashed(index: int, cell: int) -> int:
    return int.from_bytes(hashlib.blake2b((index << 16 | cell).to_bytes(8), digest_size=7).digest())


def _check_size(shape: tuple[int, ...]) -> None:
    if math.prod(shape) > MOST_CELLS:
        raise ValueError(
            f"a SolidGrid holds at most {MOST_CELLS:,} cells, not {shape[1]:,} by {shape[0]:,}"
        )


def _checked(given: ArrayLike) -> Array:
    cells = np.asarray(given)
    if cells.dtype.kind in "US":
        raise TypeError("to make a SolidGrid of rows of text, call SolidGrid.from_text")
    if cells.ndim != 2 or cells.dtype.kind not in "biuf":
        raise ValueError(f"cells are rows of numbers, not {cells.dtype} of shape {cells.shape}")
    _check_size(cells.shape)
    for cell in np.unique(cells[(cells != EMPTY) & (cells != SOLID)]).tolist():
        is_slope = 1 << 14 <= cell < 1 << 16 and cell % 1 == 0
        if cell != ONE_WAY and not (is_slope and 0 < max(cell_shape(int(cell))[1:]) <= 1):
            raise ValueError(f"{cell!r} is not Cell.EMPTY, SOLID, ONE_WAY or a Cell.slope(...)")
    return cells
