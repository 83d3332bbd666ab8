"""The GPU back end: a canvas's items as one stream of instanced quads."""

from collections.abc import Callable
from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import moderngl
import pygame

from ecs._util.arrays import Array
from ecs._util.colors import checked_color
from ecs.draw.canvas import Canvas
from ecs.draw.gpu.pipeline import Pipeline
from ecs.draw.gpu.pixels import PixelTexture
from ecs.draw.gpu.shapes import Shapes
from ecs.draw.gpu.sprites import add_letters, add_sprites
from ecs.draw.gpu.stream import Stream
from ecs.draw.gpu.text import Typesetter
from ecs.draw.gpu.texture_atlas import TextureAtlas
from ecs.draw.items import (
    Bloom,
    Circle,
    Hairlines,
    Lights,
    Pixels,
    Polygon,
    Rect,
    Sprites,
    Text,
    Vignette,
    rows_of,
)
from ecs.draw.renderer import Preloaded, magnification


class _FrameStats(NamedTuple):
    """What a frame asked of OpenGL. `uploads` are of the stream, and `new_images` to the atlas."""

    draw_calls: int
    uploads: int
    new_images: int


class GpuRenderer:
    """Draws a canvas on a framebuffer of an OpenGL 3.3 context, which must be the current one.

    Keep one: it holds every image in a texture, of at most `largest_atlas` pixels a side.
    """

    def __init__(self, context: moderngl.Context, largest_atlas: int = 8192) -> None:
        if context.version_code < 330:
            raise ValueError(f"OpenGL 3.3 is needed, not {context.info['GL_VERSION']}")
        if largest_atlas < 1:
            raise ValueError(f"largest_atlas must be at least 1 pixel, not {largest_atlas}")
        self._context = context
        self._pipeline = Pipeline(context)
        self._atlas = TextureAtlas(context, largest_atlas)
        self._pixels = PixelTexture(context)
        self._stream = Stream()
        self._typesetter = Typesetter()
        self._preloaded = Preloaded()

    def render(self, canvas: Canvas, target: moderngl.Framebuffer) -> None:
        """Draw the whole frame in the target's viewport, which has the canvas's aspect."""
        size = target.viewport[2:]
        if min(size) > 0:
            self._upload(canvas, size)
            self._pipeline.draw(self._stream, self._atlas.texture)
            self._pipeline.present(target, inverted=canvas.inverted)

    def picture(self, canvas: Canvas, size: tuple[int, int] | None = None) -> pygame.Surface:
        """The frame, drawn off screen and read back. It is of the canvas's size by default."""
        size = size or canvas.size
        target = self._pipeline.framebuffer("copy", size)
        self.render(canvas, target)
        return pygame.image.frombytes(target.read(), size, "RGB", flipped=True)

    def screenshot(self, canvas: Canvas, path: str | PathLike[str]) -> None:
        """Save the frame as a PNG of the canvas's size."""
        picture = self.picture(canvas)
        with Path(path).open("wb") as file:
            pygame.image.save(picture, file, "png")

    def close(self) -> None:
        """Free its memory on the GPU. The context stays open."""
        self._pipeline.release()
        self._atlas.texture.release()
        self._pixels.texture.release()

    @property
    def _stats(self) -> _FrameStats:
        """Of the last frame."""
        return _FrameStats(self._pipeline.draw_calls, self._pipeline.uploads, self._atlas.uploads)

    def _upload(self, canvas: Canvas, size: tuple[int, int]) -> None:
        """The CPU's part of `render`: pack a frame of `size` pixels, and send it."""
        magnify = magnification(canvas, size)
        self._begin(canvas, size, magnify)
        shapes = Shapes(self._stream, size, magnify)
        for item in canvas.items():
            match item:
                case Sprites():
                    self._add_sprites(item, partial(add_sprites, magnify=magnify))
                case Text():
                    for letters in self._typesetter.sprites(item, size, magnify):
                        self._add_sprites(letters, add_letters)
                case Rect():
                    shapes.rect(item)
                case Circle():
                    shapes.circle(item)
                case Polygon():
                    shapes.polygon(item)
                case Pixels():
                    self._flush(self._atlas.texture)
                    self._pixels.add(self._stream, item, magnify)
                    self._flush(self._pixels.texture)
                case Hairlines():
                    shapes.hairlines(item)
                case Lights():
                    shapes.lights(item)
                case Bloom():
                    shapes.bloom(item)
                case Vignette():
                    shapes.vignette(item)
        self._pipeline.upload(self._stream)

    def _begin(self, canvas: Canvas, size: tuple[int, int], magnify: float) -> None:
        self._stream.clear()
        self._pipeline.begin(size, magnify, checked_color(canvas.background))
        self._atlas.begin_frame()
        self._atlas.preload(self._preloaded.new_images(canvas))

    def _add_sprites(self, sprites: Sprites, add: Callable[[Stream, Sprites, Array], None]) -> None:
        image = sprites.image
        places = self._atlas.places(sprites.images, image)
        if places is None:
            self._make_room()
            places = self._atlas.places(sprites.images, image)
        if places is None:  # more art than the whole atlas holds
            for half in _halves(sprites):
                self._add_sprites(half, add)
            return
        add(self._stream, sprites, places.entries)

    def _make_room(self) -> None:
        """Draw the frame so far, whose images can then leave the atlas."""
        self._flush(self._atlas.texture)
        self._atlas.start_over()

    def _flush(self, texture: moderngl.Texture) -> None:
        self._pipeline.upload(self._stream)
        self._pipeline.draw(self._stream, texture)
        self._stream.clear()


def _halves(sprites: Sprites) -> list[Sprites]:
    middle = len(sprites.image) // 2
    halves = [slice(middle), slice(middle, None)] if middle else [slice(None)]
    return [rows_of(sprites, half) for half in halves]
