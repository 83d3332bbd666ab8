"""`contacts`, compiled. Only the broad phase is written again, as loops in place of numpy calls."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from ecs import Array, Floats
from ecs.kernels import kernel
from ecs.spatial.convex import allow_in_kernels
from ecs.spatial.vectors import dot
from systems.terrain import contacts, rock_index
from systems.terrain.rock_index import MARGIN, STRIP_WIDTH, STRIPS, Rocks

_numba: Any = import_module("numba")
_extending: Any = import_module("numba.extending")
_REAL, _VECTOR = _numba.float64, _numba.complex128
_WRITTEN, _READ = _REAL[::1], _REAL[::1].copy(readonly=True)
_FACES, _STRIPS = _VECTOR[:, ::1], _numba.boolean[:, ::1]
_ROCKS = _numba.types.NamedTuple(
    (_VECTOR[::1], _REAL[::1], _FACES, _FACES, _REAL[:, ::1], _STRIPS, _STRIPS), Rocks
)
_OPTIONS = {"error_model": "numpy"}

allow_in_kernels()
for _function in (
    *(contacts.push_out, contacts.impacts, contacts.sweep_hull, contacts.skirt),
    contacts.tangent_around,
):
    _extending.register_jitable(**_OPTIONS)(_function)


def _compiled_as(plain: object) -> Callable[[Any], Any]:
    """Have kernels call the decorated function where their source calls `plain`."""

    def register(loop: Any) -> Any:
        _extending.overload(plain, jit_options=_OPTIONS, strict=False)(lambda *_: loop)
        return loop

    return register


@_extending.register_jitable(**_OPTIONS)  # type: ignore[untyped-decorator]
def _count(rocks: Rocks) -> int:
    """A kernel checks no bounds, and these arrays may come from a save."""
    count = len(rocks.centre)
    if not (
        len(rocks.reach) == len(rocks.depth) == count
        and rocks.corner.shape == rocks.normal.shape == rocks.depth.shape
        and rocks.across.shape == rocks.down.shape == (STRIPS, count)
        and rocks.depth.shape[1]
    ):
        raise ValueError("the arrays of the RockIndex do not match")
    return count


@_compiled_as(rock_index.rocks_near)
def _rocks_near(rocks: Rocks, x: Floats, y: Floats, radius: Floats) -> list[tuple[int, int]]:
    pairs, count = [], _count(rocks)
    for row in range(len(x)):
        column, line = int(x[row] / STRIP_WIDTH) % STRIPS, int(y[row] / STRIP_WIDTH) % STRIPS
        is_listed = radius[row] > MARGIN
        for rock in range(count):  # with no branch, so that it is vectorised
            is_listed |= rocks.across[column, rock] & rocks.down[line, rock]
        for rock in range(count if is_listed else 0):
            dx, dy = x[row] - rocks.centre[rock].real, y[row] - rocks.centre[rock].imag
            reach = rocks.reach[rock] + radius[row]
            if dx * dx + dy * dy <= reach * reach:
                pairs.append((row, rock))
    return pairs


@_compiled_as(rock_index.rocks_within)
def _rocks_within(rocks: Rocks, place: complex, distance: float) -> list[int]:
    near = []
    for rock in range(_count(rocks)):
        offset, reach = rocks.centre[rock] - place, rocks.reach[rock] + distance
        if dot(offset, offset) < reach * reach:
            near.append(rock)
    return near


@kernel((_ROCKS, _WRITTEN, _WRITTEN, _READ, _READ, _READ, _REAL))
def push_out(
    rocks: Rocks, x: Floats, y: Floats, radius: Floats, vx: Floats, vy: Floats, dt: float
) -> bool:
    return contacts.push_out(rocks, x, y, radius, vx, vy, dt)


@kernel((_ROCKS, _READ, _READ, _READ, _READ, _REAL[:].copy(readonly=True)))
def impacts(
    rocks: Rocks, x: Floats, y: Floats, vx: Floats, vy: Floats, dt: Floats
) -> list[tuple[int, float]]:
    return contacts.impacts(rocks, x, y, vx, vy, dt)


@kernel((_ROCKS, _VECTOR[::1], _REAL, _VECTOR, _VECTOR, _VECTOR))
def sweep_hull(
    rocks: Rocks, outline: Array, heading: float, start: complex, end: complex, velocity: complex
) -> tuple[complex, complex]:
    return contacts.sweep_hull(rocks, outline, heading, start, end, velocity)


@kernel((_ROCKS, _VECTOR, _VECTOR, _REAL))
def skirt(rocks: Rocks, place: complex, course: complex, berth: float) -> complex:
    return contacts.skirt(rocks, place, course, berth)
