"""The draw list that systems fill."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import itemgetter
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ecs._util.arrays import least, most
from ecs._util.checks import finite, non_negative, positive
from ecs._util.colors import WHITE, Color, checked_color, color_and_opacity, is_channels
from ecs._util.sharing import shared
from ecs.draw.camera import Camera
from ecs.draw.columns import (
    Colors,
    color_column,
    common_length,
    float_column,
    require_finite,
    require_size,
    spread,
)
from ecs.draw.culling import visible_sprite, visible_sprites
from ecs.draw.font import Font, checked_font, with_fallback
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
    Pixels,
    Polygon,
    Rect,
    Text,
    Vignette,
)
from ecs.draw.pixel_grid import snapped, snapped_span
from ecs.draw.placing import pivot_of

if TYPE_CHECKING:
    import pygame

    from ecs.draw.fonts import Fonts


@shared
class Canvas:
    """One frame's drawing, recorded for a renderer. It needs no window.

    Later scenes draw over earlier ones. Within a scene the world comes first, then what is
    drawn with `screen=True`; each by layer, then in call order.

    Example:
        ```python
        from ecs import Clock, Phase, Scene, system
        from ecs.testing import Harness

        @system(clock=Clock.RAW, phase=Phase.RENDER)
        def draw(tick):
            tick.canvas.circle(0, 0, 40, color=0x66CCFF)  # in the world
            tick.canvas.text("Score: 0", 16, 16, screen=True)  # on the HUD

        scene = Scene()
        scene.add_system(draw)
        game = Harness(scene)
        game.frames()
        assert game.texts == ["Score: 0"]
        ```
    """

    def __init__(
        self,
        size: tuple[int, int] = (1280, 720),
        background: Color = 0x000000,
        *,
        pixel_art: bool = False,
    ) -> None:
        if min(size) < 1:
            raise ValueError(f"a canvas needs a positive size, not {size}")
        self.size = size
        """The width and height that `screen=True` draws in, whatever the window's."""
        self.pixel_art = pixel_art
        """Whether images are sharp by default, and sprites, rectangles and text snap to pixels."""
        self.background = background
        self.font = Font.pixel() if pixel_art else Font.default()
        self.language_font: Font | None = None
        self.in_simulation = False
        self.clear()

    @property
    def background(self) -> int:
        """The colour under all that is drawn."""
        return self._background

    @background.setter
    def background(self, color: Color) -> None:
        self._background = checked_color(color, "background")

    @property
    def font(self) -> Font:
        """The font of all text that names none. It stays from frame to frame."""
        return self._font

    @font.setter
    def font(self, font: Font) -> None:
        self._font = checked_font(font)

    def clear(self) -> None:
        """Start a new frame."""
        self.camera = Camera()
        """What the world is seen through. It is read at each call."""
        self.alpha = 1.0
        """How far the frame is from the last step to this one, from 0 to 1."""
        self.inverted = False
        """Whether `invert` has been called in this frame."""
        self.preloads: list[tuple[tuple[Image | None, ...], float]] = []
        self._scene = 0, 0  # its depth in an app's stack, and how often it called `begin_scene`
        self.backdrop: Pixels | None = None  # pygame's display surface, which the window puts here
        self.entries: list[tuple[tuple[int, int, bool, int], Item]] = []

    def begin_scene(self, camera: Camera, alpha: float = 1.0) -> None:
        """Draw from here on over all so far, `alpha` of the way from the last step to this one."""
        self.camera = camera
        self.alpha = finite("alpha", alpha)
        self._scene = self._scene[0], self._scene[1] + 1

    def items(self) -> list[Item]:
        """What has been drawn, back to front, as the records of `ecs.draw.items`."""
        items = [item for _, item in sorted(self.entries, key=itemgetter(0))]
        return [self.backdrop, *items] if self.backdrop else items

    def preload(self, images: Iterable[Image | None]) -> None:
        """Have the renderer prepare these in this frame, and not when each is first drawn."""
        self.preloads.append((tuple(images), positive("the camera's zoom", self.camera.zoom)))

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
        flip_x: ArrayLike = False,
        flip_y: ArrayLike = False,
        anchor_x: ArrayLike = 0.5,
        anchor_y: ArrayLike = 0.5,
        tint: Colors = WHITE,
        opacity: ArrayLike = 1.0,
        layer: ArrayLike = 0,
        order: ArrayLike = 0,
        blend: ArrayLike = Blend.NORMAL,
        previous: tuple[ArrayLike, ArrayLike, ArrayLike] | None = None,
        screen: bool = False,
    ) -> None:
        """Draw `images[index]` at each `x, y`. Every value is a scalar or an array.

        The anchor, in fractions of the image, is the point that lies at `x, y`. A sprite is flipped
        about it, and then turned. Within a layer, a higher `order` is in front: pass `y` to sort.

        `previous` is `(x, y, angle)` a step ago, to interpolate from. NaN there marks a spawn
        or a teleport, which is drawn where it is now.

        Example:
            ```python
            import numpy as np
            from ecs import Canvas, Image

            x = np.linspace(-300, 300, 100)
            Canvas().sprites([Image.circle(4)], 0, x, 50 * np.sin(x / 50), tint=0xFFCC66)
            ```
        """
        view = self._view(screen)
        if isinstance(x, np.ndarray) and not x.size and not np.size(y):
            return
        if type(tint) is not int and is_channels(tint):
            tint, alpha = color_and_opacity(tint, "tint")
            opacity = np.minimum(float_column("opacity", opacity), 1) * alpha
        for group_layer, group in visible_sprites(
            images, index=index, x=x, y=y, angle=angle, scale=scale, stretch=stretch,
            pivot=pivot_of(flip_x, flip_y, anchor_x, anchor_y),
            tint=tint, opacity=opacity, layer=layer, order=order, blend=blend, previous=previous,
            alpha=self.alpha, camera=view, size=self.size, pixel_art=self.pixel_art,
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
        flip_x: bool = False,
        flip_y: bool = False,
        anchor_x: float = 0.5,
        anchor_y: float = 0.5,
        tint: Color = WHITE,
        opacity: float = 1.0,
        layer: int = 0,
        blend: Blend = Blend.NORMAL,
        previous: tuple[float, float, float] | None = None,
        screen: bool = False,
    ) -> None:
        """Draw one sprite. For many, one call of `sprites` is far cheaper.

        Example:
            ```python
            from ecs import Canvas, Image

            Canvas().sprite(Image.rect(24, 12), 100, 50, angle=0.5, layer=2)
            ```
        """
        tint, opacity = _paint(tint, opacity, "tint")
        if previous is not None or not anchor_x == anchor_y == 0.5 or (self.pixel_art and angle):
            self.sprites(
                (image,), 0, x, y, angle=angle, scale=scale, flip_x=flip_x, flip_y=flip_y,
                anchor_x=anchor_x, anchor_y=anchor_y, tint=tint, opacity=opacity,
                layer=layer, blend=blend, previous=previous, screen=screen,
            )  # fmt: skip
        elif image is not None:
            one = visible_sprite(
                image, x, y, angle, scale, flip_x, flip_y, tint, opacity, blend,
                self._view(screen), self.size, self.pixel_art,
            )  # fmt: skip
            if one is not None:
                self._record(one, layer, screen)

    def surface(
        self,
        surface: "pygame.Surface",
        x: float = 0,
        y: float = 0,
        *,
        opacity: float = 1.0,
        premultiplied: bool = False,
        layer: int = 0,
        screen: bool = False,
    ) -> None:
        """Draw a pygame surface as it is now, from its top left. It may change in every frame.

        Its alpha and colour key count as in a blit. `premultiplied` is for one whose colours are
        already multiplied by their alpha, as pygame_gui's are.

        Example:
            ```python
            import pygame

            from ecs import Canvas

            hud = pygame.Surface((200, 50), pygame.SRCALPHA)
            pygame.draw.ellipse(hud, "gold", hud.get_rect())
            Canvas().surface(hud, 16, 16, screen=True)
            ```
        """
        from ecs.draw.surfaces import visible_pixels  # only now, since it loads pygame

        view, opacity = self._view(screen), min(finite("opacity", opacity), 1.0)
        x, y = view.to_screen(finite("x", x), finite("y", y), self.size)
        if self.pixel_art:
            x, y = snapped(x), snapped(y)
        pixels = visible_pixels(
            surface, (x, y), view.zoom, self.size, opacity,
            premultiplied=premultiplied, sharp=self.pixel_art,
        )  # fmt: skip
        if pixels:
            self._record(pixels, layer, screen)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        *,
        size: float = 20,
        font: Font | None = None,
        color: Color = WHITE,
        opacity: float = 1.0,
        anchor: Anchor = "topleft",
        bold: bool = False,
        wrap: float | None = None,
        layer: int = 0,
        screen: bool = False,
    ) -> None:
        """Write `text` with its `anchor` at `x, y`, in lines no wider than `wrap`.

        Example:
            ```python
            from ecs import Canvas

            Canvas().text("Game over", 640, 360, size=48, anchor="center", screen=True)
            ```
        """
        if anchor not in ANCHORS:
            raise ValueError(f"unknown anchor {anchor!r}: use one of {', '.join(ANCHORS)}")
        view, (color, opacity) = self._view(screen), _paint(color, opacity)
        if opacity <= 0:
            return
        _check_text(text, size, wrap)
        x, y = view.to_screen(finite("x", x), finite("y", y), self.size)
        if self.pixel_art:
            x, y = snapped(x), snapped(y)
        if text and size > 0:
            font = self._font_for(font)
            item = Text(text, x, y, size, bold, wrap, anchor, view.zoom, color, opacity, font)
            self._record(item, layer, screen)

    def measure(
        self,
        text: str,
        *,
        size: float = 20,
        font: Font | None = None,
        bold: bool = False,
        wrap: float | None = None,
    ) -> tuple[float, float]:
        """The width and height that `text` would take. This loads pygame's font module."""
        _check_text(text, size, wrap)
        font = self._font_for(font)
        return self._fonts.measure(text, size, bold, wrap, font)

    def rect(
        self,
        x: float,
        y: float,
        w: float,
        h: float,
        *,
        color: Color = WHITE,
        opacity: float = 1.0,
        width: float = 0,
        corner: float = 0,
        layer: int = 0,
        screen: bool = False,
    ) -> None:
        """Fill a rectangle from its top left, or outline it `width` thick on the inside.

        Example:
            ```python
            from ecs import Canvas

            canvas, health = Canvas(), 0.75
            canvas.rect(16, 16, 200 * health, 12, color=0x6FDC96, screen=True)
            canvas.rect(16, 16, 200, 12, width=1, screen=True)  # its outline
            ```
        """
        view, (color, opacity) = self._view(screen), _paint(color, opacity)
        if opacity <= 0:
            return
        x, y = view.to_screen(finite("x", x), finite("y", y), self.size)
        w, h = non_negative("w", w) * view.zoom, non_negative("h", h) * view.zoom
        corner = non_negative("corner", corner) * view.zoom
        width = non_negative("width", width) * view.zoom
        if w > 0 and h > 0 and self._in_view(x, y, x + w, y + h):
            if self.pixel_art:
                (x, w), (y, h) = snapped_span(x, w), snapped_span(y, h)
            self._record(Rect(x, y, w, h, corner, width, color, opacity), layer, screen)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        *,
        color: Color = WHITE,
        opacity: float = 1.0,
        width: float = 0,
        layer: int = 0,
        screen: bool = False,
    ) -> None:
        """Fill a circle, or outline it `width` thick on the inside."""
        view, (color, opacity) = self._view(screen), _paint(color, opacity)
        if opacity <= 0:
            return
        x, y = view.to_screen(finite("x", x), finite("y", y), self.size)
        r = non_negative("radius", radius) * view.zoom
        width = non_negative("width", width) * view.zoom
        if r > 0 and self._in_view(x - r, y - r, x + r, y + r):
            self._record(Circle(x, y, r, width, color, opacity), layer, screen)

    def line(
        self,
        x0: float,
        y0: float,
        x1: float,
        y1: float,
        *,
        color: Color = WHITE,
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
        color: Color = WHITE,
        opacity: float = 1.0,
        width: float = 0,
        layer: int = 0,
        screen: bool = False,
    ) -> None:
        """Fill the polygon through these `(x, y)` points, or outline it `width` thick.

        Example:
            ```python
            from ecs import Canvas

            Canvas().polygon([(20, 0), (-12, 12), (-12, -12)], color=0xFF7A7A, width=2)
            ```
        """
        corners = np.array(points, np.float64)
        if corners.shape[1:] != (2,) or len(corners) < 2:
            raise ValueError(f"points must be two or more (x, y) pairs, not shape {corners.shape}")
        view, (color, opacity) = self._view(screen), _paint(color, opacity)
        if opacity <= 0:
            return
        finite("points", corners.sum())
        corners[:, 0], corners[:, 1] = view.to_screen(corners[:, 0], corners[:, 1], self.size)
        width = non_negative("width", width) * view.zoom
        if self._in_view(*corners.min(0) - width, *corners.max(0) + width):
            self._record(Polygon(corners, width, color, opacity), layer, screen)

    def hairlines(self, *paths: ArrayLike, color: Color = WHITE, layer: int = 0) -> None:
        """Add light along open paths in the world. Each array is `n` paths of `m` `(x, y)`."""
        view, placed = self._view(screen=False), []
        for each in paths:
            points = np.array(each, np.float64)
            if points.shape[2:] != (2,) or points.shape[1] < 2:
                raise ValueError(f"paths must have the shape (n, 2 or more, 2), not {points.shape}")
            finite("paths", points.sum())
            points[..., 0], points[..., 1] = view.to_screen(
                points[..., 0], points[..., 1], self.size
            )
            placed.append(points)
        self._record(Hairlines(tuple(placed), checked_color(color)), layer, screen=False)

    def lights(
        self,
        ambient: Color,
        x: ArrayLike,
        y: ArrayLike,
        radius: ArrayLike,
        *,
        color: Colors = WHITE,
        strength: ArrayLike = 1.0,
        layer: int = 0,
    ) -> None:
        """Darken the world so far to `ambient`, but for these lights. Higher layers stay bright.

        Example:
            ```python
            from ecs import Canvas

            Canvas().lights(0x202030, x=[-100, 100], y=0, radius=150, color=0xFFE0B0, layer=5)
            ```
        """
        view, tints = self._view(screen=False), color_column("color", color)
        given = {"x": x, "y": y, "radius": radius, "strength": strength}
        columns = {name: float_column(name, values) for name, values in given.items()}
        count = common_length(color=tints, **columns)
        table = np.empty((4, count))
        xs, ys, radii, strengths = table
        xs[:], ys[:], radii[:], strengths[:] = columns.values()
        if count and not (math.isfinite(least(table) + most(table)) and least(radii) >= 0):
            require_finite("strength", columns["strength"])
            for name, check in (
                ("x", require_finite),
                ("y", require_finite),
                ("radius", require_size),
            ):
                check(name, columns[name], unless=strengths <= 0)
        (xs, ys), radii = view.to_screen(xs, ys, self.size), radii * view.zoom
        across, down = self.size[0] / 2, self.size[1] / 2
        lit = (abs(xs - across) < across + 2 * radii) & (abs(ys - down) < down + 2 * radii)
        lit &= (radii > 0) & (strengths > 0)
        shown = xs[lit], ys[lit], radii[lit], spread(tints, count)[lit], strengths[lit]
        self._record(Lights(checked_color(ambient, "ambient"), *shown), layer, screen=False)

    def bloom(self, strength: float = 1.0, *, threshold: float = 0.25, layer: int = 0) -> None:
        """Make what is brighter than `threshold` glow, up to this layer of the world."""
        if not (
            0 <= finite("strength", strength) <= 2 and 0 <= finite("threshold", threshold) <= 1
        ):
            raise ValueError(
                f"strength is 0 to 2 and threshold 0 to 1, not {strength} and {threshold}"
            )
        if strength:
            self._record(Bloom(strength, threshold), layer, screen=False)

    def vignette(self, color: Color = 0x000000, *, tint: Color = WHITE, layer: int = 0) -> None:
        """Darken the world toward `color` in the screen's corners, up to this layer.

        The same pass multiplies all of it by `tint`, which is colour grading at no extra cost.
        """
        vignette = Vignette(checked_color(color), checked_color(tint, "tint"))
        self._record(vignette, layer, screen=False)

    def invert(self) -> None:
        """Invert the colours of this whole frame. A second call changes nothing."""
        self._check_phase()
        self.inverted = True

    @cached_property
    def _fonts(self) -> "Fonts":
        from ecs.draw.fonts import Fonts

        return Fonts()

    def turn_to(self, depth: int, camera: Camera, alpha: float) -> None:
        # The frame calls this, to draw for the scene at this depth of the stack.
        self.camera, self.alpha, self._scene = camera, alpha, (depth, 0)

    def _check_phase(self) -> None:
        if self.in_simulation:
            raise RuntimeError(
                "a fixed step or a command does not run in every frame, so what it drew would "
                "flicker: draw from a system with phase=Phase.RENDER"
            )

    def _font_for(self, named: Font | None) -> Font:
        """The language's font goes before the canvas's, and after one that the text names."""
        font = self._font if named is None else checked_font(named)
        if (own := self.language_font) is None:
            return font
        return with_fallback(font, own) if named else with_fallback(own, font)

    def _view(self, screen: bool) -> Camera:
        self._check_phase()
        if screen:
            return Camera(self.size[0] / 2, self.size[1] / 2)
        camera = self.camera
        if not (0 < camera.zoom < math.inf and math.isfinite(camera.x + camera.y)):
            positive("the camera's zoom", camera.zoom)
            finite("the camera's x", camera.x)
            finite("the camera's y", camera.y)
        return camera

    def _in_view(self, left: float, top: float, right: float, bottom: float) -> bool:
        return right >= 0 and bottom >= 0 and left <= self.size[0] and top <= self.size[1]

    def _record(self, item: Item, layer: int, screen: bool) -> None:
        self._check_phase()
        if type(layer) is not int:
            finite("layer", layer)
        self.entries.append(((*self._scene, screen, layer), item))


def _paint(color: Color, opacity: float, name: str = "color") -> tuple[int, float]:
    rgb, alpha = color_and_opacity(color, name)
    return rgb, min(finite("opacity", opacity), 1.0) * alpha


def _check_text(text: str, size: float, wrap: float | None) -> None:
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {text!r}")
    non_negative("size", size)
    if wrap is not None and wrap != math.inf:
        non_negative("wrap", wrap)
