"""An object of one of a map's object layers."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from ecs._util.sharing import shared
from ecs._util.stored_names import stored_as
from ecs.math import cos, sin
from ecs.tiles.tile import Tile

Shape: TypeAlias = Literal["rectangle", "ellipse", "point", "polygon", "polyline", "tile", "text"]
Point: TypeAlias = tuple[float, float]


@shared
@stored_as("ecs.tiles.MapObject")
@dataclass(frozen=True, slots=True, eq=False)
class MapObject:
    """What was placed on an object layer, with its template applied.

    `x, y` is its centre in the world, as a `Position` is, and `w, h` its size. It is turned by
    `angle` radians. A polygon or a polyline has its `points` in the world, and is at the first.
    `layer` is the name of its object layer. A property that refers to an object holds that object.
    """

    id: int
    name: str
    class_name: str
    shape: Shape
    x: float
    y: float
    w: float = field(repr=False)
    h: float = field(repr=False)
    angle: float = field(repr=False)
    points: tuple[Point, ...] = field(repr=False)
    properties: dict[str, Any] = field(repr=False)
    tile: Tile | None = field(repr=False)
    text: str = field(repr=False)
    layer: str = field(repr=False)
    visible: bool = field(repr=False)

    def __str__(self) -> str:
        return f"object {self.id} ({self.name!r})" if self.name else f"object {self.id}"


def from_center(placed: MapObject, x: float, y: float) -> Point:
    """The point of the world that is this far from an object's centre, before it is turned."""
    c, s = cos(placed.angle), sin(placed.angle)
    return placed.x + x * c - y * s, placed.y + x * s + y * c
