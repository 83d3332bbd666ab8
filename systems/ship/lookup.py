"""Looking up the ship, its stats and its hull."""

from components.combat import Health
from components.ship import Ship
from components.stats import Stats
from ecs import Floats, Ids, Position, World


def locate_ship(world: World) -> tuple[Ids, Floats, Floats]:
    """One row, or none if there is no ship."""
    ships = world.gather(Ship, Position)
    return ships.entities, ships[Position].x, ships[Position].y


def ship_stats(world: World) -> Stats:
    """The ship's, or multipliers of 1 if there is no ship."""
    for _, (_, stats) in world.each(Ship, Stats):
        return stats
    return Stats()


def hull_share(world: World) -> float:
    """How much of the ship's hull is left, or 1 if there is no ship."""
    for _, (_, health) in world.each(Ship, Health):
        if health.maximum:
            return min(health.hull / health.maximum, 1.0)
    return 1.0
