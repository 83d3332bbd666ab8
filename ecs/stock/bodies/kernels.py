"""`stepping.step` as a numba kernel. It is the same source, so it gives the same bits."""

from importlib import import_module
from inspect import getmembers, isfunction
from typing import Any

from ecs._util.arrays import Array, Floats, Indices
from ecs.kernels import kernel
from ecs.spatial.solid_grid import cell_shape
from ecs.stock.bodies import pushing, shapes, sliding, stepping, sweeping
from ecs.stock.bodies.rows import BODY, SOLID, Level
from ecs.stock.bodies.tree import grow, next_solid

_numba: Any = import_module("numba")
# Nothing here allocates, and counting references to the level's arrays would take most of the time.
_jitable = import_module("numba.extending").register_jitable(
    error_model="numpy", no_cfunc_wrapper=True, _nrt=False
)
for _function in {cell_shape, grow, next_solid}.union(
    function
    for module in (pushing, shapes, sliding, stepping, sweeping)
    for _, function in getmembers(module, isfunction)
):
    _jitable(_function)

_FLOAT, _INDICES = _numba.float64, _numba.int64[::1]
_CELLS = _numba.uint16[:, ::1].copy(readonly=True)
_BODIES, _SOLIDS = (_numba.from_dtype(record)[::1] for record in (BODY, SOLID))


@kernel((_CELLS, *[_FLOAT] * 4, _SOLIDS, _FLOAT[:, ::1], _BODIES, _INDICES))
def step(
    cells: Array,
    left: float,
    top: float,
    cell_w: float,
    cell_h: float,
    solids: Array,
    tree: Floats,
    bodies: Array,
    crates: Indices,
) -> None:
    level = Level(cells, left, top, cell_w, cell_h, solids, tree, bodies)
    stepping.step(level, crates, crates.copy())
