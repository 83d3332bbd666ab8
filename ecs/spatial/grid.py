"""A spatial hash of circles: checks each query's arguments, and picks the search to run."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ecs._util.arrays import Floats, Indices
from ecs._util.stored_names import stored_as
from ecs.spatial.backend import backend
from ecs.spatial.circles import DX, RADIUS, numbers, pack
from ecs.spatial.layout import Cells, one_cell
from ecs.spatial.nearest import cheaper_without_cells, nearest_in_cells, nearest_of_all

_MOTION = slice(DX, None)
_SIZE_AND_MOTION = slice(RADIUS, None)


@stored_as("ecs.spatial.grid.Grid")
class Grid:
    """An immutable set of circles to search, cheap enough to make anew every step.

    `dx` and `dy` are how far each circle moves during the step; only `sweep` uses them. Here and
    in queries, each argument is an array or a scalar for all. Results are indices: `query` into
    the query's arrays, `item` into the grid's. Circles that just touch count as overlapping.

    Example:
        ```python
        from ecs.spatial import Grid

        grid = Grid(x=[0, 50, 100], y=0, radius=10)
        query, item = grid.overlaps(x=[45, 95], y=0, radius=1)
        assert (query.tolist(), item.tolist()) == ([0, 1], [1, 2])
        ```
    """

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        radius: ArrayLike = 0.0,
        *,
        dx: ArrayLike | None = None,
        dy: ArrayLike | None = None,
    ) -> None:
        self._circles = pack(x, y, radius, 0.0 if dx is None else dx, 0.0 if dy is None else dy)

    def __len__(self) -> int:
        """How many circles it holds."""
        return int(self._circles.shape[1])

    def overlaps(
        self, x: ArrayLike, y: ArrayLike, radius: ArrayLike, *, limit: int | None = None
    ) -> tuple[Indices, Indices]:
        """The circles that each query circle overlaps, in (query, item) order.

        `limit` keeps each query's lowest items.
        """
        queries, most = pack(x, y, radius), self._max_results(limit)
        if not (most and queries.size):
            return _no_pairs()
        few = _are_few(self._circles, queries)
        cells = one_cell(self._without(_MOTION)) if few else self._still
        return backend().touches(cells, queries, most)[:2]

    def within(
        self, x: ArrayLike, y: ArrayLike, radius: ArrayLike, *, limit: int | None = None
    ) -> tuple[Indices, Indices]:
        """The circles whose centres are within `radius` of each point, in (query, item) order.

        `limit` keeps each query's lowest items.
        """
        queries, most = pack(x, y, radius), self._max_results(limit)
        if not (most and queries.size):
            return _no_pairs()
        return backend().touches(self._centres, queries, most)[:2]

    def neighbours(self, *, limit: int | None = None) -> tuple[Indices, Indices]:
        """The other circles that each of the grid's own overlaps, in (query, item) order.

        `limit` keeps a repeatable sample for each circle that favours no direction, and makes a
        pile cost time in proportion to its size.
        """
        most = self._max_results(limit)
        if not most:
            return _no_pairs()
        return backend().some_neighbours(self._without(_MOTION), most)

    def sweep(
        self,
        x: ArrayLike,
        y: ArrayLike,
        dx: ArrayLike,
        dy: ArrayLike,
        radius: ArrayLike,
        *,
        limit: int | None = None,
    ) -> tuple[Indices, Indices, Floats]:
        """The circles that each query circle touches as both move, in (query, t, item) order.

        `t` is the fraction of the step at first touch: 0 for a pair that overlaps already.
        `limit` keeps each query's earliest touches.

        Example:
            ```python
            from ecs.spatial import Grid

            enemies = Grid(x=[0, 50, 100], y=0, radius=10)
            bullet, enemy, t = enemies.sweep(x=30, y=0, dx=100, dy=0, radius=0)
            assert (enemy.tolist(), t.tolist()) == ([1, 2], [0.1, 0.6])
            ```
        """
        queries, most = pack(x, y, radius, dx, dy), self._max_results(limit)
        if not (most and queries.size):
            return *_no_pairs(), np.empty(0)
        cells = one_cell(self._circles) if _are_few(self._circles, queries) else self._moving
        return backend().touches(cells, queries, most)

    def nearest(
        self, x: ArrayLike, y: ArrayLike, max_distance: ArrayLike = math.inf
    ) -> tuple[Indices, Floats]:
        """For each point, the circle with the nearest centre, and the distance to that centre.

        Gives -1 and inf where none is within `max_distance`. A tie goes to the lowest item.

        Example:
            ```python
            from ecs.spatial import Grid

            item, distance = Grid(x=[0, 50], y=0).nearest(x=[40, 500], y=0, max_distance=100)
            assert item.tolist() == [1, -1]
            assert distance[0] == 10
            ```
        """
        points, reach = _points_and_reach(x, y, max_distance)
        if not len(self):
            return np.full(len(reach), -1, np.int64), np.full(len(reach), np.inf)
        if cheaper_without_cells(len(self), len(reach)):
            item, distance = nearest_of_all(self._circles, points)
        else:
            item, distance = nearest_in_cells(self._centres, points, reach)
        too_far = distance > reach
        item[too_far], distance[too_far] = -1, np.inf
        return item, distance

    # Every pair query is a sweep, of circles stripped of what the query ignores. Each of the
    # three versions is sorted into cells on first use.

    @cached_property
    def _moving(self) -> Cells:
        return backend().sort_into_cells(self._circles)

    @cached_property
    def _still(self) -> Cells:
        return self._cells_without(_MOTION)

    @cached_property
    def _centres(self) -> Cells:
        return self._cells_without(_SIZE_AND_MOTION)

    def _cells_without(self, rows: slice) -> Cells:
        circles = self._without(rows)
        return self._moving if circles is self._circles else backend().sort_into_cells(circles)

    def _without(self, rows: slice) -> Floats:
        if not np.count_nonzero(self._circles[rows]):
            return self._circles
        circles = self._circles.copy()
        circles[rows] = 0.0
        return circles

    def _max_results(self, limit: int | None) -> int:
        """The most results that one query can have."""
        if limit is None:
            return len(self)
        if not isinstance(limit, int | np.integer):
            raise TypeError(f"limit must be an integer or None, not {limit!r}")
        if limit < 0:
            raise ValueError(f"limit must not be negative, but is {limit}")
        return min(int(limit), len(self))


def sweep_tables(circles: Floats, queries: Floats, limit: int) -> tuple[Indices, Indices, Floats]:
    """`Grid.sweep`, for the engine's own tables, which are checked and not empty."""
    search = backend()
    cells = one_cell(circles) if _are_few(circles, queries) else search.sort_into_cells(circles)
    return search.touches(cells, queries, limit)


def _are_few(circles: Floats, queries: Floats) -> bool:
    return bool(circles.shape[1] * queries.shape[1] <= backend().FEW_PAIRS)


def _no_pairs() -> tuple[Indices, Indices]:
    return np.empty(0, np.int64), np.empty(0, np.int64)


def _points_and_reach(x: ArrayLike, y: ArrayLike, max_distance: ArrayLike) -> tuple[Floats, Floats]:
    """The arguments of `nearest`, checked and broadcast. Only `max_distance` may be infinite."""
    points, given = pack(x, y), numbers("max_distance", max_distance)
    if not (given >= 0).all():
        raise ValueError(f"max_distance must be zero or more, but is {given.min()}")
    if points.shape[1] == 1:
        points = points.repeat(given.size, axis=1)
    elif given.size not in (1, points.shape[1]):
        raise ValueError(f"max_distance has {given.size} values for {points.shape[1]} points")
    return points, np.full(points.shape[1], given, np.float64)
