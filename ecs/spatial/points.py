"""Reads the points that rays and paths are given."""

from typing import Any, Protocol, TypeAlias

from ecs._util.arrays import Floats
from ecs._util.checks import finite
from ecs.spatial.circles import LARGEST, X, Y, pack


class _Placed(Protocol):
    @property
    def x(self) -> Any: ...
    @property
    def y(self) -> Any: ...


Point: TypeAlias = tuple[float, float] | _Placed
"""A pair of numbers, or anything with an `x` and a `y`, such as a `Position`."""
Points: TypeAlias = tuple[Any, Any] | _Placed
"""The same with arrays, such as `batch[Position]`. A number stands for all."""


def point(name: str, given: Point) -> tuple[float, float]:
    x, y = _pair(name, given)
    x, y = finite(name, x), finite(name, y)
    if abs(x) > LARGEST or abs(y) > LARGEST:
        raise ValueError(f"{name} must be at most {LARGEST:g} in size, not {(x, y)}")
    return x, y


def points(name: str, given: Points) -> tuple[Floats, Floats]:
    try:
        table = pack(*_pair(name, given))
    except ValueError as error:
        raise ValueError(f"in {name}, {error}") from None
    return table[X], table[Y]


def _pair(name: str, given: Any) -> tuple[Any, Any]:
    if hasattr(given, "x"):
        return given.x, given.y
    # Two rows of an array could as well be two points.
    if isinstance(given, tuple | list) and len(given) == 2:
        return given[0], given[1]
    raise TypeError(f"{name} must be a pair (x, y), or have an x and a y, but is {given!r}")
