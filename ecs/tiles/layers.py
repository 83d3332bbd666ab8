"""A map's layers, with their groups flattened into them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from ecs._util.arrays import Array
from ecs.draw import Image
from ecs.tiles.map_object import MapObject, Point


class Style(NamedTuple):
    """What a layer inherits from the groups that it is in, combined with its own."""

    path: str = ""  # "group/layer"
    visible: bool = True
    opacity: float = 1.0
    tint: tuple[float, float, float] = (1.0, 1.0, 1.0)
    offset: Point = (0.0, 0.0)
    parallax: Point = (1.0, 1.0)

    @property
    def color(self) -> int:
        return int.from_bytes(bytes(round(255 * part) for part in self.tint))


@dataclass(slots=True, eq=False)
class Layer:
    id: int
    name: str
    style: Style
    properties: dict[str, Any]
    draw_layer: int


@dataclass(slots=True, eq=False)
class TileLayer(Layer):
    codes: Array  # by row and column, and as large as the map


@dataclass(slots=True, eq=False)
class ImageLayer(Layer):
    image: Image
    repeats: tuple[bool, bool]


@dataclass(slots=True, eq=False)
class ObjectLayer(Layer):
    objects: list[MapObject]  # back to front


class Window(NamedTuple):
    """A rectangle of cells. `right` and `bottom` are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    def moved(self, columns: int, rows: int) -> "Window":
        return Window(
            self.left + columns, self.top + rows, self.right + columns, self.bottom + rows
        )

    def grown(self, cells: int) -> "Window":
        return Window(self.left - cells, self.top - cells, self.right + cells, self.bottom + cells)

    def clipped(self, to: "Window") -> "Window":
        left, top = max(self.left, to.left), max(self.top, to.top)
        right, bottom = min(self.right, to.right), min(self.bottom, to.bottom)
        return Window(left, top, max(left, right), max(top, bottom))


Codes: TypeAlias = Callable[[TileLayer, Window], Array]
"""Gives part of a layer: as it was loaded, or as it is now."""


def loaded_codes(layer: TileLayer, window: Window) -> Array:
    return layer.codes[window.slices]
