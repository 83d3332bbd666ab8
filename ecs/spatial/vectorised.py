"""The searches in numpy. `backend.Backend` says what each does; `kernels` has their twins."""

import numpy as np

from ecs._util.arrays import Floats, Indices, Mask
from ecs.spatial.broad_phase import CHUNK, Spans, candidates, expand, run_starts, spans
from ecs.spatial.circles import DX, DY, RADIUS, X, Y
from ecs.spatial.layout import EVERYWHERE, SCATTER, Cells, plan
from ecs.spatial.sweep_and_prune import SweepAndPrune

FEW_PAIRS = 80_000
_CROWDED_RUN = 32  # circles, on average; cells are then the cheaper way


def sort_into_cells(circles: Floats) -> Cells:
    groups, cell_count = plan(circles)
    count = circles.shape[1]
    cell = np.empty(count, np.int64)
    for layer, items, members in groups:
        column = ((members[X] - layer.min_x) * layer.scale).astype(np.int64) & (layer.columns - 1)
        row = ((members[Y] - layer.min_y) * layer.scale).astype(np.int64) & (layer.rows - 1)
        cell[items] = layer.first_cell + row * layer.columns + column
    starts = np.bincount(cell + 1, minlength=cell_count + 1).cumsum()
    # Sorting the index along with the cell is several times quicker than a stable argsort.
    items = np.sort(cell << 32 | np.arange(count)) & 0xFFFFFFFF
    return Cells([group.layer for group in groups], starts, items, circles.take(items, axis=1))


def touches(cells: Cells, queries: Floats, limit: int) -> tuple[Indices, Indices, Floats]:
    found = []
    is_one_cell = cells.layers[0] is EVERYWHERE
    pairs = (
        [SweepAndPrune(cells.circles, queries).pairs()]
        if is_one_cell
        else candidates(cells, queries)
    )
    for query, slot in pairs:
        if not len(query):
            continue
        hit, t = _first_touch(cells.circles.take(slot, axis=1), queries.take(query, axis=1))
        query, item = query[hit], cells.items[slot[hit]]
        _sort_each_query(query, item, t)
        if limit < len(query):
            # Hits are grouped by query, so one is surplus if the hit `limit` back is its query's.
            kept = np.flatnonzero(np.append(np.ones(limit, bool), query[limit:] != query[:-limit]))
            query, item, t = query[kept], item[kept], t[kept]
        found.append((query, item, t))
    if len(found) < 2:
        return found[0] if found else (np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))
    query, item, t = map(np.concatenate, zip(*found, strict=True))
    return query, item, t


def some_neighbours(circles: Floats, limit: int) -> tuple[Indices, Indices]:
    count = circles.shape[1]
    if count * count <= FEW_PAIRS and (found := _neighbours_if_sparse(circles, limit)):
        return found
    cells, pairs = sort_into_cells(circles), [np.empty(0, np.int64)]
    for chunk in spans(cells, circles):
        pairs += _sample(cells, circles, chunk, limit)
    ordered = np.sort(np.concatenate(pairs))
    return ordered >> 32, ordered & 0xFFFFFFFF


def _neighbours_if_sparse(circles: Floats, limit: int) -> tuple[Indices, Indices] | None:
    """All neighbours, found with no cells; or None if any circle has more than `limit`."""
    runs = SweepAndPrune(circles, circles)
    if runs.lengths.sum() > _CROWDED_RUN * circles.shape[1]:  # portable: integers
        return None
    query, item = runs.pairs()
    hit = _are_neighbours(circles, query, item).nonzero()[0]
    query, item = query[hit], item[hit]
    if np.count_nonzero(query[limit:] == query[:-limit]):
        return None
    pairs = query << 32 | item
    pairs.sort()
    return query, pairs & 0xFFFFFFFF


def closest_candidates(cells: Cells, queries: Floats) -> tuple[Indices, Floats]:
    closest = np.full(queries.shape[1], -1, np.int64)
    least = np.full(queries.shape[1], np.inf)
    for query, slot in candidates(cells, queries):
        x = cells.circles[X][slot] - queries[X][query]
        y = cells.circles[Y][slot] - queries[Y][query]
        distance = np.sqrt(x * x + y * y)
        first = run_starts(query)
        least[query[first]] = np.minimum.reduceat(distance, first)
        tied = np.where(distance == least[query], cells.items[slot], len(cells.items))
        closest[query[first]] = np.minimum.reduceat(tied, first)
    return closest, least


@np.errstate(over="ignore", invalid="ignore")
def disc_factors(x: Floats, y: Floats, discs: Floats, spared: Indices) -> Floats:
    weights = np.ones(len(x))
    for (centre_x, centre_y, reach, weight), skipped in zip(discs.tolist(), spared, strict=True):
        dx, dy = x - centre_x, y - centre_y
        dx *= dx
        dy *= dy
        dx += dy
        inside = dx <= reach
        if skipped >= 0:
            inside[skipped] = False
        weights[inside.nonzero()[0]] *= weight
    return weights


def _first_touch(circles: Floats, queries: Floats) -> tuple[Indices, Floats]:
    """Which of these pairs touch during the step, and when. `kernels._first_touch` explains."""
    x, y = circles[X] - queries[X], circles[Y] - queries[Y]
    dx, dy = queries[DX] - circles[DX], queries[DY] - circles[DY]
    reach = circles[RADIUS] + queries[RADIUS]
    reach *= reach
    gap = x * x + y * y - reach
    miss = x * dy - y * dx
    depth = (dx * dx + dy * dy) * reach - miss * miss
    closing = x * dx + y * dy + np.sqrt(np.abs(depth))
    hit = ((gap <= 0) | ((depth >= 0) & (gap <= closing))).nonzero()[0]
    gap = gap[hit]
    return hit, np.maximum(gap, 0.0) / np.where(gap > 0, closing[hit], 1.0)


def _sort_each_query(query: Indices, item: Indices, t: Floats) -> None:
    """Order each query's hits by (t, item), in place. Most have one hit, and are left alone."""
    if not np.count_nonzero(is_repeat := query[1:] == query[:-1]):
        return
    repeats = np.zeros(len(query) + 1, np.bool_)
    repeats[1:-1] = is_repeat
    shared = (repeats[1:] | repeats[:-1]).nonzero()[0]
    order = shared[(query[shared] << 32 | item[shared]).argsort()]  # portable: no ties
    if np.count_nonzero(t):
        order = order[np.lexsort((t[order], query[order]))]
    item[shared], t[shared] = item[order], t[order]


def _are_neighbours(circles: Floats, query: Indices, item: Indices) -> Mask:
    x, y = circles[X][item] - circles[X][query], circles[Y][item] - circles[Y][query]
    reach = circles[RADIUS][item] + circles[RADIUS][query]
    touching: Mask = (x * x + y * y <= reach * reach) & (item != query)
    return touching


def _rank(query: Indices) -> Indices:
    """Each entry's place among the entries of its own query."""
    first = run_starts(query)
    return np.arange(len(query)) - first.repeat(np.diff(first, append=len(query)))


def _sample(cells: Cells, circles: Floats, chunk: Spans, limit: int) -> list[Indices]:
    """Walk each query's candidates in scattered order, until it has `limit` neighbours.

    All queries advance together, a window of steps at a time. Pairs come as `query << 32 | item`.
    """
    first_span = run_starts(chunk.query)
    query_ids = chunk.query[first_span]
    total = np.add.reduceat(chunk.length, first_span)
    span_end = chunk.length.cumsum()
    span_begin = span_end - chunk.length
    offset, slot_shift = span_begin[first_span], chunk.start - span_begin
    scattered = query_ids * SCATTER & 0xFFFFFFFF
    origin = scattered * total >> 32
    stride = np.where(scattered >> 16 & 1, SCATTER, -SCATTER) % total

    pairs = []
    wanted = np.full(len(query_ids), limit)
    walking = np.arange(len(query_ids))
    taken = 0
    while len(walking):
        window = min(2 * limit + taken, 4 * CHUNK // len(walking) + 1)
        steps = np.minimum(total[walking] - taken, window)
        owner, step = expand(np.full(len(walking), taken), steps)
        walker = walking[owner]
        place = offset[walker] + (origin[walker] + step * stride[walker]) % total[walker]
        slot = place + slot_shift[span_end.searchsorted(place, side="right")]
        query, item = query_ids[walker], cells.items[slot]
        hit = np.flatnonzero(_are_neighbours(circles, query, item))
        hit = hit[_rank(walker[hit]) < wanted[walker[hit]]]
        pairs.append(query[hit] << 32 | item[hit])
        wanted -= np.bincount(walker[hit], minlength=len(query_ids))
        taken += window
        walking = walking[(wanted[walking] > 0) & (total[walking] > taken)]
    return pairs
