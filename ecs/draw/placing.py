"""Finds each sprite's centre, which is what the renderers turn and flip it about."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ecs._util.arrays import Array, Floats
from ecs.draw.camera import Camera
from ecs.draw.columns import Column, filled, flag_column, float_column
from ecs.draw.items import MOST_STRETCH, Sprites
from ecs.draw.measures import Measures
from ecs.draw.pixel_grid import snapped_centres, steadied


class Pivot(NamedTuple):
    """How sprites are flipped, and about which point."""

    flip_x: Column = False
    flip_y: Column = False
    anchor_x: Column = 0.5
    anchor_y: Column = 0.5


def pivot_of(
    flip_x: ArrayLike, flip_y: ArrayLike, anchor_x: ArrayLike, anchor_y: ArrayLike
) -> Pivot | None:
    """None for the defaults, so that most calls are spared four columns."""
    if (
        flip_x is flip_y is False
        and type(anchor_x) is type(anchor_y) is float
        and anchor_x == anchor_y == 0.5
    ):
        return None
    flips = flag_column("flip_x", flip_x), flag_column("flip_y", flip_y)
    return Pivot(*flips, float_column("anchor_x", anchor_x), float_column("anchor_y", anchor_y))


class Layout(NamedTuple):
    """What decides where a sprite's picture lies around its position. It is not checked yet."""

    image: Column
    angle: Column
    scale: Column
    stretch: Column
    pivot: Pivot


def centres(
    sizes: Measures,
    layout: Layout,
    x: Floats,
    y: Floats,
    still: tuple[Array, Array] | None,
    camera: Camera,
) -> tuple[Floats, Floats]:
    """In the world, for anchors at `x, y`. In pixel art, `still` says on which axes each rests."""
    pivot = layout.pivot
    is_centred = _all_halves(pivot.anchor_x) and _all_halves(pivot.anchor_y)
    if (is_centred and still is None) or not len(sizes.width):
        return x, y
    image = filled(layout.image, len(x))
    with np.errstate(invalid="ignore", over="ignore"):  # culling names the value at fault
        stretch = np.clip(layout.stretch, 1 / MOST_STRETCH, MOST_STRETCH)
        width = sizes.width.take(image, mode="clip") * layout.scale * stretch
        height = sizes.height.take(image, mode="clip") * layout.scale / stretch
        across = (0.5 - pivot.anchor_x) * (1 - 2 * pivot.flip_x) * width
        down = (0.5 - pivot.anchor_y) * (1 - 2 * pivot.flip_y) * height
        cos, sin = np.cos(layout.angle), np.sin(layout.angle)
        centre_x, centre_y = x + (across * cos - down * sin), y + (across * sin + down * cos)
        if still is None:
            return centre_x, centre_y
        is_sideways = abs(sin) == 1
        width, height = np.where(is_sideways, height, width), np.where(is_sideways, width, height)
        return (
            steadied(centre_x, x, width, still[0], camera.x, camera.zoom),
            steadied(centre_y, y, height, still[1], camera.y, camera.zoom),
        )


def on_canvas_pixels(sprites: Sprites, sizes: Measures) -> Sprites:
    """With the tilted ones moved to whole pixels. The renderers do that for the upright."""
    if not np.count_nonzero(sprites.angle):
        return sprites
    return sprites._replace(
        x=snapped_centres(sprites.x, sizes.width[sprites.image] * sprites.scale, sprites.angle),
        y=snapped_centres(sprites.y, sizes.height[sprites.image] * sprites.scale, sprites.angle),
    )


def _all_halves(anchor: Column) -> bool:
    return not np.count_nonzero(anchor != 0.5) if isinstance(anchor, np.ndarray) else anchor == 0.5
