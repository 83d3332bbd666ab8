"""The interface of a back end."""

from os import PathLike
from typing import Literal, Protocol, TypeAlias, TypeVar

from ecs.draw.canvas import Canvas

RendererName: TypeAlias = Literal["auto", "gpu", "software"]
Target_contra = TypeVar("Target_contra", contravariant=True)


class Renderer(Protocol[Target_contra]):
    """Turns `canvas.items()` into pixels on its kind of target: a surface, or a framebuffer."""

    def render(self, canvas: Canvas, target: Target_contra, /) -> None:
        """Draw the whole frame, at the target's own resolution."""

    def screenshot(self, canvas: Canvas, path: str | PathLike[str], /) -> None:
        """Save the frame as a PNG of the canvas's size."""
