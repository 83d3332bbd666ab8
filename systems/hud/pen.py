"""Drawing on the screen, for the HUD and the menus."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from ecs import Canvas, Image, Prefab, Sprite
from ecs.draw import Anchor
from ecs.math import saturate

MARGIN, PLATE_WIDTH = 24, 150
SMALLEST_TEXT = 11
# More than fits in any box, so that a whole book is never measured.
_LONGEST_TEXT = 1000


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def center(self) -> tuple[float, float]:
        return self.x + self.w / 2, self.y + self.h / 2

    @property
    def is_empty(self) -> bool:
        """A mod's layout can squeeze a box to less than nothing."""
        return self.w <= 0 or self.h <= 0

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def grown(self, by: float) -> Self:
        return type(self)(self.x - by, self.y - by, self.w + 2 * by, self.h + 2 * by)

    def strip(self, top: float, height: float, margin: float = 0) -> Self:
        """A band across the box, `top` below its top."""
        return type(self)(self.x + margin, self.y + top, self.w - 2 * margin, height)


@dataclass(frozen=True, slots=True)
class Pen:
    """Draws on one layer of the screen. Its `opacity` fades all that it draws."""

    canvas: Canvas
    layer: int
    opacity: float = 1.0

    def faded(self, opacity: float) -> Self:
        """The same pen, with only this share of its opacity."""
        return replace(self, opacity=self.opacity * saturate(opacity))

    def box(
        self, box: Box, color: int, *, opacity: float = 1, width: float = 0, corner: float = 0
    ) -> None:
        if box.is_empty:
            return
        self.canvas.rect(
            *box, color=color, opacity=opacity * self.opacity, width=width, corner=corner,
            layer=self.layer, screen=True,
        )  # fmt: skip

    def plate(self, box: Box, color: int) -> None:
        """Back a readout, so that it stays legible over a crowd."""
        self.box(box, color, opacity=0.75, corner=8)

    def shade(self, color: int, opacity: float) -> None:
        """Cover the whole screen."""
        self.box(Box(0, 0, *self.canvas.size), color, opacity=opacity)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        color: int,
        anchor: Anchor = "center",
        wrap: float | None = None,
    ) -> None:
        self.canvas.text(
            text, x, y, size=size, color=color, opacity=self.opacity, anchor=anchor, wrap=wrap,
            layer=self.layer, screen=True,
        )  # fmt: skip

    def fit(self, text: str, box: Box, size: int, color: int, anchor: Anchor = "center") -> None:
        """Write inside `box`: wrapped, then smaller, and only then cut short."""
        if box.is_empty:
            return
        text = text[:_LONGEST_TEXT]
        word = max(text.split(), key=len, default="")
        while size > SMALLEST_TEXT and (
            self._overflows(text, box, size) or self.canvas.measure(word, size=size)[0] > box.w
        ):
            size -= 1
        if self._overflows(text, box, size):
            too_long = bisect_left(
                range(len(text)), True, key=lambda n: self._overflows(f"{text[:n]}…", box, size)
            )
            text = f"{text[: max(too_long - 1, 0)].rstrip()}…"
        x, y = box.center
        x = box.x if "left" in anchor else box.x + box.w if "right" in anchor else x
        self.text(text, x, box.y if "top" in anchor else y, size, color, anchor, wrap=box.w)

    def icon(self, image: Image | None, box: Box) -> None:
        """Draw an image as large as fits in `box`."""
        if image is not None and not box.is_empty:
            height, width = image.pixels.shape[:2]
            scale = image.density * min(box.w / width, box.h / height)
            self.canvas.sprite(
                image, *box.center, scale=scale, opacity=self.opacity, layer=self.layer, screen=True
            )

    def _overflows(self, text: str, box: Box, size: int) -> bool:
        return self.canvas.measure(text, size=size, wrap=box.w)[1] > box.h


def picture_of(prefab: Prefab) -> Image | None:
    sprite = prefab.try_get(Sprite)
    return None if sprite is None else sprite.image


def format_time(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}"
