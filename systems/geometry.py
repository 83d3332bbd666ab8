"""Arithmetic on directions that several systems share."""

from typing import TypeVar

import numpy as np

from components.ship import Ship
from ecs import Array, Columns, Position, World, math
from systems.limits import TINY

Angle = TypeVar("Angle", float, Array)

# Points that are each turned by this angle never line up, like the seeds of a sunflower.
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def ship_position(world: World) -> Position | None:
    """The ship's live `Position`, or `None` in a scene that has no ship."""
    for _, (_, position) in world.each(Ship, Position):
        return position
    return None


def direction(dx: Array, dy: Array) -> tuple[Array, Array, Array]:
    """Unit vectors along `dx, dy`, and the lengths."""
    length = np.sqrt(dx * dx + dy * dy)
    inverse = 1 / np.maximum(length, TINY)
    return dx * inverse, dy * inverse, length


def toward(goal: Position, position: Columns[Position]) -> tuple[Array, Array, Array]:
    """Unit vectors from each position to the goal, and the distances."""
    return direction(goal.x - position.x, goal.y - position.y)


def distances(goal: Position, position: Columns[Position]) -> Array:
    length: Array = math.hypot(goal.x - position.x, goal.y - position.y)
    return length


def turn_between(start: Angle, end: Angle) -> Angle:
    """The shorter turn, from -pi to pi."""
    turn: Angle = (end - start + math.pi) % math.tau - math.pi
    return turn
