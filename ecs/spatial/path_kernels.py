"""The loop of `path_search`, compiled."""

from importlib import import_module
from typing import Any

from ecs.kernels import kernel
from ecs.spatial import path_search

_numba: Any = import_module("numba")
_TABLE, _CELLS = _numba.float64[:, ::1], _numba.uint16[:, ::1].copy(readonly=True)
_CELL, _RULES = _numba.types.UniTuple(_numba.int64, 2), _numba.types.UniTuple(_numba.float64, 4)
_QUESTION = _CELLS, _TABLE.copy(readonly=True), _numba.int64[::1], _CELL, _numba.int64, _RULES

for _function in (path_search.cost_at, path_search.is_open, path_search.search):
    import_module("numba.extending").register_jitable(error_model="numpy")(_function)


@kernel((*_QUESTION, _numba.uint8[:, ::1], _TABLE))
def search(
    cells: Any, costs: Any, goals: Any, start: Any, ways: int, rules: Any, came_by: Any, cost: Any
) -> None:
    path_search.search(cells, costs, goals, start, ways, rules, came_by, cost)
