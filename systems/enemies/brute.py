"""The brute: close in, wind up, strike all round."""

from components.areas import Strike
from components.combat import Side
from components.enemies import Brute, Enemy, Sighting
from ecs import Clock, Ids, Position, Res, Tick, Velocity, math, system
from systems.combat.causes import caused_by, causes_of
from systems.enemies.wind_up import wind_up


def _strike(tick: Tick, brutes: Ids) -> None:
    world = tick.world
    brute, at = world.read(brutes, Brute), world.read(brutes, Position)
    blows = Strike.columns(
        radius=brute.radius,
        damage=brute.damage * world.read(brutes, Enemy).might,
        harms=Side.SHIP,
        shove=brute.shove,
        color=brute.color,
    )
    blame = caused_by(world, causes_of(world, brutes))
    world.spawn_batch(len(brutes), Position.columns(x=at.x, y=at.y), blows, blame)


@system(clock=Clock.SIM, compiled=True, then=_strike)
def pound(
    brute: Brute,
    enemy: Enemy,
    at: Position,
    velocity: Velocity,
    ship: Res[Sighting] | None,
    dt: float,
) -> bool:
    """The brute holds the wind-up timer, so a stun pauses the attack and death cancels it."""
    if ship is None:
        return False
    strikes = wind_up(brute, dt, enemy.haste, math.hypot(ship.x - at.x, ship.y - at.y))
    if brute.clock > 0:
        velocity.x = velocity.y = 0.0
    return strikes
