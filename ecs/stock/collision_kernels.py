"""A step's collisions as numba kernels, which find what `collision._by_pairing` does."""

from typing import Any

import numba
import numpy as np

from ecs._util.arrays import Array, Floats, Ids, Indices, Mask
from ecs.kernels import inlined, kernel
from ecs.spatial.circles import DX, DY, LARGEST, RADIUS, X, Y
from ecs.spatial.kernels import touches
from ecs.spatial.layout_kernels import sort_into_cells

_ID, _LAYER, _HITS = range(3)

_numba: Any = numba
_INT, _INTS, _INT_TABLE = _numba.int64, _numba.int64[::1], _numba.int64[:, ::1]
_FLOATS = _numba.float64[::1]
_PACE = _numba.float64, _FLOATS.copy(readonly=True)
_ROWS = _numba.float64[:, ::1], _INT_TABLE, _numba.boolean[::1]


@inlined
def _copy(values: Array, out: Array) -> None:
    for row in range(len(out)):
        out[row] = values[row]


@inlined
def _scale(values: Floats, same: float, each: Floats, least: float, out: Floats) -> int:
    """Multiply by `each`, or by `same` if that is empty. Counts the products out of range."""
    bad = 0
    for row in range(len(out)):
        out[row] = value = values[row] * (each[row] if len(each) else same)
        bad += not ((value >= least) & (value <= LARGEST))
    return bad


@kernel((*[_FLOATS] * 5, *[_INTS] * 3, *_PACE, _INT, _INT, *_ROWS))
def copy_rows(
    x: Floats,
    y: Floats,
    speed_x: Floats,
    speed_y: Floats,
    radius: Floats,
    layer: Indices,
    hits: Indices,
    ids: Ids,
    dt: float,
    each_dt: Floats,
    start: int,
    end: int,
    circles: Floats,
    labels: Indices,
    stopped: Mask,
) -> bool:
    """Fill from `start` to `end` with one table. Returns whether its circles can be searched."""
    bad = _scale(x, 1.0, each_dt[:0], -LARGEST, circles[X][start:end])
    bad += _scale(y, 1.0, each_dt[:0], -LARGEST, circles[Y][start:end])
    bad += _scale(radius, 1.0, each_dt[:0], 0.0, circles[RADIUS][start:end])
    bad += _scale(speed_x, dt, each_dt, -LARGEST, circles[DX][start:end])
    bad += _scale(speed_y, dt, each_dt, -LARGEST, circles[DY][start:end])
    _copy(ids, labels[_ID][start:end])
    _copy(layer, labels[_LAYER][start:end])
    _copy(hits, labels[_HITS][start:end])
    own = stopped[start:end]
    for row in range(len(own)):
        own[row] = (each_dt[row] if len(each_dt) else dt) == 0
    return not bad


@inlined
def _runs(layer: Indices, hits: Indices, stopped: Mask, bounds: Indices) -> Indices:
    """Where each run of alike rows begins, and where the last ends. Most tables are one run."""
    bounds[0], count = 0, 1
    for row in range(len(stopped) - 1):
        differs = (layer[row] ^ layer[row + 1]) | (hits[row] ^ hits[row + 1])
        if differs or stopped[row] != stopped[row + 1]:
            bounds[count] = row + 1
            count += 1
    bounds[count] = len(stopped)
    return bounds[: count + 1]


@inlined
def _masks(hits: Indices, rows: Indices) -> Indices:
    """Those in use in these rows, in rising order."""
    masks, count = np.empty(len(rows), np.int64), 0
    for row in rows:
        mask, place = hits[row], 0
        while place < count and masks[place] < mask:
            place += 1
        if mask and (place == count or masks[place] != mask):
            for later in range(count, place, -1):
                masks[later] = masks[later - 1]
            masks[place] = mask
            count += 1
    return masks[:count]


@inlined
def _append(rows: Indices, count: int, start: int, end: int) -> int:
    for step in range(end - start):
        rows[np.uint64(count + step)] = start + step
    return count + end - start


@kernel((*_ROWS, _INT_TABLE, _INT))
def collide(
    circles: Floats, labels: Indices, stopped: Mask, spare: Indices, limit: int
) -> tuple[bool, Ids, Ids, Floats]:
    """Whether it found every touch, and their `a`, `b` and `t`.

    It gives up if a collider has `limit` touches, or if they fill a row of `spare`.
    """
    seekers, targets, a, b, t = spare[0], spare[1], spare[2], spare[3], spare[4].view(np.float64)
    layer, hits, written = labels[_LAYER], labels[_HITS], 0
    bounds = _runs(layer, hits, stopped, spare[5])
    for mask in _masks(hits, bounds[:-1]):
        for still in range(2):
            seeker_count = target_count = 0
            for index in range(len(bounds) - 1):
                start, end = bounds[index], bounds[index + 1]
                if hits[start] == mask and stopped[start] == still:
                    seeker_count = _append(seekers, seeker_count, start, end)
                if layer[start] & mask and not (still and stopped[start]):
                    target_count = _append(targets, target_count, start, end)
            if not (seeker_count and target_count):
                continue
            layers, starts, items, by_slot = sort_into_cells(circles, targets[:target_count])
            chosen, first = seekers[:seeker_count], written
            done, found = touches(
                layers,
                starts,
                items,
                by_slot,
                circles,
                chosen,
                limit,
                a[first:],
                b[first:],
                t[first:],
            )
            if done < seeker_count:
                return False, a, b, t
            last, run = -1, 0
            for index in range(first, first + found):
                seeker, target = a[index], b[index]
                last, run = seeker, run + 1 if seeker == last else 1
                if run == limit:
                    return False, a, b, t
                a[written], b[written] = labels[_ID, seeker], labels[_ID, target]
                t[written] = t[index]
                written += seeker != target
    return True, a[:written].copy(), b[:written].copy(), t[:written].copy()
