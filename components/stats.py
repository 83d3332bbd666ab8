"""The ship's multipliers."""

from ecs import Component, NonNegative


class Stats(Component):
    """Multipliers that upgrades raise."""

    damage: NonNegative = 1.0
    fire_rate: NonNegative = 1.0
    speed: NonNegative = 1.0
    magnet: NonNegative = 1.0
    xp: NonNegative = 1.0
    area: NonNegative = 1.0
