"""The field, whose aura comes on when the ship stays near."""

from components.areas import Aura
from components.enemies import Enemy, ForceField, Sighting
from ecs import Clock, Position, Res, math, system
from systems.timing import ROUNDING


@system(clock=Clock.SIM, compiled=True)
def raise_fields(
    field: ForceField, aura: Aura, enemy: Enemy, at: Position, ship: Res[Sighting] | None, dt: float
) -> None:
    if ship is None:
        return
    is_near = math.hypot(ship.x - at.x, ship.y - at.y) <= field.reach
    field.warmth = min(max(field.warmth + (dt if is_near else -dt), 0.0), field.warm_up)
    if is_near and field.warmth >= field.warm_up - ROUNDING and enemy.haste > 0:
        aura.radius = field.radius
    else:
        # An aura that is off never comes due, and so costs no search.
        aura.radius, aura.cooldown = 0.0, aura.period + dt
