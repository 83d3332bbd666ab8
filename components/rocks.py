"""Solid rocks, and the outlines with which they and the ship meet."""

from dataclasses import dataclass, field
from itertools import starmap
from typing import Annotated, TypeAlias

import numpy as np
from msgspec import Meta, Struct

from components.ranges import Amount
from ecs import Array, Component, Floats, Mask, Ref, math, stored_as

Coordinate: TypeAlias = Annotated[float, Meta(ge=-10_000, le=10_000)]


@stored_as("components.rocks.OutlineDef")
class OutlineDef(Struct, frozen=True, kw_only=True):
    """A convex polygon around the origin. Its `corners` go round it once, either way."""

    name: str
    corners: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(min_length=3, max_length=32)]

    def __post_init__(self) -> None:
        points = [complex(*corner) for corner in self.corners]
        edges = [point - points[index - 1] for index, point in enumerate(points)]
        angles = [math.atan2(edge.imag, edge.real) for edge in edges]
        turns = [math.remainder(each - angles[i - 1], math.tau) for i, each in enumerate(angles)]
        way = math.copysign(1, math.fsum(turns))
        if not all(edges) or not math.isclose(math.fsum(map(abs, turns)), math.tau):
            raise ValueError("corners must go once round a convex polygon, with none repeated")
        if any(
            way * (a.real * b.imag - a.imag * b.real) <= 0
            for a, b in zip(points, edges, strict=True)
        ):
            raise ValueError("corners must surround the origin")

    @property
    def points(self) -> Array:
        """The corners, as x + iy."""
        return np.array(list(starmap(complex, self.corners)))

    @property
    def reach(self) -> float:
        """How far its farthest corner is."""
        return max(starmap(math.hypot, self.corners))


@stored_as("components.rocks.Rock")
class Rock(Component):
    """Solid within its `outline`, which is turned by `angle`. It stays where it was spawned."""

    outline: Ref[OutlineDef]
    angle: float = 0.0


@stored_as("components.rocks.HullShape")
class HullShape(Component):
    """The ship meets rocks with this `outline`, on its way from where the step found it."""

    outline: Ref[OutlineDef]
    from_x: float = 0.0
    from_y: float = 0.0


@stored_as("components.rocks.RockRules")
class RockRules(Struct, frozen=True, kw_only=True):
    """Props, pickups and orbs lie `clearance` from a rock. The autopilot gives one a `berth`."""

    clearance: Amount
    berth: Amount


@stored_as("components.rocks.RockChart")
@dataclass(slots=True)
class RockIndex:
    """A resource with a row for each `Rock`, and in `normal` and `depth` a column for each face.

    Places and directions are x + iy. `corner` and `depth` are from the rock's `centre`, and no
    corner is farther than `reach`. `across` and `down` say which rocks are near each strip of
    x and of y. It is `outdated` from when a rock comes or goes until it is redrawn.
    """

    centre: Array = field(default_factory=lambda: np.empty(0, np.complex128))
    reach: Floats = field(default_factory=lambda: np.empty(0))
    corner: Array = field(default_factory=lambda: np.empty((0, 0), np.complex128))
    normal: Array = field(default_factory=lambda: np.empty((0, 0), np.complex128))
    depth: Floats = field(default_factory=lambda: np.empty((0, 0)))
    across: Mask = field(default_factory=lambda: np.empty((0, 0), np.bool_))
    down: Mask = field(default_factory=lambda: np.empty((0, 0), np.bool_))
    outdated: bool = False
