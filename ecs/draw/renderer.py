"""What the GPU and software renderers share."""

from typing import Literal, TypeAlias
from weakref import WeakSet

from ecs.draw.canvas import Canvas
from ecs.draw.image import Image

RendererName: TypeAlias = Literal["auto", "gpu", "software"]
"""A choice of renderer. `"auto"` takes the GPU if it has OpenGL 3.3, and otherwise software."""


def magnification(canvas: Canvas, size: tuple[int, int]) -> float:
    """How many pixels a unit of the canvas is, in a picture of `size`."""
    return max(size[0] / canvas.size[0], size[1] / canvas.size[1])


class Preloaded:
    """The images that one renderer has been asked to preload."""

    def __init__(self) -> None:
        self._seen = WeakSet[Image]()
        self._last_asked: list[tuple[Image | None, ...]] = []

    def new_images(self, canvas: Canvas) -> dict[Image, float]:
        """The images first asked for in this frame, each with its scene's zoom."""
        asked = [images for images, _ in canvas.preloads]
        if asked == self._last_asked:
            return {}
        new_images = {
            image: zoom
            for images, zoom in canvas.preloads
            for image in images
            if image is not None and image not in self._seen
        }
        self._last_asked = asked
        self._seen.update(new_images)
        return new_images
