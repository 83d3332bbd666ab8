"""The broad phase in numpy: which runs of slots each query has to look at."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ecs._util.arrays import Floats, Indices
from ecs.spatial.circles import DX, DY, RADIUS, X, Y
from ecs.spatial.layout import SLACK_FACTOR, SLACK_LENGTH, Cells, Layer

# How many queries, spans or candidates to handle at once. It bounds memory, and suits the cache.
CHUNK = 1 << 14


class Spans(NamedTuple):
    """Runs of slots, one for each row of cells that a query covers, in order of query."""

    query: Indices
    start: Indices
    length: Indices


class _Boxes(NamedTuple):
    """The cells of one layer that queries cover, for those queries that cover any."""

    query: Indices
    row: Indices
    row_count: Indices
    column: Indices
    column_end: Indices


def spans(cells: Cells, queries: Floats) -> Iterator[Spans]:
    """The spans of all queries, a chunk at a time. No query is divided between chunks."""
    for first in range(0, queries.shape[1], CHUNK):
        block = queries[:, first : first + CHUNK]
        boxes = [_boxes(layer, block) for layer in cells.layers]
        span_counts = np.zeros(block.shape[1], np.int64)
        for box in boxes:
            span_counts[box.query] += box.row_count
        for chunk in _chunks(span_counts):
            parts = [
                _rows(cells.starts, layer, box, chunk)
                for layer, box in zip(cells.layers, boxes, strict=True)
            ]
            query, start, length = parts[0] if len(parts) == 1 else _merge(parts)
            if len(query):
                yield Spans(query + first, start, length)


def candidates(cells: Cells, queries: Floats) -> Iterator[tuple[Indices, Indices]]:
    """Each (query, slot) in the spans, a chunk at a time. No query is divided between chunks."""
    for query, start, length in spans(cells, queries):
        for chunk in _chunks(np.bincount(query - query[0], length)):
            first, last = query.searchsorted(query[0] + chunk)
            if first < last:
                span, slot = expand(start[first:last], length[first:last])
                yield query[first:last][span], slot


def expand(start: Indices, length: Indices) -> tuple[Indices, Indices]:
    """Lay ranges end to end: for each value in them, the range it is from, and the value."""
    owner = np.arange(len(length)).repeat(length)
    shift = start + length - length.cumsum()
    return owner, shift[owner] + np.arange(len(owner))


def run_starts(values: Indices) -> Indices:
    """Where each run of equal values begins."""
    begins = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=begins[1:])
    return np.flatnonzero(begins)


def _interval(
    start: Floats, move: Floats, reach: Floats, min_move: float, max_move: float
) -> tuple[Floats, Floats]:
    """Where on one axis a circle must begin the step if it is to be touched."""
    low = start + (np.minimum(move - max_move, 0.0) - reach) * SLACK_FACTOR
    high = start + (np.maximum(move - min_move, 0.0) + reach) * SLACK_FACTOR
    return low, high


def _chunks(costs: Indices) -> Iterator[Indices]:
    """Consecutive [first, last) pairs that each cost at most CHUNK beyond their first entry."""
    total = costs.cumsum()
    first = 0
    while first < len(total):
        last = int(total.searchsorted(total[first] + CHUNK, side="right"))
        yield np.array([first, last])
        first = last


def _boxes(layer: Layer, queries: Floats) -> _Boxes:
    reach = queries[RADIUS] + (layer.max_radius + SLACK_LENGTH)
    left, right = _interval(queries[X], queries[DX], reach, layer.min_dx, layer.max_dx)
    top, bottom = _interval(queries[Y], queries[DY], reach, layer.min_dy, layer.max_dy)
    query = np.flatnonzero(
        (right >= layer.min_x)
        & (left <= layer.max_x)
        & (bottom >= layer.min_y)
        & (top <= layer.max_y)
    )
    column, column_count = _cover(left[query], right[query], layer.min_x, layer.max_x, layer.scale)
    row, row_count = _cover(top[query], bottom[query], layer.min_y, layer.max_y, layer.scale)
    column &= layer.columns - 1
    column_end = column + column_count
    # A box across the seam takes whole rows, so that each row is still one run of slots.
    wraps = np.flatnonzero(column_end > layer.columns)
    column[wraps], column_end[wraps] = 0, layer.columns
    return _Boxes(query, row, np.minimum(row_count, layer.rows), column, column_end)


def _cover(
    low: Floats, high: Floats, least: float, most: float, scale: float
) -> tuple[Indices, Indices]:
    """The first cell that an interval covers on one axis, before wrapping, and how many."""
    first = ((np.maximum(low, least) - least) * scale).astype(np.int64)
    last = ((np.minimum(high, most) - least) * scale).astype(np.int64)
    return first, last - first + 1


def _rows(starts: Indices, layer: Layer, boxes: _Boxes, chunk: Indices) -> Spans:
    """The rows that are not empty in the boxes of a chunk of queries."""
    first, last = boxes.query.searchsorted(chunk)
    box, row = expand(boxes.row[first:last], boxes.row_count[first:last])
    box += first
    row_cell = (row & (layer.rows - 1)) * layer.columns + layer.first_cell
    start = starts[row_cell + boxes.column[box]]
    length = starts[row_cell + boxes.column_end[box]] - start
    filled = np.flatnonzero(length > 0)
    return Spans(boxes.query[box[filled]], start[filled], length[filled])


def _merge(parts: list[Spans]) -> Spans:
    query, start, length = map(np.concatenate, zip(*parts, strict=True))
    order = query.argsort(kind="stable")
    return Spans(query[order], start[order], length[order])
