"""Copies the boxes and circles of entities into the table that triggers and rays search."""

from typing import Any, NamedTuple

import numpy as np

from ecs._util.arrays import Floats, Ids, Indices
from ecs.spatial.circles import DX, DY, LARGEST, RADIUS, X, Y
from ecs.spatial.shapes import HALF_HEIGHT, HALF_WIDTH, ROWS
from ecs.world import World
from ecs.world.position import Position

_SOURCES = {X: "Position.x", Y: "Position.y", RADIUS: "radius", DX: "motion", DY: "motion"}
_SOURCES |= {HALF_WIDTH: "w / 2", HALF_HEIGHT: "h / 2"}
_SIZES = [RADIUS, HALF_WIDTH, HALF_HEIGHT]


class Shapes(NamedTuple):
    """Each shape has one place along the last axis of each."""

    table: Floats
    ids: Ids
    labels: Indices


def shapes_of(world: World, label: str, *kinds: type) -> Shapes:
    """Of components with a `w` and an `h`, a `radius` or all three, and a field called `label`."""
    batches = [(kind, world.gather(kind, Position)) for kind in kinds if world.count(kind)]
    count, start = sum(len(batch.entities) for _, batch in batches), 0
    shapes = Shapes(np.zeros((ROWS, count)), *np.empty((2, count), np.int64))
    for kind, batch in batches:
        rows = slice(start, start := start + len(batch.entities))
        table, at = shapes.table[:, rows], batch[Position]
        shape: Any = batch[kind]
        table[X], table[Y] = at.x, at.y
        if hasattr(kind, "w"):
            table[HALF_WIDTH], table[HALF_HEIGHT] = shape.w / 2, shape.h / 2
        if hasattr(kind, "radius"):
            table[RADIUS] = shape.radius
        shapes.ids[rows], shapes.labels[rows] = batch.entities, getattr(shape, label)
    return shapes


def selected(shapes: Shapes, rows: Indices) -> Shapes:
    return Shapes(shapes.table.take(rows, axis=1), shapes.ids[rows], shapes.labels[rows])


def check_shapes(shapes: Shapes) -> None:
    bad = ~(np.abs(shapes.table) <= LARGEST)
    bad[_SIZES] |= shapes.table[_SIZES] < 0
    if np.count_nonzero(bad):
        column, row = np.argwhere(bad.T)[0]
        raise ValueError(
            f"entity {shapes.ids[column]} cannot be touched: "
            f"its {_SOURCES[row]} is {shapes.table[row, column]}"
        )
