"""The blitter as numba kernels. Importing this module compiles them, or loads them from cache.

They produce exactly the pixels that pygame would. None allocates: `software.compiled` passes in
their memory.
"""

from typing import Any

import numba
import numpy as np

from ecs._util.arrays import Array, Floats, Indices
from ecs.draw.blitter import sprite_keys
from ecs.draw.blitter.simd import blender, prefetch
from ecs.kernels import inlined, kernel

_PIXEL = 4  # bytes
_LOOK_AHEAD = 2  # sprites
_SCATTER = 0x2545F4914F6CDD1D  # odd, with well-mixed bits

_numba: Any = numba
_INT, _INTS, _INT_TABLE = _numba.int64, _numba.int64[::1], _numba.int64[:, ::1]
# A column may be read-only, or have any stride.
_INT_COLUMN, _COLUMN = (each[:].copy(readonly=True) for each in (_numba.int64, _numba.float64))


_shape_key, _paint_key = inlined(sprite_keys.shape_key), inlined(sprite_keys.paint_key)
_paint_factors = inlined(sprite_keys.paint_factors)
_blend_8, _blend_4, _blend_1 = map(blender, (8, 4, 1))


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


@kernel((_INT_COLUMN, _COLUMN, _COLUMN, _COLUMN, _INTS, _INTS, _INTS))
def find_shapes(
    image: Indices,
    side: Floats,
    angle: Floats,
    stretch: Floats,
    slots: Indices,
    shapes: Indices,
    kinds: Indices,
) -> int:
    """List the distinct `shapes` and count them. `kinds` says which each sprite has.

    A shape is a key with its image's index in place of the paint. `slots` is a hash table of
    places in `shapes`: all -1 at first, a power of two long, and longer than the batch.
    """
    count, last = 0, len(slots) - 1
    form, key = (np.nan, np.nan, np.nan), 0
    for row in range(len(image)):
        if form != (side[row], angle[row], stretch[row]):  # neighbours are often alike
            form = side[row], angle[row], stretch[row]
            key = _shape_key(side[row], angle[row], stretch[row])
        shape = key | image[row]
        slot = (shape ^ shape >> 29) * _SCATTER >> 32 & last
        while slots[slot] >= 0 and shapes[slots[slot]] != shape:
            slot = slot + 1 & last
        if slots[slot] < 0:
            slots[slot], shapes[count] = count, shape
            count += 1
        kinds[row] = slots[slot]
    return count


@kernel(
    (
        *(_numba.uint32[:, :], _numba.types.UniTuple(_INT, 4), _INT_TABLE, _INTS),
        *(_COLUMN, _COLUMN, _numba.float64, _INT_COLUMN, _COLUMN, _numba.boolean),
    )
)
def blit(
    target: Array,
    clip: tuple[int, int, int, int],
    sources: Indices,
    kinds: Indices,
    x: Floats,
    y: Floats,
    magnify: float,
    tint: Indices,
    opacity: Floats,
    additive: bool,
) -> None:
    """Paint and blend each sprite in turn, inside the left, top, right and bottom of `clip`.

    `target` is indexed by x, then y. A source is a row of address, pitch, width and height.
    """
    origin, target_pitch = _INT(target.ctypes.data), target.strides[1]
    look, paint = (0, np.nan), 0
    for row in range(len(kinds)):
        kind = kinds[row]
        pitch, width, height = sources[kind, 1], sources[kind, 2], sources[kind, 3]
        across = np.floor(x[row] * magnify - width / 2 + 0.5)
        down = np.floor(y[row] * magnify - height / 2 + 0.5)
        if not (clip[0] - width < across < clip[2] and clip[1] - height < down < clip[3]):
            continue
        left, top = max(int(across), clip[0]), max(int(down), clip[1])
        right, bottom = min(int(across) + width, clip[2]), min(int(down) + height, clip[3])

        if look != (tint[row], opacity[row]):
            look = tint[row], opacity[row]
            red, green, blue, alpha = _paint_factors(_paint_key(tint[row], opacity[row]))
            # With no alpha, a premultiplied pixel hides nothing: it is simply added.
            paint = blue | green << 16 | red << 32 | (0 if additive else alpha) << 48
        to = origin + top * target_pitch + left * _PIXEL
        source = sources[kind, 0] + (top - int(down)) * pitch + (left - int(across)) * _PIXEL
        coming = min(row + _LOOK_AHEAD, len(kinds) - 1)
        ahead = int((y[coming] - y[row]) * magnify) * target_pitch
        ahead += int((x[coming] - x[row]) * magnify) * _PIXEL
        for _ in range(top, bottom):
            # Scattered sprites wait mostly on memory, so fetch what lies under one that is to come.
            prefetch(to + ahead)
            prefetch(to + ahead + 7 * _PIXEL)
            _blend_row(to, target_pitch, source, pitch, (right - left) * _PIXEL, paint)
            to += target_pitch
            source += pitch
