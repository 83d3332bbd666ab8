"""Harm that covers an area, and the pushing that comes with it."""

import math
from dataclasses import dataclass

from numpy.typing import ArrayLike

from components.combat import Side
from components.event_columns import event_columns
from components.ranges import Color
from ecs import Array, Component, Floats, Ids, NonNegative, stored_as


@stored_as("components.areas.Strike")
class Strike(Component):
    """Harms all of one side within `radius`, once, after being forecast for `delay` seconds.

    With an `arc` in radians it is a cone along `aim`; with a `width`, a line `radius` long.
    What it hits is thrown outward at the speed `shove`.
    """

    radius: NonNegative
    damage: NonNegative
    harms: Side
    delay: NonNegative = 0.0
    aim: float = 0.0
    arc: NonNegative = math.tau
    width: NonNegative = 0.0
    shove: NonNegative = 0.0
    color: Color = 0xFFFFFF
    age: NonNegative = 0.0


@stored_as("components.areas.Struck")
@dataclass(frozen=True, slots=True)
class Struck:
    """An event: the strikes that landed in one step, which no longer exist."""

    x: Floats
    y: Floats
    radius: Floats
    aim: Floats
    arc: Floats
    width: Floats
    color: Array


@stored_as("components.areas.Aura")
class Aura(Component):
    """Does `rate` of lingering harm a second to one side within `radius`, every `period`."""

    radius: NonNegative
    rate: NonNegative
    harms: Side
    period: NonNegative = 0.25
    color: Color = 0xFFFFFF
    cooldown: float = 0.0


@stored_as("components.areas.Knockback")
class Knockback(Component):
    """A speed that the world gave it, which fades at `drag`. Without this, nothing moves it."""

    drag: NonNegative
    x: float = 0.0
    y: float = 0.0


@stored_as("components.areas.Shove")
@dataclass(slots=True)
class Shove:
    """An event: add the speed `x, y` to each target's `Knockback`."""

    target: Ids
    x: Floats
    y: Floats

    def __init__(self, target: ArrayLike, x: ArrayLike, y: ArrayLike) -> None:
        self.target, self.x, self.y = event_columns(self, target=target, x=x, y=y)
