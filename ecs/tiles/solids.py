"""Works out which of a map's cells are solid, from all of its layers."""

from functools import cache, partial

import numpy as np

from ecs._util.arrays import Array, distinct
from ecs.spatial.solid_grid import PLATFORM, Cell, cell_shape
from ecs.tiles.errors import within
from ecs.tiles.footprints import footprint, outlines_of, reach_of
from ecs.tiles.layers import Codes, TileLayer, Window, loaded_codes
from ecs.tiles.obstacles import obstacles_of
from ecs.tiles.tile import FLIP_BITS
from ecs.tiles.tiled.maps import MapFile
from ecs.tiles.tiled.properties import setting
from ecs.tiles.tileset import Outline

MOST_REACH = 256


class Solids:
    """Where tiles share a cell, a block wins over a slope, and a slope over a one-way platform."""

    def __init__(self, file: MapFile) -> None:
        self._file = file
        self._layers: dict[TileLayer, _Footprints] = {}
        footprints_on = cache(partial(_Footprints, file))
        for layer in file.layers:
            with within(f"the layer {layer.name!r}"):
                solid, one_way = (setting(layer.properties, n, bool) for n in ("solid", "one_way"))
            is_scenery = layer.style.parallax != (1, 1) or (solid is False and not one_way)
            if isinstance(layer, TileLayer) and not is_scenery:
                self._layers[layer] = footprints_on(bool(solid), bool(one_way))
        obstacles = obstacles_of(file)
        self.boxes = obstacles.boxes
        self._fixed = np.zeros(file.window.shape, np.uint32)  # the ranked cells that objects fill
        for window, cell in obstacles.cells:
            part = self._fixed[window.clipped(file.window).slices]
            np.maximum(part, _ranked(cell), out=part)

    def cells(self, window: Window, codes_of: Codes = loaded_codes) -> Array:
        ranked = self._fixed[window.slices].copy()
        for layer, footprints in self._layers.items():
            shift = self._shift(layer)
            source = window.moved(-shift[0], -shift[1]).grown(footprints.reach)
            source = source.clipped(self._file.window)
            place = source.moved(shift[0] - window.left, shift[1] - window.top)
            footprints.stamp(codes_of(layer, source), place, ranked)
        return ranked.astype(np.uint16)

    def affected(self, layer: TileLayer, column: int, row: int) -> Window:
        """The cells that a tile in this place could fill."""
        if (footprints := self._layers.get(layer)) is None:
            return Window(0, 0, 0, 0)
        cell = Window(column, row, column + 1, row + 1).moved(*self._shift(layer))
        return cell.grown(footprints.reach).clipped(self._file.window)

    def _shift(self, layer: TileLayer) -> tuple[int, int]:
        (x, y), (width, height) = layer.style.offset, self._file.cell_size
        return round(x / width), round(y / height)


class _Footprints:
    """The cells that each code fills on one kind of layer, worked out when it is first met."""

    def __init__(self, file: MapFile, solid: bool, one_way: bool) -> None:
        self._file = file
        self._outlines: dict[int, list[Outline]] = {}  # by the tile's number
        self._own = np.zeros(file.tilesets.code_count, np.uint32)  # the tile's own cell, ranked
        self._overhangs: dict[int, list[tuple[int, int, int]]] = {}
        self._is_new = np.zeros(len(self._own), bool)
        self._is_large = np.zeros(len(self._own), bool)
        self.reach = 0
        for number, data in file.tilesets.by_number.items():
            if outlines := outlines_of(data, solid=solid, one_way=one_way):
                self._outlines[number] = outlines
                self._is_new[number << FLIP_BITS : number + 1 << FLIP_BITS] = True
                self.reach = max(self.reach, reach_of(data, outlines, file.cell_size))
                if self.reach > MOST_REACH:
                    raise ValueError(
                        f"tile {data.tile.id} of the tileset {data.tile.tileset!r} is solid "
                        f"further from its cell than the limit of {MOST_REACH} cells"
                    )

    def stamp(self, codes: Array, place: Window, ranked: Array) -> None:
        """Merge what the tiles fill into `ranked`, in which they lie at `place`."""
        for code in distinct(codes[self._is_new[codes]]).tolist():
            self._learn(code)
        inside = place.clipped(Window(0, 0, ranked.shape[1], ranked.shape[0]))
        own = self._own[codes[inside.moved(-place.left, -place.top).slices]]
        np.maximum(ranked[inside.slices], own, out=ranked[inside.slices])
        rows, columns = self._is_large[codes].nonzero()
        large = codes[rows, columns]
        for code in distinct(large).tolist():
            xs, ys = columns[large == code] + place.left, rows[large == code] + place.top
            for column, row, cell in self._overhangs[code]:
                x, y = xs + column, ys + row
                fits = (x >= 0) & (x < ranked.shape[1]) & (y >= 0) & (y < ranked.shape[0])
                ranked[y[fits], x[fits]] = np.maximum(ranked[y[fits], x[fits]], cell)

    def _learn(self, code: int) -> None:
        self._is_new[code] = False
        data, outlines = self._file.tilesets.data(code), self._outlines[code >> FLIP_BITS]
        for (column, row), cell in footprint(data, outlines, code, self._file.cell_size):
            if column or row:
                self._overhangs.setdefault(code, []).append((column, row, _ranked(cell)))
                self._is_large[code] = True
            else:
                self._own[code] = max(self._own[code], _ranked(cell))


def _ranked(cell: int) -> int:
    """The cell in the low 16 bits, under what decides between two."""
    kind, left, right = cell_shape(cell)
    if cell == Cell.EMPTY:
        return 0
    return ((kind != PLATFORM) << 8 | round((left + right) * 100)) << 16 | cell
