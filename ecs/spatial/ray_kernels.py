"""The loops of `shapes` and `grid_rays`, compiled."""

from importlib import import_module
from typing import Any

from ecs._util.arrays import Array, Floats
from ecs.kernels import kernel
from ecs.spatial import grid_rays, shapes, solid_grid

_numba: Any = import_module("numba")
_TABLE = _numba.float64[:, ::1]
_CELLS = _numba.uint16[:, ::1].copy(readonly=True)

for _function in (
    *(shapes.crossing, shapes.enter_shape, shapes.enter_circle, shapes.enter_each),
    *(grid_rays.walk_each, grid_rays.walk, grid_rays.enter_cell, solid_grid.cell_shape),
):
    import_module("numba.extending").register_jitable(error_model="numpy")(_function)


@kernel((_TABLE, _TABLE))
def enter_each(relative: Floats, hits: Floats) -> None:
    shapes.enter_each(relative, hits)


@kernel((_CELLS, _numba.types.UniTuple(_numba.float64, 4), _TABLE, _TABLE))
def walk_each(cells: Array, layout: grid_rays.Layout, rays: Floats, hits: Floats) -> None:
    grid_rays.walk_each(cells, layout, rays, hits)
