"""A pilot that decides once a step, from simulation state alone. Vectors are complex numbers."""

from collections.abc import Iterator

import numpy as np

from components.areas import Aura, Strike
from components.bosses import Arena
from components.combat import Side
from components.enemies import Enemy
from components.experience import XpOrb
from components.pickups import Gives
from components.ship import Autopilot, Controls, Piloting
from components.shots import ShipShot
from ecs import Array, Clock, Collider, Columns, Position, Tick, World, math, system
from ecs.spatial.vectors import angle_of, length
from systems.geometry import turn_between
from systems.happenings.autopilot import seek_happening
from systems.limits import TINY

_HARMLESS = (ShipShot,)


@system(clock=Clock.SIM)
def fly_autopilot(tick: Tick) -> None:
    """Shy away from what can harm the ship, and otherwise go for events, gifts, orbs or enemies."""
    world, piloting = tick.world, tick.world.resource(Piloting)
    for _, (_, controls, at, body) in world.each(Autopilot, Controls, Position, Collider):
        ship = complex(at.x, at.y)
        # Backing straight off is no escape from a bullet or a lunge, so it also slides sideways.
        away = _avoid_bodies(world, ship, body.layer, piloting)
        away += away * 1j * piloting.swerve
        margin = piloting.margin
        away += _avoid_areas(world, ship, margin) + _avoid_walls(world, ship, margin)
        course = piloting.fear * away + _seek_goal(world, ship, piloting)
        course *= 1 / max(length(course), 1.0)
        controls.x, controls.y = course.real, course.imag


def _avoid_bodies(world: World, ship: complex, layer: int, piloting: Piloting) -> complex:
    """The way out from among nearby threats, longer the closer they are."""
    bodies, caution = world.gather(Position, Collider, without=_HARMLESS), piloting.caution
    x, y, squared = _gaps(ship, bodies[Position])
    threats = np.logical_and(bodies[Collider].hits & layer, squared < caution * caution)
    if not len(rows := threats.nonzero()[0]):
        return 0j
    distance = np.maximum(np.sqrt(squared[rows]), TINY)
    closeness = 1 - distance / caution
    weight = closeness * closeness / distance
    return complex(math.fsum(x[rows] * weight), math.fsum(y[rows] * weight))


def _avoid_areas(world: World, ship: complex, margin: float) -> complex:
    """Outward from a disc, and sideways from a cone or a line."""
    away = 0j
    for entity, gap in _areas_near(world, Strike, ship, margin):
        strike = world.get(entity, Strike)
        if strike.arc >= math.tau and not strike.width:
            away += _unit(gap)
            continue
        off_aim = turn_between(strike.aim, angle_of(gap))
        beyond = abs(off_aim) - (0 if strike.width else strike.arc / 2)
        if beyond * length(gap) < strike.width / 2 + margin:
            away += _unit(gap) * (1j if off_aim >= 0 else -1j)
    for _, gap in _areas_near(world, Aura, ship, margin):
        away += _unit(gap)
    return away


def _areas_near(
    world: World, kind: type[Strike | Aura], ship: complex, margin: float
) -> Iterator[tuple[int, complex]]:
    """Each that can harm the ship, with the vector from it to the ship."""
    for batch in world.batches(kind, Position, without=_HARMLESS):
        x, y, squared = _gaps(ship, batch[Position])
        reach = batch[kind].radius + margin
        for row in (squared < reach * reach).nonzero()[0].tolist():
            if batch[kind].harms.item(row) == Side.SHIP:
                yield batch.entities.item(row), complex(x[row], y[row])


def _avoid_walls(world: World, ship: complex, margin: float) -> complex:
    away = 0j
    for _, (arena, centre) in world.each(Arena, Position):
        inward = complex(centre.x, centre.y) - ship
        if length(inward) > arena.radius - 2 * margin:
            away += _unit(inward) * 0.5
    return away


def _seek_goal(world: World, ship: complex, piloting: Piloting) -> complex:
    if (lured := seek_happening(world, ship)) is not None:
        return piloting.ambition * lured
    wishes = (Gives, piloting.ambition), (XpOrb, piloting.greed), (Enemy, piloting.hunger)
    for kind, pull in wishes:
        least, goal = math.inf if kind is Enemy else piloting.sight * piloting.sight, None
        for batch in world.batches(kind, Position):
            x, y, squared = _gaps(ship, batch[Position])
            if squared[row := squared.argmin()] < least:
                least, goal = squared[row], complex(x[row], y[row])
        if goal is not None:
            return -pull * _unit(goal)
    return 0j


def _gaps(ship: complex, others: Columns[Position]) -> tuple[Array, Array, Array]:
    """The x and y from each to the ship, and the squared distances."""
    x, y = ship.real - others.x, ship.imag - others.y
    return x, y, x * x + y * y


def _unit(vector: complex) -> complex:
    return vector * (1 / max(length(vector), TINY))
