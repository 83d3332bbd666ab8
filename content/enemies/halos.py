"""The halos of elites: white, to be tinted, and drawn round a body of radius 12."""

import math
from collections.abc import Iterator

import numpy as np

from ecs import Array, Image
from ecs.draw.vector import Drawing, union

from ..art import WHITE

_HALF, _DENSITY = 29, 2


def images() -> Iterator[Image]:
    blank = Drawing(_HALF, density=_DENSITY)
    radius, turn = np.hypot(blank.x, blank.y), np.arctan2(blank.y, blank.x)

    def repeated(times: int) -> tuple[Array, Array]:
        """Each pixel's place outward and sideways, within its slice of the circle."""
        wedge = math.tau / times
        within = turn - wedge * np.rint(turn / wedge)
        return radius * np.cos(within), abs(radius * np.sin(within))

    shapes = {"halo": abs(radius - 22) - 0.8}
    out, side = repeated(10)
    shapes["halo_flames"] = np.maximum(20 - radius, side - (28 - out) * 0.45)
    out, side = repeated(3)
    shapes["halo_hazard"] = np.maximum(abs(radius - 23) - 2.6, side - 11)
    shapes["halo_brood"] = union(abs(np.hypot(out - 22, side) - 3.6) - 1, abs(radius - 22) - 0.2)
    out, side = repeated(4)
    along = abs(out - 23)
    shapes["halo_crosses"] = np.maximum(np.minimum(along, side) - 1.2, np.maximum(along, side) - 4)
    shapes["halo_mirror"] = union(abs(out - 18.5) - 0.7, abs(out - 16) - 0.2)
    out, side = repeated(14)
    shapes["halo_dots"] = np.hypot(out - 22, side) - 1.4
    out, side = repeated(6)
    shapes["halo_plates"] = np.maximum(abs(out - 21) - 1.9, side - 9.5)
    arms = abs(np.sin(1.5 * turn + radius * 0.3)) * 3.3 - 1
    shapes["halo_spiral"] = np.maximum(arms, abs(radius - 22) - 5.5)
    for name, shape in shapes.items():
        yield Drawing(_HALF, density=_DENSITY).fill(shape, WHITE).image(name)
