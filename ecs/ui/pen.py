"""Draws boxes and text that fit, in a theme."""

import copy
from bisect import bisect_left
from collections.abc import Callable
from typing import Any, Self

from ecs._util.colors import WHITE, checked_color
from ecs.draw import Anchor, Canvas, Image
from ecs.ui.box import Box
from ecs.ui.theme import Theme
from ecs.ui.words import Words, translated

_DEFAULT_THEME = Theme()
_LONGEST = 2000  # characters: more than fit in any box, so that a whole book is never measured
_LAYER = 1000  # over a game's own HUD
_SMALLEST_LEGIBLE = 9
_PLATE_OPACITY = 0.75


class Pen:
    """Draws on one layer of a canvas: on the screen, or else through its camera.

    Widgets draw with one, and so can a HUD.

    Example:
        ```python
        from ecs import Canvas
        from ecs.ui import Pen

        pen = Pen(Canvas())
        plate = pen.area.inset(16, 16).place(200, pen.row, "topright")
        pen.fill(plate, pen.theme.panel, corner=pen.corner)
        pen.text(plate, "Wave 3", anchor="center")
        ```
    """

    def __init__(
        self,
        canvas: Canvas,
        theme: Theme | None = None,
        *,
        layer: int = _LAYER,
        screen: bool = True,
    ) -> None:
        self.canvas, self.layer, self.screen = canvas, layer, screen
        self.theme = theme = theme or _DEFAULT_THEME
        self.opacity = 1.0
        """Fades all that it draws."""
        self._camera = copy.copy(canvas.camera)
        self.zoom = 1.0 if screen else self._camera.zoom
        """Canvas units to one of its own."""
        width, height = (side / self.zoom for side in canvas.size)
        self.area = Box(*self.from_canvas(0, 0), width, height)
        """The whole canvas, in its own units."""
        self.size = size = theme.size or max(round(min(height, width) / 30), _SMALLEST_LEGIBLE)
        """The size of text. It and the next five are the theme's, or else follow the canvas."""
        self.row = theme.row or round(size * 1.7)
        self.padding = round(size * 0.6) if theme.padding is None else theme.padding
        self.gap = round(size / 4) if theme.gap is None else theme.gap
        self.corner = size // 10 * 4 if theme.corner is None else theme.corner
        self.stroke = max(size // 12, 1)
        # Sizes found in this layout. Each is kept with its widget, so that no id is used again.
        self.measured: dict[tuple[int, float | None], tuple[object, float]] = {}

    @property
    def words(self) -> Words:
        """The theme's, in the player's language."""
        return translated(self.theme.words)

    def faded(self, opacity: float) -> Self:
        """The same pen, with only this share of its opacity."""
        faded = copy.copy(self)
        faded.opacity *= min(max(opacity, 0.0), 1.0)
        return faded

    def from_canvas(self, x: float, y: float) -> tuple[float, float]:
        """A point of the canvas, such as the pointer, in this pen's units."""
        return (x, y) if self.screen else self._camera.to_world(x, y, self.canvas.size)

    def to_canvas(self, box: Box) -> Box:
        """Where a box of this pen's lies on the canvas."""
        own = box.x - self.area.x, box.y - self.area.y, box.w, box.h
        return Box(*(each * self.zoom for each in own))

    def fill(
        self, box: Box, color: int, *, opacity: float = 1, corner: float = 0, width: float = 0
    ) -> None:
        """Fill a box, or outline it `width` thick. An empty one is left out."""
        if not box.is_empty:
            self.canvas.rect(*box, corner=corner, width=width, **self._paint(color, opacity))

    def panel(self, box: Box) -> None:
        """The background and the outline of a panel."""
        self.fill(box, self.theme.panel, corner=self.corner * 1.5)
        self.fill(box, self.theme.line, corner=self.corner * 1.5, width=self.stroke)

    def plate(self, box: Box) -> None:
        """A see-through background, which keeps a readout legible over the game."""
        self.fill(box, self.theme.panel, opacity=_PLATE_OPACITY, corner=self.corner)

    def shade(self, color: int, opacity: float) -> None:
        """Cover the whole canvas."""
        self.fill(self.area, color, opacity=opacity)

    def arrow(self, box: Box, way: int, color: int) -> None:
        """A small triangle in the middle of a box, pointing left for -1 and right for 1."""
        (x, y), half = map(round, box.center), max(round(self.size / 3), 2)
        base = x - way * (half // 2)
        if self.canvas.pixel_art:  # a polygon of so few pixels comes out lopsided
            for step in range(half):
                height = 2 * (half - step) - 1
                self.fill(Box(base + way * step, y - height // 2, 1, height), color)
        else:
            corners = [(base, y - half), (base + way * half, y), (base, y + half)]
            self.canvas.polygon(corners, **self._paint(color))

    def image(self, box: Box, image: Image | None) -> None:
        """Draw an image as large as fits."""
        if image is not None and not box.is_empty:
            height, width = image.pixels.shape[:2]
            scale = image.density * min(box.w / width, box.h / height)
            self.canvas.sprite(
                image, *box.center, scale=scale, opacity=self.opacity, layer=self.layer,
                screen=self.screen,
            )  # fmt: skip

    def measure(
        self, text: str, size: float | None = None, wrap: float | None = None
    ) -> tuple[float, float]:
        """The width and height of a text."""
        wrap, font = None if wrap is None else max(wrap, 0), self.theme.font
        return self.canvas.measure(text[:_LONGEST], size=size or self.size, wrap=wrap, font=font)

    def text(
        self,
        box: Box,
        text: str,
        color: int | None = None,
        *,
        size: float | None = None,
        anchor: Anchor = "midleft",
    ) -> float:
        """Write one line, shrunk or cut short if the box is too narrow. Returns its width."""
        text = " ".join(text[:_LONGEST].splitlines())
        points = size or self.size
        while points > (self.theme.smallest or points) and self.measure(text, points)[0] > box.w:
            points -= 1
        if (width := self.measure(text, points)[0]) > box.w:
            text = _cut_short(text, lambda part: self.measure(part, points)[0] > box.w)
            width = self.measure(text, points)[0]
        self.write(text, *box.point(anchor), color, size=points, anchor=anchor)
        return width

    def paragraph(
        self,
        box: Box,
        text: str,
        color: int | None = None,
        *,
        size: float | None = None,
        smallest: float | None = None,
        anchor: Anchor = "center",
    ) -> None:
        """Write inside a box: wrapped, then as small as `smallest`, and only then cut short."""
        if box.is_empty:
            return
        text, points = text[:_LONGEST], size or self.size
        smallest = smallest or self.theme.smallest

        def overflows(part: str) -> bool:
            return self.measure(part, points, box.w)[1] > box.h

        word = max(text.split(), key=len, default="")
        while points > (smallest or points) and (
            overflows(text) or self.measure(word, points)[0] > box.w
        ):
            points -= 1
        text = _cut_short(text, overflows)
        self.write(text, *box.point(anchor), color, size=points, anchor=anchor, wrap=box.w)

    def write(
        self,
        text: str,
        x: float,
        y: float,
        color: int | None = None,
        *,
        size: float | None = None,
        anchor: Anchor = "center",
        wrap: float | None = None,
    ) -> None:
        """Write at a point, however much room that takes."""
        paint = self._paint(self.theme.text if color is None else color)
        size, font = size or self.size, self.theme.font
        self.canvas.text(text, x, y, size=size, anchor=anchor, wrap=wrap, font=font, **paint)

    def _paint(self, color: int, opacity: float = 1) -> dict[str, Any]:
        # A covered or halted scene may leave the frame inverted, so colours are inverted first.
        color = checked_color(color) ^ WHITE if self.canvas.inverted else color
        opacity *= self.opacity
        return {"color": color, "opacity": opacity, "layer": self.layer, "screen": self.screen}


def _cut_short(text: str, overflows: Callable[[str], bool]) -> str:
    if not overflows(text):
        return text
    too_long = bisect_left(range(len(text)), True, key=lambda n: overflows(f"{text[:n]}…"))
    return f"{text[: too_long - 1].rstrip()}…" if too_long else ""
