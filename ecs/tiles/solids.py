"""Works out which of a map's cells are solid, from all of its tile layers."""

import numpy as np

from ecs._util.arrays import Array
from ecs.spatial.solid_grid import PLATFORM, Cell, cell_shape
from ecs.tiles.errors import within
from ecs.tiles.footprints import footprint
from ecs.tiles.layers import Codes, TileLayer, Window, loaded_codes
from ecs.tiles.tiled.maps import MapFile
from ecs.tiles.tiled.properties import setting


class Solids:
    """Where tiles share a cell, a block wins over a slope, and a slope over a one-way platform."""

    def __init__(self, file: MapFile) -> None:
        self._file = file
        self._layers: dict[TileLayer, _Footprints] = {}
        kinds: dict[tuple[bool, bool], _Footprints] = {}
        for layer in file.layers:
            with within(f"the layer {layer.name!r}"):
                solid, one_way = (setting(layer.properties, n, bool) for n in ("solid", "one_way"))
            is_scenery = layer.style.parallax != (1, 1) or (solid is False and not one_way)
            if isinstance(layer, TileLayer) and not is_scenery:
                kind = bool(solid), bool(one_way)
                self._layers[layer] = kinds.get(kind) or _Footprints(file, *kind)
                kinds[kind] = self._layers[layer]

    def cells(self, window: Window, codes_of: Codes = loaded_codes) -> Array:
        ranked = np.zeros(window.shape, np.uint32)
        for layer, footprints in self._layers.items():
            shift = self._shift(layer)
            source = window.moved(-shift[0], -shift[1]).grown(footprints.reach)
            source = source.clipped(self._file.window)
            place = source.moved(shift[0] - window.left, shift[1] - window.top)
            footprints.stamp(codes_of(layer, source), place, ranked)
        return ranked.astype(np.uint16)

    def affected(self, layer: TileLayer, column: int, row: int, code: int) -> Window:
        """The cells that may differ once this tile has been put in a cell."""
        if (footprints := self._layers.get(layer)) is None:
            return Window(0, 0, 0, 0)
        footprints.learn(code)
        cell = Window(column, row, column + 1, row + 1).moved(*self._shift(layer))
        return cell.grown(footprints.reach).clipped(self._file.window)

    def _shift(self, layer: TileLayer) -> tuple[int, int]:
        (x, y), (width, height) = layer.style.offset, self._file.cell_size
        return round(x / width), round(y / height)


class _Footprints:
    """The cells that each code fills on one kind of layer, worked out when it is first met."""

    def __init__(self, file: MapFile, solid: bool, one_way: bool) -> None:
        self._file, self._solid, self._one_way = file, solid, one_way
        self._is_known = np.zeros(file.tilesets.code_count, bool)
        self._is_known[0] = True
        self._own = np.zeros(len(self._is_known), np.uint32)  # the tile's own cell, ranked
        self._overhangs: dict[int, list[tuple[int, int, int]]] = {}
        self.reach = 0
        """The furthest that a tile met so far overhangs its cell."""

    def learn(self, code: int) -> None:
        if self._is_known[code]:
            return
        self._is_known[code] = True
        data, size = self._file.tilesets.data(code), self._file.cell_size
        cells = footprint(data, code, size, solid=self._solid, one_way=self._one_way)
        for (column, row), cell in cells:
            if column or row:
                self._overhangs.setdefault(code, []).append((column, row, _ranked(cell)))
                self.reach = max(self.reach, abs(column), abs(row))
            else:
                self._own[code] = max(self._own[code], _ranked(cell))

    def stamp(self, codes: Array, place: Window, ranked: Array) -> None:
        """Merge what the tiles fill into `ranked`, in which they lie at `place`."""
        for code in np.unique(codes[~self._is_known[codes]]).tolist():
            self.learn(code)
        inside = place.clipped(Window(0, 0, ranked.shape[1], ranked.shape[0]))
        own = self._own[codes[inside.moved(-place.left, -place.top).slices]]
        np.maximum(ranked[inside.slices], own, out=ranked[inside.slices])
        rows, columns = np.nonzero(np.isin(codes, list(self._overhangs)))
        large = codes[rows, columns]
        for code in np.unique(large).tolist():
            xs, ys = columns[large == code] + place.left, rows[large == code] + place.top
            for column, row, cell in self._overhangs[code]:
                x, y = xs + column, ys + row
                fits = (x >= 0) & (x < ranked.shape[1]) & (y >= 0) & (y < ranked.shape[0])
                ranked[y[fits], x[fits]] = np.maximum(ranked[y[fits], x[fits]], cell)


def _ranked(cell: int) -> int:
    """The cell in the low 16 bits, under what decides between two."""
    kind, left, right = cell_shape(cell)
    if cell == Cell.EMPTY:
        return 0
    return ((kind != PLATFORM) << 8 | round((left + right) * 100)) << 16 | cell
