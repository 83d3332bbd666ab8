"""Reads objects, with their templates and their references to one another."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from ecs.tiles.errors import within
from ecs.tiles.layers import Style
from ecs.tiles.map_object import MapObject, Shape
from ecs.tiles.tile import FLIP_BITS
from ecs.tiles.tiled import schema
from ecs.tiles.tiled.files import read_document
from ecs.tiles.tiled.geometry import angle_of, path_of, placed
from ecs.tiles.tiled.layer_data import as_codes
from ecs.tiles.tiled.properties import Reference, read_properties
from ecs.tiles.tiled.tilesets import TilesetReader

_SHAPES: tuple[Shape, ...] = "polygon", "polyline", "point", "ellipse", "text"


class ObjectReader:
    """For one map, whose file is in `folder`."""

    def __init__(self, folder: Path, tilesets: TilesetReader) -> None:
        self.by_id: dict[int, MapObject] = {}
        self._folder, self._tilesets = folder, tilesets
        self._templates: dict[str, tuple[dict[str, Any], dict[str, Any]]] = {}

    def read_layer(self, layer: schema.Layer, style: Style) -> list[MapObject]:
        """Back to front."""
        read = []
        for fields in layer.objects:
            with within(f"object {fields.get('id', '')}"):
                raw = _converted(fields)
                properties = read_properties(raw.properties, self._folder)
                if raw.template:
                    defaults, inherited = self._template(raw.template)
                    raw, properties = _converted(defaults | fields), inherited | properties
                made = self._object(raw, properties, layer.name, style)
                self.by_id[made.id] = made
                read.append((raw.y if layer.draworder == "topdown" else 0, made))
        return [made for _, made in sorted(read, key=lambda each: each[0])]

    def link(self, holders: Iterable[dict[str, Any]]) -> None:
        """Put objects in the place of references. One that has been deleted is None."""

        def linked(value: Any) -> Any:
            if isinstance(value, Reference):
                return self.by_id.get(value.id)
            if isinstance(value, dict):
                return {name: linked(member) for name, member in value.items()}
            return list(map(linked, value)) if isinstance(value, list) else value

        for properties in holders:
            properties.update(linked(properties))

    def _template(self, source: str) -> tuple[dict[str, Any], dict[str, Any]]:
        """Its fields, with the gid that its tile has in this map, and its properties."""
        if source not in self._templates:
            file = self._folder / source
            with within(f"the template {file}"):
                template = read_document(file, schema.Template)
                raw, fields = _converted(template.object), template.object
                if raw.gid and (tileset := template.tileset):
                    first = self._tilesets.first_number(file.parent / tileset.source)
                    fields["gid"] = raw.gid - tileset.firstgid + first
                self._templates[source] = fields, read_properties(raw.properties, file.parent)
        return self._templates[source]

    def _object(
        self, raw: schema.Object, properties: dict[str, Any], layer: str, style: Style
    ) -> MapObject:
        tilesets, class_name = self._tilesets.tilesets, raw.class_ or raw.type
        w, h, tile, (across, down) = raw.width or 0.0, raw.height or 0.0, None, (0.0, 0.0)
        shape: Shape = next((each for each in _SHAPES if getattr(raw, each)), "rectangle")
        if code := as_codes(raw.gid):
            if code >> FLIP_BITS not in tilesets.by_number:
                raise ValueError(f"it shows tile {code >> FLIP_BITS}, which no tileset has")
            data, tile, shape = tilesets.data(code), tilesets.tile(code), "tile"
            height, width = data.tile.image.pixels.shape[:2]
            w, h = w or float(width), h or float(height)
            (across, down), (scale_x, scale_y) = data.alignment, data.scale_in((w, h))
            across, down = (
                across * w - data.offset[0] * scale_x,
                down * h - data.offset[1] * scale_y,
            )
            class_name = class_name or data.tile.class_name
            properties = data.tile.properties | properties
        points = placed(raw, path_of(raw), style.offset)
        x, y = (points or placed(raw, [(w / 2 - across, h / 2 - down)], style.offset))[0]
        # Merging two edits of a map can repeat an id, and Tiled does not mind.
        own_id = raw.id if raw.id and raw.id not in self.by_id else -1 - len(self.by_id)
        return MapObject(
            id=own_id, name=raw.name, class_name=class_name, shape=shape,
            x=x, y=y, w=w, h=h, angle=angle_of(raw), points=points, properties=properties,
            tile=tile, text=raw.text.text if raw.text else "", layer=layer,
            visible=raw.visible and style.visible,
        )  # fmt: skip


def _converted(fields: dict[str, Any]) -> schema.Object:
    return msgspec.convert(fields, schema.Object, strict=False)
