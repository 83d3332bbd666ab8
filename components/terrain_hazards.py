"""Terrain that attacks: vents and racer lanes."""

from typing import Annotated

from components.ranges import AN_ENEMY, Color
from ecs import Component, NonNegative, Prefab, Ref, stored_as


@stored_as("components.terrain_hazards.Vent")
class Vent(Component):
    """Erupts over `radius` once a `period`, after a `warning`, while the ship is within `reach`.

    It does `damage` to the ship and `enemy_damage` to enemies, which both grow with the difficulty.
    `phase` is how far it is through its period, from 0 to 1.
    """

    radius: NonNegative
    reach: NonNegative
    period: NonNegative
    warning: NonNegative
    damage: NonNegative
    enemy_damage: NonNegative
    color: Color = 0xFFFFFF
    phase: float = 0.0


@stored_as("components.terrain_hazards.RacerLane")
class RacerLane(Component):
    """Beside a `Spoke`. Once a `period`, it sends `count` racers, `gap` apart, past a ship nearby.

    It `is_warning` for the last `warning` seconds of a period. `phase` shifts that period along the
    sector's clock, by a share from 0 to 1, and is the same for every stretch of one lane.
    """

    enemy: Annotated[Ref[Prefab], AN_ENEMY]
    count: int
    gap: NonNegative
    reach: NonNegative
    period: NonNegative
    warning: NonNegative
    phase: float = 0.0
    is_warning: bool = False


@stored_as("components.terrain_hazards.Traffic")
class Traffic(Component):
    """An enemy that only passes by. It leaves the field, as no kill, once it is out of range."""
