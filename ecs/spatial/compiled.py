"""The searches on numba's kernels. `backend.Backend` says what each does."""

import numpy as np

from ecs._util.arrays import Array, Floats, Indices
from ecs.spatial import kernels, layout_kernels
from ecs.spatial.layout import Cells, Layer

FEW_PAIRS = 1000


def sort_into_cells(circles: Floats) -> Cells:
    layers, starts, items, by_slot = _sorted(circles)
    return Cells(list(map(Layer._make, layers.tolist())), starts, items, by_slot)


def touches(cells: Cells, queries: Floats, limit: int) -> tuple[Indices, Indices, Floats]:
    search, pending = _search_arguments(cells), np.arange(queries.shape[1])
    found, room = [], len(pending) + limit
    while len(pending):
        query, item, t = np.empty(room, np.int64), np.empty(room, np.int64), np.empty(room)
        done, count = kernels.touches(*search, queries, pending, limit, query, item, t)
        found.append((query[:count], item[:count], t[:count]))
        pending, room = pending[done:], 2 * room
    query, item, t = found[0] if len(found) == 1 else map(np.concatenate, zip(*found, strict=True))
    return query, item, t


def some_neighbours(circles: Floats, limit: int) -> tuple[Indices, Indices]:
    search, found = _sorted(circles), []
    done, room = 0, 2 * circles.shape[1] + limit
    while done < circles.shape[1]:
        pairs = np.empty(room, np.int64)
        done, count = kernels.some_neighbours(*search, done, limit, pairs)
        found.append(pairs[:count])
        room *= 2
    pairs = found[0] if len(found) == 1 else np.concatenate(found)
    pairs.sort()
    return pairs >> 32, pairs & 0xFFFFFFFF


def closest_candidates(cells: Cells, queries: Floats) -> tuple[Indices, Floats]:
    closest, least = np.empty(queries.shape[1], np.int64), np.empty(queries.shape[1])
    kernels.closest_candidates(*_search_arguments(cells), queries, closest, least)
    return closest, least


def disc_factors(x: Floats, y: Floats, discs: Floats, spared: Indices) -> Floats:
    weights = np.empty(len(x))
    kernels.disc_factors(x, y, discs, spared, weights)
    return weights


def _sorted(circles: Floats) -> tuple[Array, Indices, Indices, Floats]:
    return layout_kernels.sort_into_cells(circles, np.arange(circles.shape[1]))


def _search_arguments(cells: Cells) -> tuple[Array, Indices, Indices, Floats]:
    """The cells as every search kernel takes them."""
    layers = np.array(list(map(tuple, cells.layers)), layout_kernels.LAYER)
    return layers, cells.starts, cells.items, cells.circles
