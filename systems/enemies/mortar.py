"""The mortar, which lobs shells from afar."""

from components.areas import Strike
from components.combat import Side
from components.enemies import Enemy, Mortar, Shell, Sighting
from components.ship import Ship
from ecs import Clock, Ids, Position, Res, Tick, Velocity, math, system
from systems.combat.causes import caused_by, causes_of
from systems.enemies.wind_up import wind_up


def _lob(tick: Tick, mortars: Ids) -> None:
    """A shell is a strike of its own, so it lands whatever becomes of the mortar."""
    world = tick.world
    mortar, at = world.read(mortars, Mortar), world.read(mortars, Position)
    for _, (_, ship, course) in world.each(Ship, Position, Velocity):
        turn, spread = tick.random("mortars").random((2, len(mortars)))
        sin, cos = math.sincos(turn * math.tau)
        miss = mortar.scatter * math.sqrt(spread)
        x = ship.x + course.x * mortar.lead + cos * miss
        y = ship.y + course.y * mortar.lead + sin * miss
        bursts = Strike.columns(
            radius=mortar.radius,
            damage=mortar.damage * world.read(mortars, Enemy).might,
            harms=Side.SHIP,
            delay=mortar.flight,
            color=mortar.color,
        )
        shells = Shell.columns(x=at.x, y=at.y)
        blame = caused_by(world, causes_of(world, mortars))
        world.spawn_batch(len(mortars), Position.columns(x=x, y=y), bursts, shells, blame)


@system(clock=Clock.SIM, compiled=True, then=_lob)
def lob_shells(
    mortar: Mortar, enemy: Enemy, at: Position, ship: Res[Sighting] | None, dt: float
) -> bool:
    if ship is None:
        return False
    return wind_up(mortar, dt, enemy.haste, math.hypot(ship.x - at.x, ship.y - at.y))
