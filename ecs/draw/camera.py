"""The mapping between the world and the screen."""

from dataclasses import dataclass
from typing import TypeVar

from ecs._util.arrays import Array
from ecs._util.sharing import shared
from ecs._util.stored_names import stored_as

Coordinate = TypeVar("Coordinate", float, Array)


@shared
@stored_as("ecs.draw.camera.Camera")
@dataclass(slots=True)
class Camera:
    """`x, y` is the world point at the centre of the screen. A `zoom` of 2 doubles sizes.

    Example:
        ```python
        from ecs import Camera

        camera = Camera(x=100, y=0, zoom=2)
        assert camera.to_screen(110, 0, (1280, 720)) == (660, 360)
        assert camera.to_world(640, 360, (1280, 720)) == (100, 0)
        ```
    """

    x: float = 0.0
    y: float = 0.0
    zoom: float = 1.0

    def to_screen(
        self, x: Coordinate, y: Coordinate, size: tuple[float, float]
    ) -> tuple[Coordinate, Coordinate]:
        """Where a world point, or arrays of them, falls on a screen of this size."""
        return (x - self.x) * self.zoom + size[0] / 2, (y - self.y) * self.zoom + size[1] / 2

    def to_world(
        self, x: Coordinate, y: Coordinate, size: tuple[float, float]
    ) -> tuple[Coordinate, Coordinate]:
        """The world point under a point, or arrays of them, on a screen of this size."""
        return (x - size[0] / 2) / self.zoom + self.x, (y - size[1] / 2) / self.zoom + self.y
