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
    escorts = sorted(tick.world.each(Escort, Position), key=lambda row: row[0])
    if escorts and (ship := ship_position(tick.world)):
        for place, (_, (escort, position)) in enumerate(escorts):
            angle = escort.turn_rate * tick.time.fixed_elapsed + math.tau * place / len(escorts)
            position.x = ship.x + escort.distance * math.cos(angle)
            position.y = ship.y + escort.distance * math.sin(angle)
