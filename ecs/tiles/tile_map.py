"""`TileMap`: a level as Tiled saved it."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self

from ecs._util.arrays import Array
from ecs._util.sharing import shared
from ecs._util.stored_names import stored_as
from ecs._util.text import did_you_mean
from ecs.draw import Canvas
from ecs.tiles.errors import within
from ecs.tiles.layers import TileLayer, loaded_codes
from ecs.tiles.map_object import MapObject
from ecs.tiles.painter import Painter
from ecs.tiles.palette import Palette
from ecs.tiles.solids import Solids
from ecs.tiles.tile import Tile
from ecs.tiles.tiled.maps import MapFile


@shared
@stored_as("ecs.tiles.TileMap")
class TileMap:
    """A map from the Tiled editor. It never changes, so any number of scenes can share it.

    Add it to a scene with `TileMapPlugin`. The `Tiles` resource then has its tiles as they are now.

    Example:
        ```python
        from ecs import Canvas
        from ecs.tiles import TileMap

        level = TileMap.load("level.tmx")
        width, height = level.size
        level.draw(Canvas())
        ```
    """

    def __init__(self, name: str, file: MapFile) -> None:
        # This comes first because it is no plain data, so a save at once gives up copying the map.
        self.properties: Mapping[str, Any] = MappingProxyType(file.properties)
        """The map's own custom properties."""
        self.name = name
        """Its file's name, by which a save finds it."""
        self.tile_size: tuple[int, int] = file.cell_size
        """The width and height of a cell, in pixels."""
        self.columns = file.window.right
        """How many cells wide it is."""
        self.rows = file.window.bottom
        """How many cells high it is."""
        self.size = self.columns * self.tile_size[0], self.rows * self.tile_size[1]
        """Its width and height in pixels, from the world's origin."""
        self.objects: tuple[MapObject, ...] = tuple(file.objects.values())
        """The objects of all its object layers, in the file's order."""
        self.core = MapCore(file)

    @classmethod
    def load(cls, path: str | PathLike[str], *, sharp: bool | None = None) -> Self:
        """Read a `.tmx` or `.tmj` file, with its tilesets, templates and images.

        Raises `TileMapError` if any is missing, damaged or past a limit. `sharp` is as for `Image`.
        """
        file = Path(path)
        with within(file):
            return cls(file.name, MapFile(file, sharp))

    def draw(self, canvas: Canvas, seconds: float = 0) -> None:
        """Draw the visible tile and image layers as they were loaded, `seconds` into animations."""
        self.core.painter.draw(canvas, seconds, loaded_codes, {})

    def object(self, name: str) -> MapObject:
        """The one object with this name."""
        found = [each for each in self.objects if each.name == name]
        if len(found) > 1:
            raise KeyError(f"{len(found)} objects of {self.name} are named {name!r}")
        if not found:
            hint = did_you_mean(name, (each.name for each in self.objects))
            raise KeyError(f"{self.name} has no object named {name!r}{hint}")
        return found[0]

    def tile(self, which: str | int, tileset: str | None = None) -> Tile:
        """The first tile of a class, or the tile with an id, which is in the first tileset.

        To look in another tileset, give its name.
        """
        tilesets = self.core.file.tilesets
        if not isinstance(which, str):
            tileset = next(iter(tilesets.first_numbers), "") if tileset is None else tileset
            return tilesets.by_number[tilesets.number(tileset, which)].tile
        classes = self.core.tiles_by_class
        for tile in classes.get(which, ()):
            if tileset in (None, tile.tileset):
                return tile
        place = self.name if tileset is None else f"the tileset {tileset!r}"
        hint = did_you_mean(which, classes.keys() - {which})
        raise KeyError(f"{place} has no tile of the class {which!r}{hint}")

    def __repr__(self) -> str:
        return f"<TileMap {self.name!r} of {self.columns} by {self.rows} tiles>"


class MapCore:
    """What the rest of this package needs of a map."""

    def __init__(self, file: MapFile) -> None:
        self.file = file
        self.tile_layers = [layer for layer in file.layers if isinstance(layer, TileLayer)]
        self.palette = Palette(file.tilesets, file.cell_size[1])
        self.painter = Painter(file, self.palette)
        self.solids = Solids(file)
        self.tiles_by_class: dict[str, list[Tile]] = {}
        for data in file.tilesets.by_number.values():
            if data.tile.class_name:
                self.tiles_by_class.setdefault(data.tile.class_name, []).append(data.tile)

    @cached_property
    def cells(self) -> Array:
        """The solid cells as they were loaded."""
        cells = self.solids.cells(self.file.window)
        cells.flags.writeable = False
        return cells

    @cached_property
    def edition(self) -> str:
        """It differs once the map has been edited in a way that a save must be adapted to."""
        tiles = self.file.tilesets
        outline = self.file.window, self.file.cell_size, tiles.first_numbers, [*tiles.by_number]
        digest = hashlib.blake2b(repr(outline).encode(), digest_size=16)
        for layer in self.tile_layers:
            digest.update(repr(layer.id).encode() + layer.codes.tobytes())
        digest.update(self.cells.tobytes())
        return digest.hexdigest()

    def tile_layer(self, name: str) -> TileLayer:
        """By its own name, or with its groups' as `group/layer`."""
        layers = self.tile_layers
        found = [each for each in layers if each.style.path == name]
        found = found or [each for each in layers if each.name == name]
        if len(found) > 1:
            paths = ", ".join(repr(each.style.path) for each in found)
            raise KeyError(f"several tile layers are named {name!r}: {paths}")
        if not found:
            hint = did_you_mean(str(name), (each.name for each in layers))
            raise KeyError(f"the map has no tile layer named {name!r}{hint}")
        return found[0]
