"""The blitter as numba kernels. Importing this module compiles them, or loads them from cache.

They produce exactly the pixels that pygame would. `software.sprite_queue` calls them.
"""

from typing import Any, TypeAlias

import numba
import numpy as np

from ecs._util.arrays import Array, Floats, Indices
from ecs.draw import pixel_grid
from ecs.draw.blitter import sprite_keys
from ecs.draw.blitter.simd import blender, filler, prefetch
from ecs.draw.measures import FITTED
from ecs.kernels import inlined, kernel

_PIXEL = 4  # bytes
_LOOK_AHEAD = 2  # sprites
_SCATTER = 0x2545F4914F6CDD1D  # odd, with well-mixed bits
# Sprites that cover much of the target are drawn this many rows at a time, which then stay in the
# processor's cache. Each band looks at every sprite, so there must not be too many.
_BAND, _MOST_BANDED = 16, 500

_Box: TypeAlias = tuple[int, int, int, int]  # left, top, right and bottom

_numba: Any = numba
_INT, _INTS, _INT_TABLE = _numba.int64, _numba.int64[::1], _numba.int64[:, ::1]
_FLOAT, _FLOAT_TABLE = _numba.float64, _numba.float64[:, ::1]
# A column may be read-only, or have any stride.
_INT_COLUMN, _COLUMN = (each[:].copy(readonly=True) for each in (_numba.int64, _numba.float64))
_FLAG_COLUMN = _numba.boolean[:].copy(readonly=True)

_fit = inlined(pixel_grid.fit)
_fitted_key, _flags_key = inlined(sprite_keys.fitted_key), inlined(sprite_keys.flags_key)
_shape_key, _paint_key = inlined(sprite_keys.shape_key), inlined(sprite_keys.paint_key)
_paint_factors = inlined(sprite_keys.paint_factors)
_blend_8, _blend_4, _blend_1 = map(blender, (8, 4, 1))
_fill_8, _fill_1 = map(filler, (8, 1))


@inlined
def _blend_row(to: int, to_pitch: int, source: int, pitch: int, length: int, paint: int) -> None:
    """Blend `length` bytes, fetching the rows below: the processor does not foresee that jump."""
    at = 0
    while at + 8 * _PIXEL <= length:
        _blend_8(to + at, source + at, paint)
        prefetch(to + at + to_pitch)
        prefetch(source + at + pitch)
        at += 8 * _PIXEL
    if at + 4 * _PIXEL <= length:
        _blend_4(to + at, source + at, paint)
        at += 4 * _PIXEL
    while at < length:
        _blend_1(to + at, source + at, paint)
        at += _PIXEL


@kernel(
    (
        *(_INT_COLUMN, *[_COLUMN] * 4, _INT_COLUMN, _COLUMN, _COLUMN, _FLAG_COLUMN, _FLAG_COLUMN),
        *(_numba.boolean, _numba.boolean, _FLOAT_TABLE),
        *(_FLOAT, _FLOAT, _FLOAT_TABLE, _INT_TABLE, _INT, _INT, _INTS),
    )
)
def enqueue(
    image: Indices, x: Floats, y: Floats, angle: Floats, scale: Floats, tint: Indices,
    opacity: Floats, stretch: Floats, flip_x: Array, flip_y: Array, pixel_art: bool, additive: bool,
    measures: Floats, magnify: float, longest: float,
    places: Floats, looks: Indices, first_row: int, first_kind: int, shapes: Indices,
) -> int:  # fmt: skip
    """Write each sprite's centre to `places` and its kind and paint to `looks`, from `first_row`.

    Lists the distinct `shapes`, whose kinds count from `first_kind`, and returns how many there
    are; or -1 if a sprite is over `longest`. A shape is a key with its image's index for paint.
    """
    sides, widths, heights, styles = measures[0], measures[1], measures[2], measures[3]
    size = 2
    while size < 2 * len(image):
        size *= 2
    slots = np.full(size, -1, np.int32)  # a hash table of places in `shapes`
    count, last = 0, size - 1
    form, key, look, paint = (np.nan, np.nan, np.nan), 0, (0, np.nan), 0
    for row in range(len(image)):
        side = sides[image[row]] * scale[row] * magnify
        if form != (side, angle[row], stretch[row]):  # neighbours are often alike
            if side > longest:
                return -1
            form = side, angle[row], stretch[row]
            key = _shape_key(side, angle[row], stretch[row])
        shape, style = key, int(styles[image[row]])
        across, down = x[row] * magnify, y[row] * magnify
        if style & FITTED:
            width = widths[image[row]] * scale[row] * stretch[row]
            height = heights[image[row]] * scale[row] / stretch[row]
            box = _fit(x[row], y[row], width, height, angle[row], magnify, pixel_art)
            if box[0]:
                shape, across, down = _fitted_key(box[1], box[4], box[5]), box[2], box[3]
        shape |= _flags_key(flip_x[row], flip_y[row], style) | image[row]
        slot = (shape ^ shape >> 29) * _SCATTER >> 32 & last
        while slots[slot] >= 0 and shapes[slots[slot]] != shape:
            slot = slot + 1 & last
        if slots[slot] < 0:
            slots[slot], shapes[count] = count, shape
            count += 1
        if look != (tint[row], opacity[row]):
            look = tint[row], opacity[row]
            red, green, blue, alpha = _paint_factors(_paint_key(tint[row], opacity[row]))
            # With no alpha, a premultiplied pixel hides nothing: it is simply added.
            paint = blue | green << 16 | red << 32 | (0 if additive else alpha) << 48
        to = first_row + row
        places[to, 0], places[to, 1] = across, down
        looks[to, 0], looks[to, 1] = first_kind + slots[slot], paint
    return count


@inlined
def _fill(target: Array, clip: _Box, color: int) -> None:
    for y in range(clip[1], clip[3]):
        at = _INT(target.ctypes.data) + y * target.strides[1] + clip[0] * _PIXEL
        end = at + (clip[2] - clip[0]) * _PIXEL
        while at + 8 * _PIXEL <= end:
            _fill_8(at, color)
            at += 8 * _PIXEL
        while at < end:
            _fill_1(at, color)
            at += _PIXEL


@inlined
def _blit_within(
    target: Array, clip: _Box, sources: Indices, places: Floats, looks: Indices, look_ahead: int
) -> None:
    origin, target_pitch = _INT(target.ctypes.data), target.strides[1]
    for row in range(len(looks)):
        kind, paint = looks[row, 0], looks[row, 1]
        pitch, width, height = sources[kind, 1], sources[kind, 2], sources[kind, 3]
        across = np.floor(places[row, 0] - width / 2 + 0.5)
        down = np.floor(places[row, 1] - height / 2 + 0.5)
        if not (clip[1] - height < down < clip[3] and clip[0] - width < across < clip[2]):
            continue
        left, top = max(int(across), clip[0]), max(int(down), clip[1])
        right, bottom = min(int(across) + width, clip[2]), min(int(down) + height, clip[3])
        to = origin + top * target_pitch + left * _PIXEL
        source = sources[kind, 0] + (top - int(down)) * pitch + (left - int(across)) * _PIXEL
        coming = min(row + look_ahead, len(looks) - 1)
        ahead = int(places[coming, 1] - places[row, 1]) * target_pitch
        ahead += int(places[coming, 0] - places[row, 0]) * _PIXEL
        for _ in range(top, bottom):
            # Scattered sprites wait mostly on memory, so fetch what lies under one that is to come.
            prefetch(to + ahead)
            prefetch(to + ahead + 7 * _PIXEL)
            _blend_row(to, target_pitch, source, pitch, (right - left) * _PIXEL, paint)
            to += target_pitch
            source += pitch


@kernel(
    (
        _numba.uint32[:, :],
        _numba.types.UniTuple(_INT, 4),
        _INT,
        _INT_TABLE,
        _FLOAT_TABLE,
        _INT_TABLE,
    )
)
def blit(
    target: Array, clip: _Box, background: int, sources: Indices, places: Floats, looks: Indices
) -> None:
    """Fill `clip` with `background`, unless that is -1. Then paint and blend each sprite in turn.

    `target` is indexed by x, then y. A source is a row of address, pitch, width and height.
    """
    area = 0
    if len(looks) <= _MOST_BANDED:
        for row in range(len(looks)):
            area += sources[looks[row, 0], 2] * sources[looks[row, 0], 3]
    is_banded = 2 * area > (clip[2] - clip[0]) * (clip[3] - clip[1])
    band = _BAND if is_banded else max(clip[3] - clip[1], 1)
    for top in range(clip[1], clip[3], band):
        part = clip[0], top, clip[2], min(top + band, clip[3])
        if background >= 0:
            _fill(target, part, background)
        _blit_within(target, part, sources, places, looks, 0 if is_banded else _LOOK_AHEAD)
