"""The ship's gauges, which an effect's conditions read."""

from collections.abc import Callable

from components.combat import Health, Shield
from components.effect_rules import Effect
from components.experience import Streak
from components.heat import Stall
from components.ship import Engine, Ship
from ecs import Velocity, World, math


def conditions_hold(world: World, effect: Effect) -> bool:
    if not effect.only_if:
        return True
    return any(
        all(each.allows(_GAUGES[each.gauge](world, ship)) for each in effect.only_if)
        for ship, _ in world.each(Ship)
    )


def _hull(world: World, ship: int) -> float:
    health = world.try_get(ship, Health)
    return health.hull / health.maximum if health and health.maximum else 0.0


def _shield(world: World, ship: int) -> float:
    shield = None if world.has(ship, Stall) else world.try_get(ship, Shield)
    return shield.charge / shield.maximum if shield and shield.maximum else 0.0


def _speed(world: World, ship: int) -> float:
    velocity, engine = world.try_get(ship, Velocity), world.try_get(ship, Engine)
    if not (velocity and engine and engine.top_speed):
        return 0.0
    return math.hypot(velocity.x, velocity.y) / engine.top_speed


def _streak(world: World, _: int) -> float:
    return world.resource(Streak).kills


_GAUGES: dict[str, Callable[[World, int], float]] = {
    "hull": _hull,
    "shield": _shield,
    "speed": _speed,
    "streak": _streak,
}
