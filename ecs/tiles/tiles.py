"""`Tiles`: a scene's map as it is now."""

import math
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ecs._util.checks import finite
from ecs._util.stored_names import stored_as
from ecs.tiles.layers import TileLayer
from ecs.tiles.map_object import MapObject
from ecs.tiles.state import TilesState
from ecs.tiles.tile import Tile
from ecs.tiles.tile_map import TileMap
from ecs.world.fields import NO_ENTITY


@stored_as("ecs.tiles.Tiles")
@dataclass(slots=True, repr=False)
class Tiles:
    """A resource: the tiles of the scene's map as they are now, and its objects' entities.

    A layer goes by its name in Tiled, or as `"group/layer"`. Columns and rows count from 0 at the
    top left. Change tiles only in `FIXED` systems and commands, like any simulation state.

    Example:
        ```python
        from ecs import Scene
        from ecs.tiles import TileMap, TileMapPlugin, Tiles

        scene = Scene()
        spawn = {"hero": None, "coin": None, "lift": None}
        scene.add_plugin(TileMapPlugin(TileMap.load("level.tmx"), spawn))
        tiles = scene.world.resource(Tiles)
        tiles.set("ground", *tiles.cell_at(40, 152), None)  # dig a hole
        assert tiles.at(40, 152, "ground") is None
        ```
    """

    core: TilesState

    @property
    def map(self) -> TileMap:
        """The map as it was loaded."""
        return self.core.map

    def cell_at(self, x: float, y: float, layer: str | None = None) -> tuple[int, int]:
        """The column and row that hold a point. Name the `layer` if it has an offset."""
        return self._cell(x, y, None if layer is None else self.map.core.tile_layer(layer))

    def get(self, layer: str, column: int, row: int) -> Tile | None:
        """The tile in a cell. It is None if the cell is empty, or outside the map."""
        return self._tile(self.map.core.tile_layer(layer), column, row)

    def set(self, layer: str, column: int, row: int, tile: Tile | str | None) -> None:
        """Put a tile in a cell, or the first tile of a class, or None. The solid cells follow."""
        target, column, row = self.map.core.tile_layer(layer), *map(operator.index, (column, row))
        if not self._contains(column, row):
            raise IndexError(f"the cell {column}, {row} is outside {self.map!r}")
        if not isinstance(tile, Tile | str | None):
            raise TypeError(f"set takes a tile, its class or None, not {tile!r}; see TileMap.tile")
        code = self.map.core.file.tilesets.code(
            self.map.tile(tile) if isinstance(tile, str) else tile
        )
        if code != self.core.changes.code(target, column, row):
            self.core.put(target, column, row, code)

    def at(self, x: float, y: float, layer: str | None = None) -> Tile | None:
        """The tile in the cell under a point: on one layer, or the topmost that has no parallax."""
        if layer is not None:
            return self.get(layer, *self.cell_at(x, y, layer))
        return next((tile for _, tile in reversed(list(self._stack(x, y)))), None)

    def properties_at(self, x: float, y: float) -> dict[str, Any]:
        """The properties of all the tiles under a point, and of their layers. The topmost win."""
        properties: dict[str, Any] = {}
        for layer, tile in self._stack(x, y):
            properties |= layer.properties | tile.properties
        return properties

    def entity(self, placed: MapObject | str) -> int:
        """What an object, or the object of a name, was spawned as. It may have despawned since."""
        placed = self.map.object(placed) if isinstance(placed, str) else placed
        ids, entities = self.core.object_ids, self.core.entities
        at = ids.searchsorted(placed.id)
        if at == len(ids) or ids[at] != placed.id or entities[at] == NO_ENTITY:
            raise KeyError(
                f"{placed} has no entity: it is not spawned, or its function returned none"
            )
        return int(entities[at])

    def object_of(self, entity: int) -> MapObject | None:
        """The object that an entity was spawned for, if any."""
        found = self.core.object_ids[self.core.entities == entity].tolist()
        return self.map.core.file.objects.get(found[0]) if found and entity != NO_ENTITY else None

    def __repr__(self) -> str:
        return f"<Tiles of {self.map.name!r}>"

    def _stack(self, x: float, y: float) -> Iterator[tuple[TileLayer, Tile]]:
        for layer in self.map.core.tile_layers:
            if layer.style.parallax == (1, 1) and (
                tile := self._tile(layer, *self._cell(x, y, layer))
            ):
                yield layer, tile

    def _cell(self, x: float, y: float, layer: TileLayer | None) -> tuple[int, int]:
        (left, top), (width, height) = layer.style.offset if layer else (0, 0), self.map.tile_size
        x, y = finite("x", x) - left, finite("y", y) - top
        return math.floor(x / width), math.floor(y / height)

    def _contains(self, column: int, row: int) -> bool:
        return 0 <= column < self.map.columns and 0 <= row < self.map.rows

    def _tile(self, layer: TileLayer, column: int, row: int) -> Tile | None:
        column, row = operator.index(column), operator.index(row)
        if not self._contains(column, row):
            return None
        return self.map.core.file.tilesets.tile(self.core.changes.code(layer, column, row))
