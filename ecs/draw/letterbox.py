"""Where a canvas of fixed shape sits in a window of any shape."""

from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True, slots=True)
class Letterbox:
    """The largest centred part of a window that has the canvas's shape, in pixels.

    Use it to convert coordinates when you show the picture in a window of your own.
    """

    canvas_size: tuple[int, int]
    corner: tuple[int, int]
    size: tuple[int, int]
    whole: bool = False
    """Whether it was asked for a whole multiple of the canvas's size."""

    @classmethod
    def fit(
        cls, canvas_size: tuple[int, int], window_size: tuple[int, int], *, whole: bool = False
    ) -> Self:
        """Fit the canvas into the window. The result is never less than a pixel.

        With `whole`, as for pixel art, it is scaled by a whole number if the window has room.
        """
        scale = min(window_size[0] / canvas_size[0], window_size[1] / canvas_size[1])
        if whole and scale > 1:
            scale //= 1
        width, height = (max(1, round(side * scale)) for side in canvas_size)
        corner = (window_size[0] - width) // 2, (window_size[1] - height) // 2
        return cls(canvas_size, corner, (width, height), whole)

    def scaled(self, factor: float) -> Self:
        """The same box in other units, such as the points of a high-DPI display."""
        left, top, width, height = (round(each * factor) for each in (*self.corner, *self.size))
        return replace(self, corner=(left, top), size=(max(width, 1), max(height, 1)))

    def to_canvas(self, x: float, y: float) -> tuple[float, float]:
        """A window pixel in the canvas's coordinates. One on a bar lies outside the canvas."""
        return (
            (x - self.corner[0]) * self.canvas_size[0] / self.size[0],
            (y - self.corner[1]) * self.canvas_size[1] / self.size[1],
        )

    def to_window(self, x: float, y: float) -> tuple[float, float]:
        """A point of the canvas in the window's pixels."""
        return (
            self.corner[0] + x * self.size[0] / self.canvas_size[0],
            self.corner[1] + y * self.size[1] / self.canvas_size[1],
        )
