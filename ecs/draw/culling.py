"""From a system's arrays to the sprites on screen: interpolate, cull, then group."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ecs._util.arrays import Array, Indices
from ecs._util.checks import finite, non_negative
from ecs.draw.camera import Camera
from ecs.draw.columns import (
    Column,
    bounds,
    color_column,
    common_length,
    filled,
    float_column,
    int_column,
    pick,
    require,
    require_finite,
    require_size,
    spread,
)
from ecs.draw.image import Image, check_image, image_sizes
from ecs.draw.items import MOST_STRETCH, Blend, Sprites
from ecs.draw.projection import Pose, View, interpolate, kernels, project
from ecs.kernels.switch import use_kernels

_BLENDS = tuple(Blend)
# Up to this many sprites, the calls to numpy cost more than the rows do.
_FEW = 2000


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
    kinds, tints = int_column("index", index), color_column("tint", tint)
    layers, blends = int_column("layer", layer), int_column("blend", blend)
    xs, ys, angles = float_column("x", x), float_column("y", y), float_column("angle", angle)
    scales, stretches = float_column("scale", scale), float_column("stretch", stretch)
    opacities = float_column("opacity", opacity)
    count = common_length(
        index=kinds, x=xs, y=ys, angle=angles, scale=scales, stretch=stretches,
        tint=tints, opacity=opacities, layer=layers, blend=blends,
    )  # fmt: skip
    if not count:
        return
    given = {"x": xs, "y": ys, "angle": angles, "opacity": opacities}
    images, xs, ys = tuple(images), filled(xs, count), filled(ys, count)
    if previous is not None:
        pose = xs, ys, filled(angles, count)
        xs, ys, angles = interpolate(pose, _old_pose(previous, xs), 1 - alpha)

    view = View(camera.x, camera.y, camera.zoom, size[0] / 2, size[1] / 2)
    if count <= _FEW and use_kernels():
        few = [
            spread(c, count) for c in (kinds, xs, ys, angles, scales, tints, opacities, stretches)
        ]
        if (records := _culled_in_one_call(images, few, layers, blends, view)) is not None:
            yield from records
            return

    radii, (shortest, longest) = image_sizes(images)[0], bounds(stretches)
    if (reach := _greatest_stretch(shortest, longest)) > 1:
        radii = radii * reach
    xs, ys, shown, placed = project(radii, filled(kinds, count), xs, ys, filled(scales, 1), view)

    # A few summaries show that all is well, and only otherwise is each row looked at.
    (smallest, largest), (faintest, boldest) = bounds(scales), bounds(opacities)
    is_finite = placed and math.isfinite(
        largest + longest + faintest + boldest + sum(bounds(angles))
    )
    if not (is_finite and smallest >= 0 and shortest >= 0):
        unseen = (opacities <= 0) | np.isnan(radii[filled(kinds, count)])
        _check_rows(given, {"scale": scales, "stretch": stretches}, unseen)
    if not faintest > 0:
        shown &= opacities > 0
    if not smallest > 0:
        shown &= scales > 0

    seen = int(np.count_nonzero(shown))
    kept = None if seen == count else shown.nonzero()[0]
    layers, blends = pick(layers, kept), pick(_checked_blends(blends), kept)
    for group_layer, group_blend, group in _groups(layers, blends, seen):
        rows = kept if group is None else group if kept is None else kept[group]
        columns = (
            _copied(kinds, rows),
            pick(xs, rows),
            pick(ys, rows),
            _copied(angles, rows),
            pick(scales, rows) * float(camera.zoom),
            _copied(tints, rows),
            _clamped(pick(opacities, rows), 0.0, 1.0),
            _clamped(pick(stretches, rows), 1 / MOST_STRETCH, MOST_STRETCH),
        )
        length = count if rows is None else len(rows)
        yield group_layer, Sprites(images, group_blend, *[spread(c, length) for c in columns])


def _culled_in_one_call(
    images: tuple[Image | None, ...], columns: list[Array], layer: Column, blend: Column, view: View
) -> list[tuple[int, Sprites]] | None:
    """The same records, or None if a value may be a fault. `columns` are in a record's order."""
    reals, wholes = np.empty((6, len(columns[0]))), np.empty((3, len(columns[0])), np.int64)
    if (count := kernels().cull(image_sizes(images)[0], *columns, *view, reals, wholes)) < 0:
        return None
    kept, records = wholes[2, :count], []
    for each, mode, rows in _groups(pick(layer, kept), pick(_checked_blends(blend), kept), count):
        chosen = slice(count) if rows is None else rows
        x, y, angle, scale, opacity, stretch = _rows(reals, chosen)
        image, tint, _ = _rows(wholes, chosen)
        records.append(
            (each, Sprites(images, mode, image, x, y, angle, scale, tint, opacity, stretch))
        )
    return records


def _rows(table: Array, chosen: slice | Indices) -> list[Array]:
    part = table[:, chosen] if isinstance(chosen, slice) else table.take(chosen, axis=1)
    return [part[row] for row in range(len(part))]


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
    check_image(image)
    if finite("opacity", opacity) <= 0:
        return None
    reach = image.radius * non_negative("scale", scale)
    x, y, angle = finite("x", x), finite("y", y), finite("angle", angle)
    if not (
        abs(x - camera.x) < reach + size[0] / 2 / camera.zoom
        and abs(y - camera.y) < reach + size[1] / 2 / camera.zoom
        and scale > 0
    ):
        return None
    place = camera.to_screen(x, y, size)
    real = np.array((*place, angle, scale * camera.zoom, min(opacity, 1.0), 1.0), np.float64)
    whole = np.array((0, tint), np.int64)
    pose = real[0:1], real[1:2], real[2:3], real[3:4]
    return Sprites((image,), Blend(blend), whole[:1], *pose, whole[1:], real[4:5], real[5:])


def _old_pose(previous: tuple[ArrayLike, ArrayLike, ArrayLike], x: Array) -> Pose:
    old_x, old_y, old_angle = (float_column("previous", each) for each in previous)
    count = common_length(x=x, old_x=old_x, old_y=old_y, old_angle=old_angle)
    return filled(old_x, count), filled(old_y, count), filled(old_angle, count)


def _check_rows(poses: dict[str, Column], sizes: dict[str, Column], unseen: Array) -> None:
    """A sprite that has faded out or has no image is not drawn, so its values do not matter."""
    for name, column in poses.items():
        require_finite(name, column, unless=unseen)
    for name, column in sizes.items():
        require_size(name, column, unless=unseen)


def _checked_blends(blends: Column) -> Column:
    low, high = bounds(blends)
    if low < 0 or high >= len(_BLENDS):
        require("blend", "a Blend", blends, (blends >= 0) & (blends < len(_BLENDS)))
    return blends


def _greatest_stretch(low: float, high: float) -> float:
    """How much further than its image's radius a sprite may reach, along its facing or across."""
    is_within = 1 / MOST_STRETCH < low <= high < MOST_STRETCH  # which NaN is not
    return float(max(high, 1 / low)) if is_within else MOST_STRETCH


def _copied(column: Column, rows: Indices | None) -> Column:
    return column.copy() if rows is None and isinstance(column, np.ndarray) else pick(column, rows)


def _clamped(column: Column, low: float, high: float) -> Column:
    if isinstance(column, np.ndarray):
        return column.clip(low, high)
    return min(max(column, low), high)


def _groups(
    layer: Column, blend: Column, count: int
) -> Iterator[tuple[int, Blend, Indices | None]]:
    """The rows by layer, then by blend, then in order. None stands for all."""
    if not count:
        return
    layer, blend = _collapsed(layer), _collapsed(blend)
    if not isinstance(layer, np.ndarray) and not isinstance(blend, np.ndarray):
        yield int(layer), _BLENDS[int(blend)], None
        return
    layers, blends = spread(layer, count), spread(blend, count)
    order = np.lexsort((_narrowed(blends), _narrowed(layers)))
    layers, blends = layers[order], blends[order]
    changes = ((layers[1:] != layers[:-1]) | (blends[1:] != blends[:-1])).nonzero()[0] + 1
    for start, end in pairwise([0, *changes.tolist(), count]):
        yield layers.item(start), _BLENDS[blends.item(start)], order[start:end]


def _collapsed(column: Column) -> Column:
    """A scalar, if every row is the same."""
    if isinstance(column, np.ndarray) and not np.count_nonzero(column != column[0]):
        return int(column[0])
    return column


def _narrowed(column: Array) -> Array:
    """In 16 bits if it fits, which numpy sorts by counting."""
    narrow = column.astype(np.int16)
    return column if np.count_nonzero(narrow != column) else narrow
