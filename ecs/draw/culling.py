"""From a system's arrays to the sprites on screen: interpolate, place, cull, then group."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ecs._util.arrays import Array, Floats, Indices
from ecs._util.checks import finite, non_negative
from ecs.draw.camera import Camera
from ecs.draw.columns import (
    Colors,
    Column,
    bounds,
    color_column,
    common_length,
    filled,
    flag_column,
    float_column,
    int_column,
    number_column,
    pick,
    require_finite,
    require_size,
    spread,
)
from ecs.draw.draw_order import groups
from ecs.draw.image import Image, check_image
from ecs.draw.items import MOST_STRETCH, Blend, Sprites
from ecs.draw.measures import measures
from ecs.draw.placing import Layout, centres, on_canvas_pixels
from ecs.draw.projection import Pose, View, interpolate, kernels, project
from ecs.kernels.switch import use_kernels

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
    flip_x: ArrayLike,
    flip_y: ArrayLike,
    anchor_x: ArrayLike,
    anchor_y: ArrayLike,
    tint: Colors,
    opacity: ArrayLike,
    layer: ArrayLike,
    order: ArrayLike,
    blend: ArrayLike,
    previous: tuple[ArrayLike, ArrayLike, ArrayLike] | None,
    alpha: float,
    camera: Camera,
    size: tuple[int, int],
    pixel_art: bool,
) -> Iterator[tuple[int, Sprites]]:
    """Yield the sprites in view with their layer, one record for each layer and blend."""
    kinds, tints = int_column("index", index), color_column("tint", tint)
    layers, blends = int_column("layer", layer), int_column("blend", blend)
    xs, ys, angles = float_column("x", x), float_column("y", y), float_column("angle", angle)
    scales, stretches = float_column("scale", scale), float_column("stretch", stretch)
    flips = flag_column("flip_x", flip_x), flag_column("flip_y", flip_y)
    anchors = float_column("anchor_x", anchor_x), float_column("anchor_y", anchor_y)
    opacities, orders = float_column("opacity", opacity), number_column("order", order)
    count = common_length(
        index=kinds, x=xs, y=ys, angle=angles, scale=scales, stretch=stretches,
        flip_x=flips[0], flip_y=flips[1], anchor_x=anchors[0], anchor_y=anchors[1],
        tint=tints, opacity=opacities, layer=layers, order=orders, blend=blends,
    )  # fmt: skip
    if not count:
        return
    given = {"x": xs, "y": ys, "angle": angles, "opacity": opacities}
    given["anchor_x"], given["anchor_y"] = anchors
    images, xs, ys = tuple(images), filled(xs, count), filled(ys, count)
    sizes, still = measures(images, pixel_art), None
    if previous is not None:
        pose, old_pose = (xs, ys, filled(angles, count)), _old_pose(previous, xs)
        if pixel_art:
            still = xs == old_pose[0], ys == old_pose[1]
        xs, ys, angles = interpolate(pose, old_pose, 1 - alpha)
    flips = _flag_or_false(flips[0]), _flag_or_false(flips[1])
    layout = Layout(kinds, angles, scales, stretches, *flips, *anchors)
    xs, ys = centres(sizes, layout, xs, ys, still, camera)

    def record(mode: Blend, rows: Indices | None, *columns: Array) -> Sprites:
        mirrors = [spread(_copied(flip, rows), len(columns[0])) for flip in flips]
        sprites = Sprites._make((images, mode, *columns, *mirrors, pixel_art))
        return on_canvas_pixels(sprites, sizes) if pixel_art else sprites

    view = View(camera.x, camera.y, camera.zoom, size[0] / 2, size[1] / 2)
    if count <= _FEW and use_kernels():
        few = [
            spread(c, count) for c in (kinds, xs, ys, angles, scales, tints, opacities, stretches)
        ]
        if (culled := _culled_in_one_call(sizes.radius, few, view)) is not None:
            reals, wholes, seen = culled
            for each, mode, group in groups(layers, blends, orders, wholes[2, :seen], seen):
                chosen = slice(seen) if group is None else group
                *place, fade, length = _rows(reals, chosen)
                image, paint, sources = _rows(wholes, chosen)
                yield each, record(mode, sources, image, *place, paint, fade, length)
            return

    radii, (shortest, longest) = sizes.radius, bounds(stretches)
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
    for group_layer, group_blend, group in groups(layers, blends, orders, kept, seen):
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
        total = count if rows is None else len(rows)
        yield group_layer, record(group_blend, rows, *[spread(c, total) for c in columns])


def _culled_in_one_call(
    radii: Floats, columns: list[Array], view: View
) -> tuple[Floats, Indices, int] | None:
    """The two tables that the kernel packs and their length, or None if a value may be a fault."""
    reals, wholes = np.empty((6, len(columns[0]))), np.empty((3, len(columns[0])), np.int64)
    count = kernels().cull(radii, *columns, *view, reals, wholes)
    return None if count < 0 else (reals, wholes, count)


def _rows(table: Array, chosen: slice | Indices) -> list[Array]:
    part = table[:, chosen] if isinstance(chosen, slice) else table.take(chosen, axis=1)
    return [part[row] for row in range(len(part))]


def visible_sprite(
    image: Image,
    x: float,
    y: float,
    angle: float,
    scale: float,
    flip_x: bool,
    flip_y: bool,
    tint: int,
    opacity: float,
    blend: Blend,
    camera: Camera,
    size: tuple[int, int],
    pixel_art: bool,
) -> Sprites | None:
    """As `visible_sprites` for one, centred and not interpolated, without the cost of arrays."""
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
    flips = spread(flag_column("flip_x", flip_x), 1), spread(flag_column("flip_y", flip_y), 1)
    return Sprites(
        (image,), Blend(blend), whole[:1], *pose, whole[1:], real[4:5], real[5:], *flips, pixel_art
    )


def _flag_or_false(column: Column) -> Column:
    return False if isinstance(column, np.ndarray) and not np.count_nonzero(column) else column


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
