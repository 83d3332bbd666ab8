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
    broadcast,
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
from ecs.draw.placing import Layout, Pivot, centres, on_canvas_pixels
from ecs.draw.projection import Pose, View, interpolate, kernels, project
from ecs.kernels.switch import use_kernels

# Up to this many sprites, the calls to numpy cost more than the rows do.
_FEW = 2000
_UNFLIPPED = broadcast(False)


def visible_sprites(
    images: Sequence[Image | None],
    *,
    index: ArrayLike,
    x: ArrayLike,
    y: ArrayLike,
    angle: ArrayLike,
    scale: ArrayLike,
    stretch: ArrayLike,
    pivot: Pivot | None,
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
    opacities, orders = float_column("opacity", opacity), number_column("order", order)
    given = {"x": xs, "y": ys, "angle": angles, "opacity": opacities}
    if pivot:
        given |= pivot._asdict()
    count = common_length(
        index=kinds, scale=scales, stretch=stretches, tint=tints, layer=layers, order=orders,
        blend=blends, **given,
    )  # fmt: skip
    if not count:
        return
    if type(orders) is not int and np.count_nonzero(orders != orders):
        require_finite("order", orders, unless=opacities <= 0)
    images, xs, ys = tuple(images), filled(xs, count), filled(ys, count)
    sizes, still = measures(images, pixel_art), None
    if previous is not None:
        pose, old_pose = (xs, ys, filled(angles, count)), _old_pose(previous, xs)
        if pixel_art and camera.zoom % 1 == 0:  # or the world's pixels are not the canvas's
            still = xs == old_pose[0], ys == old_pose[1]
        xs, ys, angles = interpolate(pose, old_pose, 1 - alpha)
    if pivot or still:
        layout = Layout(kinds, angles, scales, stretches, pivot or Pivot())
        xs, ys = centres(sizes, layout, xs, ys, still, camera)

    def record(mode: Blend, rows: Indices | None, columns: Sequence[Array]) -> Sprites:
        flips = [_UNFLIPPED[: len(columns[0])]] * 2
        if pivot:
            flips = [spread(_copied(flip, rows), len(columns[0])) for flip in pivot[:2]]
        sprites = Sprites._make((images, mode, *columns, *flips, pixel_art))
        return on_canvas_pixels(sprites, sizes) if pixel_art else sprites

    view = View(camera.x, camera.y, camera.zoom, size[0] / 2, size[1] / 2)
    if count <= _FEW and use_kernels():
        few = [
            spread(c, count) for c in (kinds, xs, ys, angles, scales, tints, opacities, stretches)
        ]
        if (culled := _culled_in_one_call(sizes.radius, few, view)) is not None:
            reals, wholes, seen = culled
            for each, mode, group in groups(layers, blends, orders, wholes[2, :seen], seen):
                real = reals[:, :seen] if group is None else reals.take(group, axis=1)
                whole = wholes[:, :seen] if group is None else wholes.take(group, axis=1)
                place = real[0], real[1], real[2], real[3]
                yield each, record(mode, whole[2], (whole[0], *place, whole[1], real[4], real[5]))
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
        yield group_layer, record(group_blend, rows, [spread(c, total) for c in columns])


def _culled_in_one_call(
    radii: Floats, columns: list[Array], view: View
) -> tuple[Floats, Indices, int] | None:
    """The two tables that the kernel packs and their length, or None if a value may be a fault."""
    reals, wholes = np.empty((6, len(columns[0]))), np.empty((3, len(columns[0])), np.int64)
    count = kernels().cull(radii, *columns, *view, reals, wholes)
    return None if count < 0 else (reals, wholes, count)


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
    flips = _UNFLIPPED[:1], _UNFLIPPED[:1]
    if flip_x is not False or flip_y is not False:
        flips = spread(flag_column("flip_x", flip_x), 1), spread(flag_column("flip_y", flip_y), 1)
    return Sprites(
        (image,), Blend(blend), whole[:1], *pose, whole[1:], real[4:5], real[5:], *flips, pixel_art
    )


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
