"""All the tiles that one map can use, by their numbers in it."""

from dataclasses import dataclass
from typing import NamedTuple

from ecs._util.text import did_you_mean
from ecs.tiles.map_object import Point
from ecs.tiles.tile import FLIP_BITS, FLIP_DIAGONAL, FLIP_X, FLIP_Y, Tile


class Outline(NamedTuple):
    """A collision shape. A tile's are in pixels from the top left of its image."""

    points: tuple[Point, ...]
    one_way: bool


class Frame(NamedTuple):
    number: int
    milliseconds: int


@dataclass(frozen=True, slots=True)
class TileData:
    """A tile, and what only the engine needs of it."""

    tile: Tile
    size: Point  # as a tile layer draws it
    offset: Point
    keeps_aspect: bool
    alignment: Point  # where a tile object's position is, as fractions of its size
    frames: tuple[Frame, ...]
    outlines: tuple[Outline, ...]
    solid: bool | None  # None where no property says
    one_way: bool

    def scale_in(self, size: Point) -> Point:
        """How much its image is scaled to fill a box."""
        height, width = self.tile.image.pixels.shape[:2]
        across, down = size[0] / width, size[1] / height
        return (min(across, down),) * 2 if self.keeps_aspect else (across, down)

    def center(self, code: int, cell_height: float) -> Point:
        """From the top left of its cell. A tile of any size stands on the cell's bottom left."""
        width, height = self.size[::-1] if code & FLIP_DIAGONAL else self.size
        across, down = self.scale_in(self.size)
        return width / 2 + self.offset[0] * across, cell_height - height / 2 + self.offset[1] * down


class Tilesets:
    """Converts between tiles and codes. A tile's number is its id plus its tileset's first."""

    def __init__(self) -> None:
        self.by_number: dict[int, TileData] = {}
        self.first_numbers: dict[str, int] = {}

    @property
    def code_count(self) -> int:
        """The length of a table that any code can index."""
        return max(self.by_number, default=0) + 1 << FLIP_BITS

    def data(self, code: int) -> TileData:
        return self.by_number[code >> FLIP_BITS]

    def tile(self, code: int) -> Tile | None:
        if not code:
            return None
        x, y, diagonal = (bool(code & flip) for flip in (FLIP_X, FLIP_Y, FLIP_DIAGONAL))
        tile = self.data(code).tile
        return tile.flipped(x=x, y=y, diagonal=diagonal) if x or y or diagonal else tile

    def code(self, tile: Tile | None) -> int:
        if tile is None:
            return 0
        flips = tile.flip_x * FLIP_X | tile.flip_y * FLIP_Y | tile.flip_diagonal * FLIP_DIAGONAL
        return self.number(tile.tileset, tile.id) << FLIP_BITS | flips

    def number(self, tileset: str, tile_id: int) -> int:
        if tileset not in self.first_numbers:
            hint = did_you_mean(tileset, self.first_numbers)
            raise KeyError(f"the map has no tileset {tileset!r}{hint}")
        number = self.first_numbers[tileset] + tile_id
        if number not in self.by_number or self.by_number[number].tile.tileset != tileset:
            raise KeyError(f"the tileset {tileset!r} has no tile {tile_id}")
        return number
