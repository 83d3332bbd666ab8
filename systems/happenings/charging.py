"""Charging a happening, and handing over its outcome."""

import numpy as np

from components.actions import Aimed, Cast
from components.happenings import (
    EventCompleted,
    EventStarted,
    Happening,
    HappeningDef,
    HappeningRules,
)
from components.sectors import Charging, Sector
from components.terrain import Site
from ecs import Clock, Position, Tick, math, system
from systems.geometry import ship_position
from systems.ship.lookup import locate_ship
from systems.timing import ROUNDING, every_nth_step


@system(clock=Clock.SIM)
def enter_happenings(tick: Tick) -> None:
    """None starts once the sector's time is up, so rings cannot be chained to extend overtime."""
    world, rules = tick.world, tick.world.resource(HappeningRules)
    if not every_nth_step(tick, rules.every):
        return
    sector = world.resource(Sector)
    if sector.cleared or sector.overtime or (ship := ship_position(world)) is None:
        return
    for entity, (happening, at) in world.each(Happening, Position, without=[Charging]):
        if _holds(happening.kind, at, ship):
            tick.send(EventStarted(at.x, at.y))
            world.add(entity, Charging())


@system(clock=Clock.SIM)
def charge_happenings(tick: Tick) -> None:
    """One is `Charging` until its charge has drained, so a dodge does not end an overtime."""
    world = tick.world
    for entity, (happening, at, _) in world.each(Happening, Position, Charging):
        rules, sector, kind = world.resource(HappeningRules), world.resource(Sector), happening.kind
        too_late = sector.cleared or sector.overtime > rules.most_overtime
        happening.inside = not too_late and _holds(kind, at, ship_position(world))
        if kind and happening.inside:
            happening.charge = min(happening.charge + tick.dt / kind.charge_time, 1)
            if happening.charge >= 1 - ROUNDING:
                _complete(tick, entity, kind, at.x, at.y)
            continue
        happening.charge = 0 if too_late else max(happening.charge - tick.dt / rules.drain_time, 0)
        if not happening.charge:
            world.remove(entity, Charging)


def _holds(kind: HappeningDef | None, at: Position, ship: Position | None) -> bool:
    if kind is None or ship is None:
        return False
    return math.hypot(at.x - ship.x, at.y - ship.y) <= kind.radius


def _complete(tick: Tick, entity: int, kind: HappeningDef, x: float, y: float) -> None:
    world, ship = tick.world, locate_ship(tick.world)[0][:1]
    for action in kind.actions:
        aimed = isinstance(action, Aimed)
        tick.send(Cast(action, ship, np.array([x]), np.array([y]), np.ones(1)) if aimed else action)
    tick.send(EventCompleted(kind, x, y))
    site = world.parent(entity)
    world.despawn(site if site is not None and world.has(site, Site) else entity)
