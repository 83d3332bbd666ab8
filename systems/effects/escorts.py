"""Companions that fly with the ship. The weapons' systems fire their guns."""

from components.escorts import Deploy, Escort
from components.weapons import Weapon
from ecs import Clock, Position, Tick, math, system
from systems.effects.casts import casts
from systems.geometry import ship_position
from systems.ship.lookup import locate_ship


@system(clock=Clock.SIM)
def deploy_escorts(tick: Tick) -> None:
    world = tick.world
    for cast in casts(tick, Deploy):
        for ship, x, y in zip(*(each.tolist() for each in locate_ship(world)), strict=True):
            owner = cast.holder or ship
            if world.exists(owner) and world.count(Escort) < cast.action.most:
                escort = cast.action.body.spawn(world, Position(x, y), parent=owner)
                world.spawn(Weapon(cast.action.weapon, cast.action.weapon_level), parent=escort)


@system(clock=Clock.SIM)
def fly_escorts(tick: Tick) -> None:
    """They share the circle evenly. A stopped one keeps its place in it, and stays behind."""
    world = tick.world
    if not world.count(Escort) or (ship := ship_position(world)) is None:
        return
    ring = sorted(entity for entity, _ in world.each(Escort, Position))
    for entity, (escort, position) in tick.each(Escort, Position):
        place = math.tau * ring.index(entity) / len(ring)
        sin, cos = math.sincos(escort.turn_rate * tick.time.fixed_elapsed + place)
        position.x, position.y = ship.x + escort.distance * cos, ship.y + escort.distance * sin
