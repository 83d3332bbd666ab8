"""From a system's arrays to the sprites on screen: interpolate, cull, then group."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ecs.arrays import Array, Indices
from ecs.draw.camera import Camera
from ecs.draw.columns import colors, common_length, integers, take
from ecs.draw.image import Image, measures
from ecs.draw.items import MOST_STRETCH, Blend, Sprites


def visible_sprites(
    images: Sequence[Image | None],
    *,
    index: ArrayLike,
    x: ArrayLike,
    y: ArrayLike,
    angle: ArrayLike,
    scale: ArrayLike,
    stretch: ArrayLike,
    tint: ArrayLike,
    opacity: ArrayLike,
    layer: ArrayLike,
    blend: ArrayLike,
    previous: tuple[ArrayLike, ArrayLike, ArrayLike] | None,
    alpha: float,
    camera: Camera,
    size: tuple[int, int],
) -> Iterator[tuple[int, Sprites]]:
    """Yield the sprites in view with their layer, one record for each layer and blend."""
    index, tint = integers("index", index), colors("tint", tint)
    layer, blend = integers("layer", layer), integers("blend", blend)
    x, y, angle, scale, opacity = (np.asarray(v, np.float64) for v in (x, y, angle, scale, opacity))
    stretch = np.asarray(stretch, np.float64)
    count = common_length(
        index=index, x=x, y=y, angle=angle, scale=scale, stretch=stretch,
        tint=tint, opacity=opacity, layer=layer, blend=blend,
    )  # fmt: skip
    if not count:
        return
    if np.count_nonzero((index < 0) | (index >= len(images))):
        raise IndexError(f"index runs {index.min()} to {index.max()}, over {len(images)} images")

    if previous is not None:
        old_x, old_y, old_angle = (np.asarray(v, np.float64) for v in previous)
        common_length(x=np.broadcast_to(x, count), old_x=old_x, old_y=old_y, old_angle=old_angle)
        dx, dy = x - old_x, y - old_y
        jumped = ~np.isfinite(dx + dy)
        x = np.where(jumped, x, x - dx * (1 - alpha))
        y = np.where(jumped, y, y - dy * (1 - alpha))

    images = tuple(images)
    reach = measures(images)[0][index] * scale
    shown = (
        (abs(x - camera.x) < reach + size[0] / 2 / camera.zoom)
        & (abs(y - camera.y) < reach + size[1] / 2 / camera.zoom)
        & ((opacity > 0) & (scale > 0) & np.isfinite(angle + scale + stretch))
    )
    in_view = np.flatnonzero(shown) if shown.ndim else np.arange(count if shown else 0)

    for group_layer, group_blend, rows in _groups(layer, blend, in_view):
        facing = take(angle, rows)
        if previous is not None:
            turn = (facing - take(old_angle, rows) + math.pi) % math.tau - math.pi
            facing -= np.where(take(jumped, rows) | np.isnan(turn), 0.0, turn * (1 - alpha))
        record = Sprites(
            images,
            group_blend,
            take(index, rows),
            *camera.to_screen(take(x, rows), take(y, rows), size),
            facing,
            take(scale, rows) * camera.zoom,
            take(tint, rows),
            np.minimum(take(opacity, rows), 1.0),
            np.minimum(np.maximum(take(stretch, rows), 1 / MOST_STRETCH), MOST_STRETCH),
        )
        yield group_layer, record


def visible_sprite(
    image: Image,
    x: float,
    y: float,
    angle: float,
    scale: float,
    tint: int,
    opacity: float,
    blend: Blend,
    camera: Camera,
    size: tuple[int, int],
) -> Sprites | None:
    """As `visible_sprites` for one that is not interpolated, without the fixed cost of arrays."""
    reach = image.radius * scale
    if not (
        abs(x - camera.x) < reach + size[0] / 2 / camera.zoom
        and abs(y - camera.y) < reach + size[1] / 2 / camera.zoom
        and opacity > 0
        and scale > 0
        and math.isfinite(angle + scale)
    ):
        return None
    place = camera.to_screen(x, y, size)
    real = np.array((*place, angle, scale * camera.zoom, min(opacity, 1.0), 1.0), np.float64)
    whole = np.array((0, tint), np.int64)
    pose = real[0:1], real[1:2], real[2:3], real[3:4]
    return Sprites((image,), Blend(blend), whole[:1], *pose, whole[1:], real[4:5], real[5:])


def _groups(layer: Array, blend: Array, rows: Indices) -> Iterator[tuple[int, Blend, Indices]]:
    """Split `rows` by layer, then by blend, keeping their order within each group."""
    if not len(rows):
        return
    groups = [rows]
    if layer.ndim or blend.ndim:
        layers, blends = take(layer, rows), take(blend, rows)
        order = np.lexsort((blends, layers))
        changes = np.flatnonzero(np.diff(layers[order]) | np.diff(blends[order]))
        groups = np.split(rows[order], changes + 1)
    for group in groups:
        first = group[0]
        yield (
            int(layer[first] if layer.ndim else layer),
            Blend(int(blend[first] if blend.ndim else blend)),
            group,
        )
