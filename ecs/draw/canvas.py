"""The draw list that systems fill."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import itemgetter
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ecs.draw.camera import Camera
from ecs.draw.colors import WHITE, checked_color
from ecs.draw.columns import colors
from ecs.draw.culling import visible_sprite, visible_sprites
from ecs.draw.image import Image
from ecs.draw.items import (
    ANCHORS,
    Anchor,
    Blend,
    Bloom,
    Circle,
    Hairlines,
    Item,
    Lights,
    Polygon,
    Rect,
    Text,
    Vignette,
)

if TYPE_CHECKING:
    from ecs.draw.fonts import Fonts


class Canvas:
    """One frame's drawing, recorded for a renderer. It needs no window.

    Later scenes draw over earlier ones. Within a scene the world comes first, then what is
    drawn with `screen=True`; each by layer, then in call order.
    """

    def __init__(self, size: tuple[int, int] = (1280, 720), background: int = 0x000000) -> None:
        if min(size) < 1:
            raise ValueError(f"a canvas needs a positive size, not {size}")
        self.size = size
        """The width and height that `screen=True` draws in, whatever the window's."""
        self.background = checked_color(background)
        """The colour under all that is drawn."""
        self.clear()

    def clear(self) -> None:
        """Start a new frame."""
        self.camera = Camera()
        """What the world is seen through. It is read at each call."""
        self.alpha = 1.0
        """How far the frame is from the last step to this one, from 0 to 1."""
        self.inverted = False
        """Whether `invert` has been called in this frame."""
        self._preloads: list[tuple[tuple[Image | None, ...], float]] = []
        self._scene = 0
        self._entries: list[tuple[tuple[int, bool, int], Item]] = []

    def begin_scene(self, camera: Camera, alpha: float = 1.0) -> None:
        """Draw from here on over all so far, `alpha` of the way from the last step to this one."""
        self.camera = camera
        self.alpha = alpha
        self._scene += 1

    def items(self) -> list[Item]:
        """What has been drawn, back to front, as the records of `ecs.draw.items`."""
        return [item for _, item in sorted(self._entries, key=itemgetter(0))]

    def preload(self, images: Iterable[Image | None]) -> None:
        """Have the renderer prepare these in this frame, and not when each is first drawn."""
        self._preloads.append((tuple(images), self._view(screen=False).zoom))

    def sprites(
        self,
        images: Sequence[Image | None],
        index: ArrayLike,
        x: ArrayLike,
        y: ArrayLike,
        *,
        angle: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        stretch: ArrayLike = 1.0,
        tint: ArrayLike = WHITE,
        opacity: ArrayLike = 1.0,
        layer: ArrayLike = 0,
        blend: ArrayLike = Blend.NORMAL,
        previous: tuple[ArrayLike, ArrayLike, ArrayLike] | None = None,
        screen: bool = False,
    ) -> None:
        """Draw `images[index]` at each `x, y`. Every value is a scalar or an array.

        `previous` is `(x, y, angle)` a step ago, to interpolate from. NaN there marks a spawn
        or a teleport, which is drawn where it is now.
        """
        if isinstance(x, np.ndarray) and not x.size and not np.size(y):
            return
        for group_layer, group in visible_sprites(
            images, index=index, x=x, y=y, angle=angle, scale=scale, tint=tint, opacity=opacity,
            stretch=stretch, layer=layer, blend=blend, previous=previous,
            alpha=self.alpha, camera=self._view(screen), size=self.size,
        ):  # fmt: skip
            self._record(group, group_layer, screen)

    def sprite(
        self,
        image: Image | None,
        x: float,
        y: float,
        *,
        angle: float = 0.0,
        scale: float = 1.0,
        tint: int = WHITE,
        opacity: float = 1.0,
        layer: int = 0,
        blend: Blend = Blend.NORMAL,
        previous: tuple[float, float, float] | None = None,
        screen: bool = False,
    ) -> None:
        """Draw one sprite. For many, one call of `sprites` is far cheaper."""
        tint = checked_color(tint, "tint")
        if previous is not None:
            self.sprites(
                (image,), 0, x, y, angle=angle, scale=scale, tint=tint, opacity=opacity,
                layer=layer, blend=blend, previous=previous, screen=screen,
            )  # fmt: skip
        elif image is not None:
            view = self._view(screen)
            one = visible_sprite(image, x, y, angle, scale, tint, opacity, blend, view, self.size)
            if one is not None:
                self._record(one, layer, screen)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        *,
        size: float = 20,
        color: int = WHITE,
        opacity: float = 1.0,
        anchor: Anchor = "topleft",
        bold: bool = False,
        wrap: float | None = None,
        layer: int = 0,
        screen: bool = False,
    ) -> None:
        """Write `text` with its `anchor` at `x, y`, in lines no wider than `wrap`."""
        if anchor not in ANCHORS:
            raise ValueError(f"unknown anchor {anchor!r}: use one of {', '.join(ANCHORS)}")
        _require_finite(x=x, y=y, size=size)
        view = self._view(screen)
        if text and size > 0 and opacity > 0:
            x, y = view.to_screen(x, y, self.size)
            item = Text(text, x, y, size, bold, wrap, anchor, view.zoom, *_paint(color, opacity))
            self._record(item, layer, screen)

    def measure(
        self, text: str, *, size: float = 20, bold: bool = False, wrap: float | None = None
    ) -> tuple[float, float]:
        """The width and height that `text` would take. This loads pygame's font module."""
        return self._fonts.measure(text, size, bold, wrap)

    def rect(
        self,
        x: float,
        y: float,
        w: float,
        h: float,
        *,
        color: int = WHITE,
        opacity: float = 1.0,
        width: float = 0,
        corner: float = 0,
        layer: int = 0,
        screen: bool = False,
    ) -> None:
        """Fill a rectangle from its top left, or outline it `width` thick on the inside."""
        _require_finite(x=x, y=y, w=w, h=h, width=width, corner=corner)
        view = self._view(screen)
        x, y = view.to_screen(x, y, self.size)
        w, h, corner, width = (length * view.zoom for length in (w, h, corner, width))
        if w > 0 and h > 0 and opacity > 0 and self._in_view(x, y, x + w, y + h):
            self._record(Rect(x, y, w, h, corner, width, *_paint(color, opacity)), layer, screen)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        *,
        color: int = WHITE,
        opacity: float = 1.0,
        width: float = 0,
        layer: int = 0,
        screen: bool = False,
    ) -> None:
        """Fill a circle, or outline it `width` thick on the inside."""
        _require_finite(x=x, y=y, radius=radius, width=width)
        view = self._view(screen)
        x, y = view.to_screen(x, y, self.size)
        r = radius * view.zoom
        if r > 0 and opacity > 0 and self._in_view(x - r, y - r, x + r, y + r):
            self._record(Circle(x, y, r, width * view.zoom, *_paint(color, opacity)), layer, screen)

    def line(
        self,
        x0: float,
        y0: float,
        x1: float,
        y1: float,
        *,
        color: int = WHITE,
        opacity: float = 1.0,
        width: float = 1,
        layer: int = 0,
        screen: bool = False,
    ) -> None:
        """Draw a line `width` thick."""
        points = ((x0, y0), (x1, y1))
        self.polygon(points, color=color, opacity=opacity, width=width, layer=layer, screen=screen)

    def polygon(
        self,
        points: ArrayLike,
        *,
        color: int = WHITE,
        opacity: float = 1.0,
        width: float = 0,
        layer: int = 0,
        screen: bool = False,
    ) -> None:
        """Fill the polygon through these `(x, y)` points, or outline it `width` thick."""
        corners = np.array(points, np.float64)
        if corners.shape[1:] != (2,) or len(corners) < 2:
            raise ValueError(f"points must be two or more (x, y) pairs, not shape {corners.shape}")
        _require_finite(points=corners.sum(), width=width)
        view = self._view(screen)
        corners[:, 0], corners[:, 1] = view.to_screen(corners[:, 0], corners[:, 1], self.size)
        width *= view.zoom
        if opacity > 0 and self._in_view(*corners.min(0) - width, *corners.max(0) + width):
            self._record(Polygon(corners, width, *_paint(color, opacity)), layer, screen)

    def hairlines(self, *paths: ArrayLike, color: int = WHITE, layer: int = 0) -> None:
        """Add light along open paths in the world. Each array is `n` paths of `m` `(x, y)`."""
        view, placed = self._view(screen=False), []
        for each in paths:
            points = np.array(each, np.float64)
            if points.shape[2:] != (2,) or points.shape[1] < 2:
                raise ValueError(f"paths must have the shape (n, 2 or more, 2), not {points.shape}")
            _require_finite(paths=points.sum())
            points[..., 0], points[..., 1] = view.to_screen(
                points[..., 0], points[..., 1], self.size
            )
            placed.append(points)
        self._record(Hairlines(tuple(placed), checked_color(color)), layer, screen=False)

    def lights(
        self,
        ambient: int,
        x: ArrayLike,
        y: ArrayLike,
        radius: ArrayLike,
        *,
        color: ArrayLike = WHITE,
        strength: ArrayLike = 1.0,
        layer: int = 0,
    ) -> None:
        """Darken the world so far to `ambient`, but for these lights. Higher layers stay bright."""
        view, tints = self._view(screen=False), colors("color", color)
        xs, ys, radii, tints, strengths = np.broadcast_arrays(
            np.atleast_1d(x), y, radius, tints, strength
        )
        (xs, ys), radii = view.to_screen(xs, ys, self.size), radii * view.zoom
        across, down = self.size[0] / 2, self.size[1] / 2
        lit = (abs(xs - across) < across + 2 * radii) & (abs(ys - down) < down + 2 * radii)
        lit &= (radii > 0) & (strengths > 0) & np.isfinite(strengths)
        columns = xs[lit], ys[lit], radii[lit], tints[lit], strengths[lit]
        self._record(Lights(checked_color(ambient), *columns), layer, screen=False)

    def bloom(self, strength: float = 1.0, *, threshold: float = 0.25, layer: int = 0) -> None:
        """Make what is brighter than `threshold` glow, up to this layer of the world."""
        if not (0 <= strength <= 2 and 0 <= threshold <= 1):
            raise ValueError(
                f"strength is 0 to 2 and threshold 0 to 1, not {strength} and {threshold}"
            )
        if strength:
            self._record(Bloom(strength, threshold), layer, screen=False)

    def vignette(self, color: int = 0x000000, *, layer: int = 0) -> None:
        """Darken the world toward `color` in the screen's corners, up to this layer."""
        self._record(Vignette(checked_color(color)), layer, screen=False)

    def invert(self) -> None:
        """Invert the colours of this whole frame. A second call changes nothing."""
        self.inverted = True

    @cached_property
    def _fonts(self) -> "Fonts":
        from ecs.draw.fonts import Fonts

        return Fonts()

    def _view(self, screen: bool) -> Camera:
        if screen:
            return Camera(self.size[0] / 2, self.size[1] / 2)
        if not 0 < self.camera.zoom < math.inf:
            raise ValueError(f"the camera's zoom must be positive, not {self.camera.zoom}")
        return self.camera

    def _in_view(self, left: float, top: float, right: float, bottom: float) -> bool:
        return right >= 0 and bottom >= 0 and left <= self.size[0] and top <= self.size[1]

    def _record(self, item: Item, layer: int, screen: bool) -> None:
        self._entries.append(((self._scene, screen, layer), item))


def _paint(color: int, opacity: float) -> tuple[int, float]:
    return checked_color(color), min(float(opacity), 1.0)


def _require_finite(**values: float) -> None:
    for name, value in values.items():
        if not math.isfinite(value):
            raise ValueError(f"{name} must be finite, not {value}")
