"""All of a step's collisions in one numba kernel, which finds what `collision._by_pairing` does."""

from typing import Any

import numba
import numpy as np

from ecs._util.arrays import Floats, Ids, Indices, Mask
from ecs.kernels import inlined, kernel
from ecs.spatial.kernels import touches
from ecs.spatial.layout_kernels import sort_into_cells

_ID, _LAYER, _HITS = range(3)

_numba: Any = numba
_INTS, _FLOATS = _numba.int64[::1], _numba.float64[::1]
_BODIES = _numba.float64[:, ::1], _numba.int64[:, ::1], _numba.boolean[::1]


@inlined
def _masks(hits: Indices) -> Indices:
    """Those in use, in rising order. Rows come in long runs of one mask."""
    masks, count, last = np.empty(len(hits), np.int64), 0, 0
    for mask in hits:
        if mask == last or not mask:
            continue
        last, place = mask, 0
        while place < count and masks[place] < mask:
            place += 1
        if place == count or masks[place] != mask:
            for later in range(count, place, -1):
                masks[later] = masks[later - 1]
            masks[place] = mask
            count += 1
    return masks[:count]


@kernel((*_BODIES, _numba.int64, _INTS, _INTS, _FLOATS))
def collide(
    circles: Floats, labels: Indices, stopped: Mask, limit: int, a: Ids, b: Ids, t: Floats
) -> int:
    """Fill `a`, `b` and `t`. Returns how far, or -1 if they are full or a collider has `limit`."""
    count = len(stopped)
    seekers, targets = np.empty(count, np.int64), np.empty(count, np.int64)
    any_stopped, written = False, 0
    for row in range(count):
        any_stopped |= stopped[row]
    for mask in _masks(labels[_HITS]):
        for still in range(1 + any_stopped):
            seeker_count = target_count = 0
            for row in range(count):
                if labels[_HITS, row] == mask and stopped[row] == still:
                    seekers[seeker_count] = row
                    seeker_count += 1
                if labels[_LAYER, row] & mask and not (still and stopped[row]):
                    targets[target_count] = row
                    target_count += 1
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
                return -1
            last, run = -1, 0
            for index in range(first, first + found):
                seeker, target = a[index], b[index]
                last, run = seeker, run + 1 if seeker == last else 1
                if run == limit:
                    return -1
                a[written], b[written] = labels[_ID, seeker], labels[_ID, target]
                t[written] = t[index]
                written += seeker != target
    return written
