"""The mortar, which lobs shells from afar."""

from components.areas import Strike
from components.combat import Side
from components.enemies import Enemy, Mortar, Shell, Sighting
from components.ship import Ship
from ecs import Clock, Position, Res, Tick, Velocity, math, system
from systems.enemies.wind_up import wind_up


@system(clock=Clock.SIM)
def lob_shells(
    mortar: Mortar, enemy: Enemy, at: Position, ship: Res[Sighting] | None, dt: float, tick: Tick
) -> None:
    """A shell is a strike of its own, so it lands whatever becomes of the mortar."""
    if not ship or not wind_up(mortar, dt, enemy.haste, math.hypot(ship.x - at.x, ship.y - at.y)):
        return
    for _, (_, course) in tick.world.each(Ship, Velocity):
        turn, spread = tick.random("mortars").random(2).tolist()
        sin, cos = math.sincos(turn * math.tau)
        miss = mortar.scatter * math.sqrt(spread)
        x = ship.x + course.x * mortar.lead + cos * miss
        y = ship.y + course.y * mortar.lead + sin * miss
        damage = mortar.damage * enemy.might
        burst = Strike(mortar.radius, damage, Side.SHIP, delay=mortar.flight, color=mortar.color)
        tick.world.spawn(Position(x, y), burst, Shell(at.x, at.y))
