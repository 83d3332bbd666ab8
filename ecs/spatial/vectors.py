"""Vectors held as complex numbers, x + iy, singly or in arrays.

Adding them and scaling them by a real number or by `1j` gives the same bits everywhere.
`abs`, division and the product of two do not, so simulation code uses these.
"""

from typing import Any, overload

from ecs import math
from ecs._util.arrays import Array, Floats

__all__ = ["angle_of", "dot", "length", "turned", "unit_at"]


@overload
def length(vector: complex) -> float: ...
@overload
def length(vector: Array) -> Floats: ...
def length(vector: Any) -> Any:
    """How long a vector is."""
    return math.hypot(vector.real, vector.imag)


def angle_of(vector: complex) -> float:
    """The angle of one vector, in radians from the x axis towards the y axis."""
    return math.atan2(vector.imag, vector.real)


@overload
def unit_at(angle: float) -> complex: ...
@overload
def unit_at(angle: Array) -> Array: ...
def unit_at(angle: Any) -> Any:
    """The unit vector at this angle."""
    sin, cos = math.sincos(angle)
    return cos + 1j * sin


@overload
def turned(vector: complex, angle: float) -> complex: ...
@overload
def turned(vector: Array, angle: Array | float) -> Array: ...
def turned(vector: Any, angle: Any) -> Any:
    """The vector, rotated by this angle."""
    sin, cos = math.sincos(angle)
    return vector * cos + vector * 1j * sin


@overload
def dot(vector: complex, other: complex) -> float: ...
@overload
def dot(vector: Array | complex, other: Array) -> Floats: ...
def dot(vector: Any, other: Any) -> Any:
    """The dot product."""
    return vector.real * other.real + vector.imag * other.imag
