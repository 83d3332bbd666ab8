"""The player's ship."""

from ecs import Component, NonNegative


class Ship(Component):
    """`heading` is in radians, and `throttle` is how hard the engine burns, from 0 to 1."""

    heading: float = 0.0
    throttle: NonNegative = 0.0


class Engine(Component):
    """`turn_rate` is in radians a second, and `drag` is how quickly a coasting ship slows."""

    thrust: NonNegative
    turn_rate: NonNegative
    top_speed: NonNegative
    drag: NonNegative


class Controls(Component):
    """Where the pilot wants to go. A length of 1 is full throttle."""

    x: float = 0.0
    y: float = 0.0


class Stats(Component):
    """Multipliers that upgrades raise."""

    damage: NonNegative = 1.0
    fire_rate: NonNegative = 1.0
    speed: NonNegative = 1.0
    magnet: NonNegative = 1.0


class Autopilot(Component):
    """The ship flies itself and picks its own cards."""
