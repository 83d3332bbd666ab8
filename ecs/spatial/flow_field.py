"""Path finding for a crowd with one goal."""

import hashlib
import math
import zlib
from collections import deque
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ecs._util.arrays import Floats
from ecs._util.stored_names import stored_as
from ecs.spatial.path_search import (
    EVERYWHERE,
    NO_COSTS,
    Routes,
    centers_of,
    checked_costs,
    checked_max_cost,
    routes_to,
)
from ecs.spatial.points import Point, Points, point, points
from ecs.spatial.solid_grid import MOST_CELLS, SolidGrid

_Search = tuple[tuple[object, ...], Routes]  # all that a search depends on, and its result
# So that a field that is made anew in each step, or by a rewind, need not search again.
_recent: deque[_Search] = deque(maxlen=4)


@stored_as("ecs.spatial.PackedCosts")
@dataclass(frozen=True, slots=True)
class _PackedCosts:
    """Snapshots share bytes, where they would copy an array."""

    name: str
    shape: tuple[int, ...]
    packed: bytes = field(compare=False, repr=False)

    @classmethod
    def of(cls, costs: Floats) -> Self:
        raw = costs.astype("<f8").tobytes()
        return cls(
            hashlib.blake2b(raw, digest_size=16).hexdigest(), costs.shape, zlib.compress(raw, 1)
        )

    def unpacked(self) -> Floats:
        raw = zlib.decompressobj().decompress(self.packed, 8 * MOST_CELLS)
        return checked_costs(np.frombuffer(raw, "<f8").reshape(self.shape))


@stored_as("ecs.spatial.FlowField")
@dataclass(init=False, slots=True)
class FlowField:
    """The way to one `goal` from every cell of a grid, for a crowd. Its options are `find_path`'s.

    It searches again only when the cells change or the goal moves to another cell. Snapshots
    and saves hold its goal and options, and never the field itself.

    Example:
        ```python
        from ecs.spatial import FlowField, SolidGrid

        grid = SolidGrid.from_text([".#.", "..."], cell_size=10)
        x, y = FlowField(goal=(25, 5)).directions(grid, ([5, 15], [5, 15]))
        assert (x.tolist(), y.tolist()) == ([0, 1], [1, 0])
        ```
    """

    _goal: tuple[float, float]
    diagonal: bool
    max_cost: float
    _costs: _PackedCosts | None
    _last: _Search | None = field(default=None, init=False, compare=False, repr=False)

    def __init__(
        self,
        goal: Point,
        *,
        diagonal: bool = True,
        costs: ArrayLike | None = None,
        max_cost: float = math.inf,
    ) -> None:
        self.goal, self.diagonal, self.max_cost = goal, diagonal, checked_max_cost(max_cost)
        self._costs = None if costs is None else _PackedCosts.of(checked_costs(costs))
        self._last = None

    @property
    def goal(self) -> tuple[float, float]:
        """Where it leads. Assign a pair or a `Position`, which is copied."""
        return self._goal

    @goal.setter
    def goal(self, goal: Point) -> None:
        self._goal = point("goal", goal)

    def directions(self, grid: SolidGrid, positions: Points) -> tuple[Floats, Floats]:
        """The x and y of a unit vector to walk along from each position, or 0 if there is no way.

        It points at the centre of the next cell, or at the goal once that is in the next cell.
        """
        x, y = points("positions", positions)
        column, row, cost = self._routes(grid).next_cells(grid, x, y)
        center, (goal_column, goal_row) = centers_of(grid, column, row), grid.cell_at(*self._goal)
        is_last = (column == goal_column) & (row == goal_row)
        dx = np.where(is_last, self._goal[0], center[0]) - x
        dy = np.where(is_last, self._goal[1], center[1]) - y
        length = np.sqrt(dx * dx + dy * dy)
        length[(cost == math.inf) | (length == 0)] = np.inf
        return dx / length + 0.0, dy / length + 0.0  # with no negative zeros

    def distances(self, grid: SolidGrid, positions: Points) -> Floats:
        """The cost of the way from each position's cell to the goal's, or inf if there is none."""
        return self._routes(grid).next_cells(grid, *points("positions", positions))[2]

    def _routes(self, grid: SolidGrid) -> Routes:
        goal, most = grid.cell_at(*self._goal), checked_max_cost(self.max_cost)
        key = grid.version, goal, self._costs, self.diagonal, most
        for known in (self._last, *_recent):
            if known and known[0] == key:
                break
        else:
            costs = self._costs.unpacked() if self._costs else NO_COSTS
            known = key, routes_to(grid, [goal], EVERYWHERE, costs, self.diagonal, most)
            _recent.appendleft(known)
        self._last = known
        return known[1]
