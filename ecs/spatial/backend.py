"""Picks the implementation of the searches: `compiled` or its twin, `vectorised`."""

from typing import Protocol

from ecs._util.arrays import Floats, Indices
from ecs.kernels.switch import use_kernels
from ecs.spatial import vectorised
from ecs.spatial.layout import Cells


class Backend(Protocol):
    """What both modules provide. Their results are equal to the last bit."""

    FEW_PAIRS: int
    """Up to this many pairs, it costs less to test all in `one_cell` than to sort into cells."""

    def sort_into_cells(self, circles: Floats) -> Cells:
        """Sort a table of at least one circle into cells."""

    def touches(self, cells: Cells, queries: Floats, limit: int) -> tuple[Indices, Indices, Floats]:
        """Each query's first `limit` touches, as (query, item, t) in (query, t, item) order."""

    def some_neighbours(self, circles: Floats, limit: int) -> tuple[Indices, Indices]:
        """Up to `limit` others that each still circle overlaps, in (query, item) order."""

    def closest_candidates(self, cells: Cells, queries: Floats) -> tuple[Indices, Floats]:
        """The closest centre in the cells that each query covers, and its distance; or -1, inf."""

    def disc_factors(self, x: Floats, y: Floats, discs: Floats, spared: Indices) -> Floats:
        """For each point, the product of the weights of the discs over it.

        A disc is a row of x, y, squared radius and weight. It skips its `spared` point, if any.
        """


def backend() -> Backend:
    """The compiled searches where numba is in use, or else numpy's."""
    if not use_kernels():
        return vectorised
    from ecs.spatial import compiled

    return compiled
