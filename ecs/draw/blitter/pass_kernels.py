"""Full-screen passes as numba kernels, which touch each pixel once where pygame would thrice.

They produce exactly the colours that pygame would, and leave alpha alone. Surfaces are indexed by
x, then y.
"""

from typing import Any

import numba

from ecs._util.arrays import Array, Floats
from ecs.draw.blitter.simd import filler, prefetch, row_mixer
from ecs.kernels import inlined, kernel

TILE = 8  # pixels a side
_PIXEL = 4  # bytes
_MARGIN = 3  # how far from a line, in pixels, pygame may draw it

_numba: Any = numba
_INT, _SURFACE = _numba.int64, _numba.uint32[:, :]

_mix_8, _mix_1 = map(row_mixer, (8, 1))
_fill_8, _fill_1 = map(filler, (8, 1))


@kernel((_SURFACE, _SURFACE, _numba.boolean))
def blend_stretched(target: Array, strip: Array, multiply: bool) -> None:
    """Stretch a lower `strip` of the target's width over it, and multiply by that or add it."""
    length, height = target.shape[0] * _PIXEL, target.shape[1]
    for y in range(height):
        row, remainder = divmod(y * (strip.shape[1] - 1), height)
        to = _INT(target.ctypes.data) + y * target.strides[1]
        upper = _INT(strip.ctypes.data) + row * strip.strides[1]
        lower, weight, at = upper + strip.strides[1], 256 * remainder // height, 0
        while at + 8 * _PIXEL <= length:
            _mix_8(to + at, upper + at, lower + at, weight, multiply)
            at += 8 * _PIXEL
        while at < length:
            _mix_1(to + at, upper + at, lower + at, weight, multiply)
            at += _PIXEL


@inlined
def _tiles(start: float, end: float, count: int) -> range:
    first, last = int(min(start, end)) - _MARGIN, int(max(start, end)) + _MARGIN
    return range(max(first // TILE, 0), min(last // TILE + 1, count))


@kernel((_numba.boolean[:, ::1], _numba.float64[:, :, :]))
def mark_tiles(marked: Array, paths: Floats) -> None:
    """Mark the tiles that a line along any of the paths may touch. Rows of tiles come first."""
    for path in range(paths.shape[0]):
        for end in range(1, paths.shape[1]):
            for row in _tiles(paths[path, end - 1, 1], paths[path, end, 1], marked.shape[0]):
                for tile in _tiles(paths[path, end - 1, 0], paths[path, end, 0], marked.shape[1]):
                    marked[row, tile] = True


@kernel((_SURFACE, _SURFACE, _numba.boolean[:, ::1]))
def move_tiles(target: Array, lines: Array, marked: Array) -> None:
    """Add the marked tiles of `lines` to the target, and clear them."""
    length, height = target.shape[0] * _PIXEL, target.shape[1]
    for row in range(len(marked)):
        starts = marked[row].nonzero()[0] * (TILE * _PIXEL)
        for y in range(row * TILE, min((row + 1) * TILE, height)):
            to = _INT(target.ctypes.data) + y * target.strides[1]
            source = _INT(lines.ctypes.data) + y * lines.strides[1]
            for start in starts:
                prefetch(to + start + 2 * target.strides[1])
                prefetch(source + start + 2 * lines.strides[1])
                if start + TILE * _PIXEL <= length:
                    _mix_8(to + start, source + start, source + start, 0, False)
                    _fill_8(source + start, 0)
                else:
                    for at in range(start, length, _PIXEL):
                        _mix_1(to + at, source + at, source + at, 0, False)
                        _fill_1(source + at, 0)
