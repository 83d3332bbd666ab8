"""A bounding volume hierarchy over the solids, so that a body meets only those near it.

It is a binary heap of boxes: node 1 is the root, and the second half has a leaf for each solid.
"""

from typing import Any

import numpy as np

from ecs._util.arrays import Array, Floats, Indices
from ecs.stock.bodies.rows import NONE

_BITS = 30
_SPREADS = (
    (16, 0x0000FFFF0000FFFF),
    (8, 0x00FF00FF00FF00FF),
    (4, 0x0F0F0F0F0F0F0F0F),
    (2, 0x3333333333333333),
    (1, 0x5555555555555555),
)


def z_order(solids: Array) -> Indices:
    """An order in which neighbours in the world are mostly neighbours in the list."""
    points = np.array([solids["x"], solids["y"]])
    points -= points.min(axis=1, keepdims=True)
    codes = (points * ((1 << _BITS) / max(points.max(), 1))).astype(np.int64)
    for shift, mask in _SPREADS:
        codes = (codes | codes << shift) & mask
    order: Indices = (codes[0] | codes[1] << 1).argsort(kind="stable")
    return order


def build_tree(solids: Array) -> Floats:
    """A box is its left, its top, and minus its right and bottom, so a union is a minimum."""
    width = 1 << max(len(solids) - 1, 0).bit_length()
    tree = np.full((2 * width, 4), np.inf)
    if len(solids):
        leaves = tree[width : width + len(solids)]
        for axis, (name, size) in enumerate([("x", "w"), ("y", "h")]):
            now, last, half = solids[name], solids[f"last_{name}"], solids[size] / 2
            leaves[:, axis] = np.minimum(now, last) - half
            leaves[:, axis + 2] = -np.maximum(now, last) - half
    while width := width // 2:
        children = tree[2 * width : 4 * width]
        np.minimum(children[::2], children[1::2], out=tree[width : 2 * width])
    return tree


def next_solid(tree: Any, after: int, box: tuple[float, float, float, float]) -> int:
    """The next solid whose path in this step touches the box. `NONE` is before and after all."""
    left, top, right, bottom = box
    first_leaf = len(tree) // 2
    node, is_done = (1, False) if after == NONE else (first_leaf + after, True)
    while True:
        if is_done:
            while node & 1:
                node >>= 1
            if node == 0:
                return NONE
            node += 1
        is_done = not (
            tree[node, 0] <= right
            and tree[node, 2] <= -left
            and tree[node, 1] <= bottom
            and tree[node, 3] <= -top
        )
        if not is_done:
            if node >= first_leaf:
                return node - first_leaf
            node *= 2


def grow(tree: Any, solid: int, box: tuple[float, float, float, float]) -> None:
    """Add a box to a solid's path."""
    left, top, right, bottom = box
    node = len(tree) // 2 + solid
    while node:
        tree[node, 0] = min(tree[node, 0], left)
        tree[node, 1] = min(tree[node, 1], top)
        tree[node, 2] = min(tree[node, 2], -right)
        tree[node, 3] = min(tree[node, 3], -bottom)
        node >>= 1
