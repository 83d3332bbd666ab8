"""Tile maps from the Tiled editor: drawn, solid, populated with objects, and changeable in play."""

from ecs.tiles.errors import TileMapError
from ecs.tiles.map_object import MapObject
from ecs.tiles.plugin import TileMapPlugin
from ecs.tiles.tile import Tile
from ecs.tiles.tile_map import TileMap
from ecs.tiles.tiles import Tiles
from ecs.tiles.travel import change_map

__all__ = ["MapObject", "Tile", "TileMap", "TileMapError", "TileMapPlugin", "Tiles", "change_map"]
