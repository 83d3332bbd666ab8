"""Reads a map's layers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ecs._util.arrays import Array
from ecs.tiles.errors import within
from ecs.tiles.layers import ImageLayer, Layer, ObjectLayer, Style, TileLayer, Window
from ecs.tiles.tile import FLIP_BITS
from ecs.tiles.tiled import schema
from ecs.tiles.tiled.files import read_document
from ecs.tiles.tiled.images import Images
from ecs.tiles.tiled.layer_data import chunks_of, read_codes
from ecs.tiles.tiled.objects import ObjectReader
from ecs.tiles.tiled.properties import parse_color, read_properties, rgb, setting
from ecs.tiles.tiled.tilesets import TilesetReader

MOST_CELLS = 2**26
_CHUNK = 16  # Tiled measures an infinite map in squares of this many cells
_LEAST_REPEATED = 128  # pixels
_BEHIND, _IN_FRONT = -100, 100  # where layers start, leaving room for the game's own sprites


class _Leaf(NamedTuple):
    raw: schema.Layer
    style: Style
    properties: dict[str, Any]


class MapFile:
    """All that a map's file says. An infinite map is moved so that its top left is at 0, 0."""

    def __init__(self, file: Path, sharp: bool | None) -> None:
        raw = read_document(file, schema.Map)
        if raw.orientation != "orthogonal":
            raise ValueError(f"it is {raw.orientation}, and only orthogonal maps are supported")
        self._folder, self._infinite = file.parent, raw.infinite
        leaves = list(self._leaves(raw.layers, Style(), {}))
        tile_layers = [leaf.raw for leaf in leaves if leaf.raw.type == "tilelayer"]
        self._bounds = _checked_bounds(raw, tile_layers)

        self.cell_size = width, height = raw.tilewidth, raw.tileheight
        self.window = self._bounds.moved(-self._bounds.left, -self._bounds.top)
        self.shift = x, y = -self._bounds.left * width, -self._bounds.top * height
        self.parallax_origin = raw.parallaxoriginx + x, raw.parallaxoriginy + y
        self.render_order = raw.renderorder
        self.background = rgb(raw.backgroundcolor)
        self.properties = read_properties(raw.properties, self._folder)

        images = Images(sharp)
        reader = TilesetReader(file.name, self.cell_size, images)
        for tileset in sorted(raw.tilesets, key=lambda tileset: tileset.firstgid):
            reader.add(tileset, self._folder)
        self.tilesets = reader.tilesets
        self._is_known = np.zeros(self.tilesets.code_count >> FLIP_BITS, bool)
        self._is_known[[0, *self.tilesets.by_number]] = True
        objects = ObjectReader(self._folder, reader)
        self.layers = list(self._layers(leaves, images, objects))
        self.objects = objects.by_id
        tiles = (data.tile for data in self.tilesets.by_number.values())
        holders: list[Any] = [self, *self.layers, *self.objects.values(), *tiles]
        objects.link(holder.properties for holder in holders)

    def _leaves(
        self, layers: list[schema.Layer], group: Style, inherited: dict[str, Any]
    ) -> Iterator[_Leaf]:
        for raw in layers:
            with within(f"the layer {raw.name!r}"):
                alpha, *tint = (part / 255 for part in parse_color(raw.tintcolor))
                properties = inherited | read_properties(raw.properties, self._folder)
            style = Style(
                f"{group.path}/{raw.name}" if group.path else raw.name,
                group.visible and raw.visible,
                group.opacity * raw.opacity * alpha,
                (group.tint[0] * tint[0], group.tint[1] * tint[1], group.tint[2] * tint[2]),
                (group.offset[0] + raw.offsetx, group.offset[1] + raw.offsety),
                (group.parallax[0] * raw.parallaxx, group.parallax[1] * raw.parallaxy),
            )
            if raw.type == "group":
                yield from self._leaves(raw.layers, style, properties)
            else:
                yield _Leaf(raw, style, properties)

    def _layers(
        self, leaves: list[_Leaf], images: Images, objects: ObjectReader
    ) -> Iterator[Layer]:
        stages = [at for at, leaf in enumerate(leaves) if _is_stage(leaf)]
        stage = stages[-1] if stages else len(leaves)
        ids = {0}  # a layer whose id is missing or repeated gets another
        for at, (raw, style, properties) in enumerate(leaves):
            with within(f"the layer {raw.name!r}"):
                if (draw_layer := setting(properties, "layer", int)) is None:
                    draw_layer = at - stage + (at < stage) * _BEHIND + (at > stage) * _IN_FRONT
                if raw.type != "tilelayer":  # whose cells are moved instead
                    x, y = style.offset
                    style = style._replace(offset=(x + self.shift[0], y + self.shift[1]))
                ids.add(own_id := raw.id if raw.id not in ids else -1 - at)
                common = own_id, raw.name, style, properties, draw_layer
                if raw.type == "tilelayer":
                    yield TileLayer(*common, self._codes(raw))
                elif raw.type == "objectgroup":
                    yield ObjectLayer(*common, objects.read_layer(raw, style))
                elif raw.type != "imagelayer":
                    raise ValueError(f"its type is {raw.type!r}, which Tiled does not have")
                elif raw.image:
                    pixels = images.read(self._folder / raw.image, raw.transparentcolor)
                    repeats = raw.repeatx, raw.repeaty
                    image = images.make(raw.image, _widened(pixels, repeats))
                    yield ImageLayer(*common, image, repeats)

    def _codes(self, raw: schema.Layer) -> Array:
        codes = np.zeros(self.window.shape, np.min_scalar_type(len(self._is_known) << FLIP_BITS))
        for chunk in chunks_of(raw, infinite=self._infinite):
            cells, place = read_codes(raw, chunk), _place(raw, chunk)
            numbers = cells >> FLIP_BITS
            is_known = self._is_known.take(numbers, mode="clip") & (numbers < len(self._is_known))
            if not is_known.all():
                row, column = np.unravel_index(is_known.argmin(), cells.shape)
                raise ValueError(
                    f"the cell {place.left + column}, {place.top + row} holds tile "
                    f"{numbers[row, column]}, which no tileset has"
                )
            inside = place.clipped(self._bounds)
            source = inside.moved(-place.left, -place.top)
            codes[inside.moved(-self._bounds.left, -self._bounds.top).slices] = cells[source.slices]
        codes.flags.writeable = False
        return codes


def _is_stage(leaf: _Leaf) -> bool:
    """Whether sprites could go where this layer is."""
    return leaf.raw.type == "objectgroup" and leaf.style.parallax == (1, 1)


def _widened(pixels: Array, repeats: tuple[bool, bool]) -> Array:
    """A strip of sky one pixel wide would otherwise be a sprite for each column of the screen."""
    height, width = pixels.shape[:2]
    across, down = (
        max(_LEAST_REPEATED // side, 1) if does_repeat else 1
        for side, does_repeat in zip((width, height), repeats, strict=True)
    )
    return np.tile(pixels, (down, across, 1))


def _place(layer: schema.Layer, chunk: schema.Chunk) -> Window:
    return Window(0, 0, chunk.width, chunk.height).moved(layer.x + chunk.x, layer.y + chunk.y)


def _checked_bounds(raw: schema.Map, layers: list[schema.Layer]) -> Window:
    """The map's cells, in Tiled's coordinates. Nothing large has been decoded yet."""
    places = [_place(each, c) for each in layers for c in chunks_of(each, infinite=raw.infinite)]
    bounds = Window(0, 0, raw.width, raw.height)
    if raw.infinite and places:
        lefts, tops, rights, bottoms = zip(*places, strict=True)
        left, top = min(lefts) // _CHUNK * _CHUNK, min(tops) // _CHUNK * _CHUNK
        right, bottom = -(-max(rights) // _CHUNK) * _CHUNK, -(-max(bottoms) // _CHUNK) * _CHUNK
        bounds = Window(left, top, right, bottom)
    rows, columns = bounds.shape
    stored = sum(place.shape[0] * place.shape[1] for place in places)
    if (cells := max(stored, rows * columns * max(len(layers), 1))) > MOST_CELLS:
        raise ValueError(
            f"it is {columns:,} by {rows:,} tiles, and its layers hold {cells:,} cells in all, "
            f"which is over the limit of {MOST_CELLS:,}"
        )
    return bounds
