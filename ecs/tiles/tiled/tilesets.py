"""Reads tilesets, and cuts their images into tiles."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import msgspec

from ecs._util.arrays import Array
from ecs.tiles.errors import within
from ecs.tiles.map_object import Point
from ecs.tiles.tile import Tile
from ecs.tiles.tiled import schema
from ecs.tiles.tiled.files import read_document
from ecs.tiles.tiled.geometry import path_of, placed
from ecs.tiles.tiled.images import Images
from ecs.tiles.tiled.properties import read_properties, setting
from ecs.tiles.tileset import Frame, Outline, TileData, Tilesets

MOST_TILES = 2**18

_ALIGNMENTS = {
    "topleft": (0, 0), "top": (0.5, 0), "topright": (1, 0),
    "left": (0, 0.5), "center": (0.5, 0.5), "right": (1, 0.5),
    "bottomleft": (0, 1), "bottom": (0.5, 1), "bottomright": (1, 1),
}  # fmt: skip


class TilesetReader:
    """Fills `tilesets`, for one map."""

    def __init__(self, map_name: str, cell_size: Point, images: Images) -> None:
        self.tilesets = Tilesets()
        self._map_name, self._cell_size, self._images = map_name, cell_size, images
        self._first_numbers: dict[Path, int] = {}

    def add(self, raw: schema.Tileset, folder: Path) -> None:
        if raw.source:
            self._add_file(folder / raw.source, raw.firstgid)
        else:
            with within(f"the tileset {raw.name!r}"):
                self._add(raw, folder, raw.firstgid)

    def first_number(self, file: Path) -> int:
        """Of a template's tileset, which is added if the map does not list it."""
        if file.resolve() not in self._first_numbers:
            self._add_file(file, max(self.tilesets.by_number, default=0) + 1)
        return self._first_numbers[file.resolve()]

    def _add_file(self, file: Path, first: int) -> None:
        with within(f"the tileset {file}"):
            self._add(read_document(file, schema.Tileset), file.parent, first)
        self._first_numbers[file.resolve()] = first

    def _add(self, raw: schema.Tileset, folder: Path, first: int) -> None:
        tiles, firsts = self.tilesets.by_number, self.tilesets.first_numbers
        name = f"{raw.name} {len(firsts) + 1}" if raw.name in firsts else raw.name
        firsts[name] = first
        described = {tile.id: tile for tile in raw.tiles}
        pictures = dict(self._pictures(raw, folder, MOST_TILES - max(first - 1, len(tiles))))
        shared = read_properties(raw.properties, folder)
        for tile_id, pixels in pictures.items():
            own = described.get(tile_id) or schema.Tile(id=tile_id)
            with within(f"tile {tile_id}"):
                if missing := {frame.tileid for frame in own.animation} - pictures.keys():
                    raise ValueError(f"its animation shows tile {min(missing)}, which is not there")
                properties = shared | read_properties(own.properties, folder)
                image = self._images.make(f"{self._map_name} {name} {tile_id}", pixels)
                fits_grid = raw.tilerendersize == "grid"
                tiles[first + tile_id] = TileData(
                    tile=Tile(name, tile_id, own.class_ or own.type, properties, image),
                    size=self._cell_size if fits_grid else (pixels.shape[1], pixels.shape[0]),
                    offset=(raw.tileoffset.x, raw.tileoffset.y),
                    keeps_aspect=raw.fillmode == "preserve-aspect-fit",
                    alignment=_ALIGNMENTS.get(raw.objectalignment, _ALIGNMENTS["bottomleft"]),
                    frames=tuple(Frame(first + f.tileid, f.duration) for f in own.animation),
                    outlines=tuple(_outlines(own, folder)),
                    solid=setting(properties, "solid", bool),
                    one_way=bool(setting(properties, "one_way", bool)),
                )

    def _pictures(
        self, raw: schema.Tileset, folder: Path, room: int
    ) -> Iterator[tuple[int, Array]]:
        if not raw.image:
            for tile in filter(lambda tile: tile.image, raw.tiles):
                _check_room(tile.id + 1, room)
                pixels = self._images.read(folder / tile.image)[tile.y :, tile.x :]
                yield tile.id, pixels[: tile.height or None, : tile.width or None]
            return
        width, height = raw.tilewidth, raw.tileheight
        if not (width and height):
            raise ValueError("it needs a tilewidth and a tileheight")
        # As in Tiled, the image decides how many columns there are, and not what the file says.
        sheet = self._images.read(folder / raw.image, raw.transparentcolor)
        tops = range(raw.margin, sheet.shape[0] - height + 1, height + raw.spacing)
        lefts = range(raw.margin, sheet.shape[1] - width + 1, width + raw.spacing)
        _check_room(len(tops) * len(lefts), room)
        for tile_id, (top, left) in enumerate(product(tops, lefts)):
            yield tile_id, sheet[top : top + height, left : left + width]


def _check_room(count: int, room: int) -> None:
    if count > room:
        raise ValueError(f"it takes the map past the limit of {MOST_TILES:,} different tiles")


def _outlines(tile: schema.Tile, folder: Path) -> Iterator[Outline]:
    for each in tile.objectgroup.objects if tile.objectgroup else ():
        shape = msgspec.convert(each, schema.Object, strict=False)
        properties = read_properties(shape.properties, folder)
        w, h = shape.width or 0, shape.height or 0
        points = path_of(shape) or ([(0, 0), (w, 0), (w, h), (0, h)] if w else [])
        if points and setting(properties, "solid", bool) is not False:
            one_way = bool(setting(properties, "one_way", bool))
            yield Outline(placed(shape, points, (0, 0)), one_way)
