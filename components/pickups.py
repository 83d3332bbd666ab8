"""Things in the world that give the ship something."""

from dataclasses import dataclass

from ecs import Component, NonNegative


class Pickup(Component):
    """Is collected by a ship that comes within `reach`."""

    reach: NonNegative


@dataclass(frozen=True, slots=True)
class Collected:
    """An event: the ship collected a pickup at `x, y`."""

    x: float
    y: float
