"""Sorts the sprites of one call into the groups that a canvas records."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ecs._util.arrays import Array, Indices
from ecs.draw.columns import Column, bounds, pick, require, spread
from ecs.draw.items import Blend

_BLENDS = tuple(Blend)


def groups(
    layer: Column, blend: Column, order: Column, kept: Indices | None, count: int
) -> Iterator[tuple[int, Blend, Indices | None]]:
    """The `count` rows that are `kept`, by layer, then by blend, then by `order`, then as given.

    A group's rows index `kept`. None stands for all, in both.
    """
    _check_blends(blend)
    if not count:
        return
    if type(layer) is type(blend) is type(order) is int:
        yield layer, _BLENDS[blend], None
        return
    layer, blend = _collapsed(pick(layer, kept)), _collapsed(pick(blend, kept))
    rows = _ranked(pick(order, kept))
    if not isinstance(layer, np.ndarray) and not isinstance(blend, np.ndarray):
        yield int(layer), _BLENDS[int(blend)], rows
        return
    layers, blends = spread(pick(layer, rows), count), spread(pick(blend, rows), count)
    grouped = np.lexsort((_narrowed(blends), _narrowed(layers)))
    layers, blends = layers[grouped], blends[grouped]
    rows = grouped if rows is None else rows[grouped]
    changes = ((layers[1:] != layers[:-1]) | (blends[1:] != blends[:-1])).nonzero()[0] + 1
    for start, end in pairwise([0, *changes.tolist(), count]):
        yield layers.item(start), _BLENDS[blends.item(start)], rows[start:end]


def _ranked(order: Column) -> Indices | None:
    """The rows from the least to the most, or None if they are so already."""
    if not isinstance(order, np.ndarray) or not np.count_nonzero(~(order[1:] >= order[:-1])):
        return None
    return order.argsort(kind="stable")


def _check_blends(blends: Column) -> None:
    low, high = bounds(blends)
    if low < 0 or high >= len(_BLENDS):
        require("blend", "a Blend", blends, (blends >= 0) & (blends < len(_BLENDS)))


def _collapsed(column: Column) -> Column:
    """A scalar, if every row is the same."""
    if isinstance(column, np.ndarray) and not np.count_nonzero(column != column[0]):
        return int(column[0])
    return column


def _narrowed(column: Array) -> Array:
    """In 16 bits if it fits, which numpy sorts by counting."""
    narrow = column.astype(np.int16)
    return column if np.count_nonzero(narrow != column) else narrow
