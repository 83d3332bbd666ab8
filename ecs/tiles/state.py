"""The simulation state of a scene's map, which snapshots and saves hold."""

from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from ecs._util.arrays import Array, Ids
from ecs._util.stored_names import stored_as
from ecs.spatial import SolidGrid
from ecs.stock.camera import CameraBounds
from ecs.tiles.changes import Changes
from ecs.tiles.layers import TileLayer
from ecs.tiles.tile import FLIP_BITS
from ecs.tiles.tile_map import TileMap


@stored_as("ecs.tiles.MapCells")
@dataclass(frozen=True, slots=True)
class _MapCells:
    """A `CellSource`, so that neither a snapshot nor a save holds the map's solid cells."""

    name: str
    map: TileMap = field(compare=False)

    @property
    def cells(self) -> Array:
        return self.map.core.cells


@stored_as("ecs.tiles.TilesState")
@dataclass(init=False, slots=True)
class TilesState:
    """What the plugin needs of `Tiles`. The digest reads `edition` in place of the map."""

    map: TileMap = field(compare=False)
    grid: SolidGrid = field(compare=False)  # the same object as the resource
    bounds: CameraBounds  # the resource too, unless the game has its own
    edition: str
    changes: Changes
    first_numbers: tuple[tuple[str, int], ...]  # by which the changes' codes were made
    object_ids: Array  # in order
    entities: Ids  # what each of those objects was spawned as

    def __init__(self, tile_map: TileMap) -> None:
        self.map = tile_map
        self.object_ids, self.entities = np.zeros(0, np.int64), np.zeros(0, np.int64)
        self._start()

    def put(self, layer: TileLayer, column: int, row: int, code: int) -> None:
        solids, codes = self.map.core.solids, self.changes.codes
        window = solids.affected(layer, column, row)
        before = solids.cells(window, codes)
        self.changes.put(layer, column, row, code)
        after = solids.cells(window, codes)
        for down, across in zip(*(before != after).nonzero(), strict=True):
            self.grid[window.left + int(across), window.top + int(down)] = after.item(down, across)

    def adapt(self) -> None:
        """Redo the changes on a map that was edited after the save, as far as they still apply."""
        changes, firsts, core = self.changes, self.first_numbers, self.map.core
        layers = {layer.id: layer for layer in core.tile_layers}
        self._start()
        for layer, column, row, code in changes.each():
            with suppress(KeyError):
                if number := code >> FLIP_BITS:
                    name, first = [each for each in firsts if each[1] <= number][-1]
                    code += core.file.tilesets.number(name, number - first) - number << FLIP_BITS
                if column < self.map.columns and row < self.map.rows:
                    self.put(layers[layer], column, row, code)

    def _start(self) -> None:
        core = self.map.core
        self.edition, self.changes = core.edition, Changes()
        self.first_numbers = tuple(core.file.tilesets.first_numbers.items())
        self.grid = SolidGrid(_MapCells(core.edition, self.map), self.map.tile_size)
        self.bounds = CameraBounds(0, 0, *self.map.size)
