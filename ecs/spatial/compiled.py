"""The searches on numba's kernels. `backend.Backend` says what each does."""

import numpy as np

from ecs._util.arrays import Array, Floats, Indices
from ecs.spatial import kernels
from ecs.spatial.layout import Cells, plan

FEW_PAIRS = 4000


def sort_into_cells(circles: Floats) -> Cells:
    groups, cell_count = plan(circles)
    cell = np.empty(circles.shape[1], np.int64)
    for layer, items, members in groups:
        kernels.number_cells(np.array([tuple(layer)], kernels.LAYER), items, members, cell)
    starts = np.zeros(cell_count + 1, np.int64)
    items, by_slot = np.empty_like(cell), np.empty_like(circles)
    kernels.counting_sort(cell, circles, starts, items, by_slot)
    return Cells([group.layer for group in groups], starts, items, by_slot)


def touches(cells: Cells, queries: Floats, limit: int) -> tuple[Indices, Indices, Floats]:
    search = _search_arguments(cells)
    hits = np.empty(len(cells.items), np.int64), np.empty(len(cells.items))
    found = []
    done, room = 0, queries.shape[1] + limit
    while done < queries.shape[1]:
        query, item, t = np.empty(room, np.int64), np.empty(room, np.int64), np.empty(room)
        done, count = kernels.touches(*search, queries, done, limit, *hits, query, item, t)
        found.append((query[:count], item[:count], t[:count]))
        room *= 2
    query, item, t = found[0] if len(found) == 1 else map(np.concatenate, zip(*found, strict=True))
    return query, item, t


def some_neighbours(cells: Cells, circles: Floats, limit: int) -> tuple[Indices, Indices]:
    search = _search_arguments(cells)
    found = []
    done, room = 0, circles.shape[1] + limit
    while done < circles.shape[1]:
        pairs = np.empty(room, np.int64)
        done, count = kernels.some_neighbours(*search, circles, done, limit, pairs)
        found.append(pairs[:count])
        room *= 2
    ordered = np.sort(np.concatenate(found))
    return ordered >> 32, ordered & 0xFFFFFFFF


def closest_candidates(cells: Cells, queries: Floats) -> tuple[Indices, Floats]:
    closest, least = np.empty(queries.shape[1], np.int64), np.empty(queries.shape[1])
    kernels.closest_candidates(*_search_arguments(cells), queries, closest, least)
    return closest, least


def disc_factors(x: Floats, y: Floats, discs: Floats, spared: Indices) -> Floats:
    weights = np.empty(len(x))
    kernels.disc_factors(x, y, discs, spared, weights)
    return weights


def _search_arguments(cells: Cells) -> tuple[Array, Indices, Indices, Floats, Indices]:
    """The cells as every search kernel takes them, and room for the spans of one query."""
    layers = np.array(list(map(tuple, cells.layers)), kernels.LAYER)
    spans = np.empty((sum(layer.rows for layer in cells.layers), 2), np.int64)  # portable: integers
    return layers, cells.starts, cells.items, cells.circles, spans
