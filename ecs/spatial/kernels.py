"""The searches as numba kernels. Importing this module compiles them, or loads them from cache.

They do the arithmetic of `vectorised` and `broad_phase` in the same order, so the results agree to
the last bit. None grows an array, which keeps compiling short: a caller gives room for results.
"""

import math
from typing import Any

import numba
import numpy as np

from ecs._util.arrays import Array, Floats, Indices
from ecs.kernels import inlined, kernel
from ecs.spatial.circles import DX, DY, RADIUS, X, Y
from ecs.spatial.layout import SCATTER, SLACK_FACTOR, SLACK_LENGTH
from ecs.spatial.layout_kernels import LAYER

_BLOCK = 1024  # points that stay in the nearest cache while every disc passes over them
_SCREENED = 256  # queries that are screened together
_SHORT_SPAN = 4  # slots
_MOST_SCREENED_CELLS = 2**30  # across a layer, since screening counts them in 32 bits

_Disc = tuple[float, float, float, float]
_Axis = tuple[float, float, float, float, float, float]
_numba: Any = numba
_INT, _INTS = _numba.int64, _numba.int64[::1]
_FLOATS, _TABLE = _numba.float64[::1], _numba.float64[:, ::1]
_LAYERS = _numba.from_dtype(LAYER)[::1]
_SEARCH = (_LAYERS, _INTS, _INTS, _TABLE, _TABLE)


@inlined
def _interval(
    start: float, move: float, reach: float, min_move: float, max_move: float
) -> tuple[float, float]:
    """Where on one axis a circle must begin the step if it is to be touched."""
    low = start + (min(move - max_move, 0.0) - reach) * SLACK_FACTOR
    high = start + (max(move - min_move, 0.0) + reach) * SLACK_FACTOR
    return low, high


@inlined
def _cover(low: float, high: float, least: float, most: float, scale: float) -> tuple[int, int]:
    """The first cell that an interval covers on one axis, before wrapping, and how many."""
    first = int((max(low, least) - least) * scale)
    last = int((min(high, most) - least) * scale)
    return first, last - first + 1


@inlined
def _span(layer: Any, starts: Indices, row: int, column: int, count: int) -> tuple[int, int]:
    """The first slot of `count` cells in a row, and the one after their last."""
    cell = layer.first_cell + (row & (layer.rows - 1)) * layer.columns + column
    return starts[np.uint64(cell)], starts[np.uint64(cell + count)]


@inlined
def _room_for_spans(layers: Array) -> Indices:
    rows = 0
    for index in range(len(layers)):
        rows += layers[index].rows
    return np.empty((rows, 2), np.int64)


@inlined
def _find_spans(layers: Array, starts: Indices, queries: Floats, query: Any, spans: Indices) -> int:
    """Fill `spans` with the (start, end) runs of slots that a query covers. Returns how many."""
    count = 0
    for index in range(len(layers)):
        layer = layers[index]
        reach = queries[RADIUS, query] + (layer.max_radius + SLACK_LENGTH)
        x, y, dx, dy = queries[X, query], queries[Y, query], queries[DX, query], queries[DY, query]
        left, right = _interval(x, dx, reach, layer.min_dx, layer.max_dx)
        top, bottom = _interval(y, dy, reach, layer.min_dy, layer.max_dy)
        beside = (right < layer.min_x) | (left > layer.max_x)
        if beside | (bottom < layer.min_y) | (top > layer.max_y):
            continue
        column, column_count = _cover(left, right, layer.min_x, layer.max_x, layer.scale)
        first_row, row_count = _cover(top, bottom, layer.min_y, layer.max_y, layer.scale)
        column &= layer.columns - 1
        if column + column_count > layer.columns:
            column, column_count = 0, layer.columns
        for row in range(first_row, first_row + min(row_count, layer.rows)):
            start, end = _span(layer, starts, row, column, column_count)
            spans[count, 0], spans[count, 1] = start, end
            count += start < end
    return count


@inlined
def _first_touch(circles: Floats, slot: Any, queries: Floats, query: Any) -> tuple[bool, float]:
    """Whether a query touches a circle during the step, and if so, when.

    This is the smaller root of a quadratic, in the form that loses no digits on a long path: the
    discriminant comes from a cross product, and the root is a quotient rather than a difference.
    """
    x, y = circles[X, slot] - queries[X, query], circles[Y, slot] - queries[Y, query]
    dx, dy = queries[DX, query] - circles[DX, slot], queries[DY, query] - circles[DY, slot]
    reach = circles[RADIUS, slot] + queries[RADIUS, query]
    reach *= reach
    gap = x * x + y * y - reach
    miss = x * dy - y * dx
    depth = (dx * dx + dy * dy) * reach - miss * miss
    closing = x * dx + y * dy + math.sqrt(abs(depth))
    return (gap <= 0) | ((depth >= 0) & (gap <= closing)), 0.0 if gap <= 0 else gap / closing


@inlined
def _cover_all(
    start: Floats, move: Floats, radius: Floats, axis: _Axis, bounds: Floats, cells: Array
) -> None:
    """Fill `bounds` by `_interval` and `cells` by `_cover`, in a loop that vectorises."""
    least, most, min_move, max_move, max_radius, scale = axis
    lows, highs, first, count = bounds[0], bounds[1], cells[0], cells[1]
    for place in range(len(start)):
        reach = radius[place] + (max_radius + SLACK_LENGTH)
        low, high = _interval(start[place], move[place], reach, min_move, max_move)
        lows[place], highs[place] = low, high
        first[place] = begin = np.int32((min(max(low, least), most) - least) * scale)
        last = np.int32((min(max(high, least), most) - least) * scale)
        count[place] = 0 if (high < least) | (low > most) else last - begin + 1


@inlined
def _number_cells(layer: Any, boxes: Array, is_suspect: Indices) -> None:
    """Turn each box into the first cell and the width of two rows, in a loop that vectorises.

    A box that is taller than that, or lies across the seam, is marked and left empty.
    """
    columns, widths, rows, heights = boxes[0], boxes[1], boxes[2], boxes[3]
    upper, upper_widths, lower, lower_widths = columns, widths, rows, heights
    across, down = layer.columns, layer.rows
    for place in range(len(is_suspect)):
        column, width = columns[place] & (across - 1), widths[place]
        row, height = rows[place], heights[place]
        is_long = (height > 2) | (column + width > across)
        is_suspect[place] |= is_long & (width > 0) & (height > 0)
        width *= (height > 0) & (not is_long)
        upper[place], upper_widths[place] = (row & (down - 1)) * across + column, width
        lower[place] = ((row + 1) & (down - 1)) * across + column
        lower_widths[place] = width * (height == 2)


@inlined
def _list_span(pairs: Indices, count: int, place: int, start: int, end: int) -> int:
    for step in range(_SHORT_SPAN):
        pairs[np.uint64(count + step)] = (place << 32 | start) + step
    return count + end - start


@inlined
def _screen(
    layer: Any,
    starts: Indices,
    circles: Floats,
    block: Floats,
    bounds: Floats,
    boxes: Array,
    pairs: Indices,
    is_suspect: Indices,
) -> None:
    """Mark the queries of a block that touch something in a layer, or have many candidates.

    Most touch nothing, and a full search of one is mostly mispredicted loop ends. Here every query
    does the same work: it lists a short span in each of two rows, and keeps as much as was real.
    An unsigned index spares numba's test for a negative one.
    """
    size, both = len(is_suspect), (layer.max_radius, layer.scale)
    cells_across = max(layer.max_x - layer.min_x, layer.max_y - layer.min_y) * layer.scale
    if cells_across > _MOST_SCREENED_CELLS or not layer.scale:  # `one_cell` has no true extremes
        for place in range(size):
            is_suspect[place] = 1
        return
    across = layer.min_x, layer.max_x, layer.min_dx, layer.max_dx
    down = layer.min_y, layer.max_y, layer.min_dy, layer.max_dy
    _cover_all(block[X][:size], block[DX], block[RADIUS], across + both, bounds[:2], boxes[:2])
    _cover_all(block[Y][:size], block[DY], block[RADIUS], down + both, bounds[2:], boxes[2:])
    _number_cells(layer, boxes, is_suspect)
    cells, count = starts[layer.first_cell :], 0
    for place in range(size):
        upper, width = np.uint32(boxes[0, place]), np.uint32(boxes[1, place])
        if not width:
            continue
        lower, lower_width = np.uint32(boxes[2, place]), np.uint32(boxes[3, place])
        start, end = cells[upper], cells[upper + width]
        lower_start, lower_end = cells[lower], cells[lower + lower_width]
        if max(end - start, lower_end - lower_start) > _SHORT_SPAN:
            is_suspect[place] = 1
        else:
            count = _list_span(pairs, count, place, start, end)
            count = _list_span(pairs, count, place, lower_start, lower_end)
    kept = 0  # most pairs fail this quicker test
    for pair in pairs[:count]:
        owner, slot = np.uint64(pair >> 32), np.uint64(pair & 0xFFFFFFFF)
        x, y, pairs[np.uint64(kept)] = circles[X, slot], circles[Y, slot], pair
        is_level = (bounds[2, owner] <= y) & (y <= bounds[3, owner])
        kept += (bounds[0, owner] <= x) & (x <= bounds[1, owner]) & is_level
    for index in range(kept):
        owner, slot = np.uint64(pairs[index] >> 32), np.uint64(pairs[index] & 0xFFFFFFFF)
        is_suspect[owner] |= _first_touch(circles, slot, block, owner)[0]


@inlined
def _load(queries: Floats, members: Indices, block: Floats, is_suspect: Indices) -> None:
    """Copy some queries into a block. Most follow one another, and are copied as vectors."""
    first, gaps = members[0], 0
    for place in range(len(members)):
        is_suspect[place] = 0
        gaps |= members[place] - place - first
    for row in range(DY + 1):
        if gaps:
            for place in range(len(members)):
                block[row, place] = queries[row, np.uint64(members[place])]
        else:
            source, out = queries[row][first:], block[row]
            for place in range(len(members)):
                out[place] = source[place]


@inlined
def _sift_down(item: Indices, t: Floats, parent: int, size: int) -> None:
    """Restore a heap that has the least (t, item) on top."""
    while 2 * parent + 1 < size:
        child = 2 * parent + 1
        if child + 1 < size and _precedes(t[child + 1], item[child + 1], t[child], item[child]):
            child += 1
        if _precedes(t[parent], item[parent], t[child], item[child]):
            break
        item[parent], item[child] = item[child], item[parent]
        t[parent], t[child] = t[child], t[parent]
        parent = child


@inlined
def _precedes(key: float, item: int, other_key: float, other_item: int) -> bool:
    return (key < other_key) | ((key == other_key) & (item < other_item))


@kernel((*_SEARCH, _INTS, _INT, _INTS, _INTS, _FLOATS))
def touches(
    layers: Array,
    starts: Indices,
    items: Indices,
    circles: Floats,
    queries: Floats,
    chosen: Indices,
    limit: int,
    out_query: Indices,
    out_item: Indices,
    out_t: Floats,
) -> tuple[int, int]:
    """Answer the `chosen` queries until the output is full. Returns how many, and the rows."""
    spans = _room_for_spans(layers)
    hit_item, hit_t = np.empty(len(items), np.int64), np.empty(len(items))
    pairs = np.empty(_SCREENED * 2 * _SHORT_SPAN, np.int64)
    block, boxes = np.empty((len(queries), _SCREENED)), np.empty((4, _SCREENED), np.int32)
    bounds, flags, written = np.empty((4, _SCREENED)), np.empty(_SCREENED, np.int64), 0
    for first in range(0, len(chosen), _SCREENED):
        members = chosen[first : first + _SCREENED]
        is_suspect = flags[: len(members)]
        _load(queries, members, block, is_suspect)
        for index in range(len(layers)):
            _screen(layers[index], starts, circles, block, bounds, boxes, pairs, is_suspect)
        for place in range(len(members)):
            if not is_suspect[place]:
                continue
            query, hits = members[place], 0
            for span in range(_find_spans(layers, starts, queries, query, spans)):
                for slot in range(spans[span, 0], spans[span, 1]):
                    is_hit, t = _first_touch(circles, np.uint64(slot), queries, np.uint64(query))
                    # Writing every candidate and counting only hits spares a branch.
                    hit_item[hits], hit_t[hits] = items[slot], t
                    hits += is_hit
            kept = min(hits, limit)
            if written + kept > len(out_query):
                return first + place, written
            for parent in range(hits // 2 - 1, -1, -1):
                _sift_down(hit_item, hit_t, parent, hits)
            for last in range(hits - 1, hits - 1 - kept, -1):
                out_query[written], out_item[written], out_t[written] = query, hit_item[0], hit_t[0]
                written += 1
                hit_item[0], hit_t[0] = hit_item[last], hit_t[last]
                _sift_down(hit_item, hit_t, 0, last)
    return len(chosen), written


@inlined
def _are_neighbours(circles: Floats, own: Any, slot: Any) -> Any:
    x, y = circles[X, slot] - circles[X, own], circles[Y, slot] - circles[Y, own]
    reach = circles[RADIUS, slot] + circles[RADIUS, own]
    return (x * x + y * y <= reach * reach) & (slot != own)


@kernel((_LAYERS, _INTS, _INTS, _TABLE, _INT, _INT, _INTS))
def some_neighbours(
    layers: Array,
    starts: Indices,
    items: Indices,
    circles: Floats,
    first_slot: int,
    limit: int,
    pairs: Indices,
) -> tuple[int, int]:
    """Write `query << 32 | item` until `pairs` is full. Returns the next slot, and how many.

    Each query walks its candidates from a scattered place in scattered steps, half of the queries
    backwards, so no direction is favoured and a pile is left as soon as `limit` are found.
    """
    spans, written = _room_for_spans(layers), 0
    for own in range(first_slot, len(items)):  # by slot, so that each looks where the last did
        query, full = items[own], written + limit
        if full > len(pairs):
            return own, written
        total = 0
        for span in range(_find_spans(layers, starts, circles, np.uint64(own), spans)):
            total += spans[span, 1] - spans[span, 0]
        if total == 1:  # itself
            continue
        place, stride = 0, 1  # if all can be kept, their order does not matter
        if total > limit + 1:
            scattered = query * SCATTER & 0xFFFFFFFF
            place = scattered * total >> 32
            stride = (SCATTER if scattered >> 16 & 1 else -SCATTER) % total
        for _ in range(total):
            span, slot = 0, spans[0, 0] + place
            while slot >= spans[span, 1]:
                slot += spans[span + 1, 0] - spans[span, 1]
                span += 1
            pairs[np.uint64(written)] = query << 32 | items[np.uint64(slot)]
            written += _are_neighbours(circles, np.uint64(own), np.uint64(slot))
            if written == full:
                break
            place += stride if place + stride < total else stride - total
    return len(items), written


@kernel((*_SEARCH, _INTS, _FLOATS))
def closest_candidates(
    layers: Array,
    starts: Indices,
    items: Indices,
    circles: Floats,
    queries: Floats,
    closest: Indices,
    least: Floats,
) -> None:
    """Fill `closest` and `least` with each query's closest candidate and its distance."""
    spans = _room_for_spans(layers)
    for query in range(queries.shape[1]):
        best, best_distance = -1, math.inf
        for span in range(_find_spans(layers, starts, queries, query, spans)):
            for slot in range(spans[span, 0], spans[span, 1]):
                x, y = circles[X, slot] - queries[X, query], circles[Y, slot] - queries[Y, query]
                distance = math.sqrt(x * x + y * y)
                if _precedes(distance, items[slot], best_distance, best):
                    best, best_distance = items[slot], distance
        closest[query], least[query] = best, best_distance


@inlined
def _disc(discs: Floats, row: int) -> _Disc:
    """A row past the end gives a disc that changes nothing."""
    if row >= len(discs):
        return 0.0, 0.0, 0.0, 1.0
    return discs[row, 0], discs[row, 1], discs[row, 2], discs[row, 3]


@inlined
def _apply_disc(weight: float, disc: _Disc, x: float, y: float) -> float:
    dx, dy = x - disc[0], y - disc[1]
    return weight * disc[3] if dx * dx + dy * dy <= disc[2] else weight


@kernel((_FLOATS, _FLOATS, _TABLE, _INTS, _FLOATS))
def disc_factors(x: Floats, y: Floats, discs: Floats, spared: Indices, out: Floats) -> None:
    """Fill `out`. Four discs a pass, over slices that start at 0, is what vectorises best."""
    for start in range(0, len(x), _BLOCK):
        block = slice(start, start + _BLOCK)
        xs, ys, weights = x[block], y[block], out[block]
        weights[:] = 1.0
        for row in range(0, len(discs), 4):
            a, b = _disc(discs, row), _disc(discs, row + 1)
            c, d = _disc(discs, row + 2), _disc(discs, row + 3)
            for point in range(len(xs)):
                at_x, at_y = xs[point], ys[point]
                weight = _apply_disc(_apply_disc(weights[point], a, at_x, at_y), b, at_x, at_y)
                weights[point] = _apply_disc(_apply_disc(weight, c, at_x, at_y), d, at_x, at_y)
    for point in spared:
        if point >= 0:
            out[point] = 1.0
            for row in range(len(discs)):
                if spared[row] != point:
                    out[point] = _apply_disc(out[point], _disc(discs, row), x[point], y[point])
