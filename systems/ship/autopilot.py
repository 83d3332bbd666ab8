"""A pilot that decides once a step, from simulation state alone. Vectors are complex numbers."""

import numpy as np

from components.areas import Aura, Strike
from components.bosses import Arena
from components.combat import Side
from components.enemies import Enemy
from components.experience import XpOrb
from components.pickups import Gives
from components.ship import Autopilot, Controls, Piloting
from ecs import Array, Clock, Collider, Columns, Position, Tick, World, math, system
from systems.geometry import turn_between
from systems.happenings.autopilot import seek_happening
from systems.limits import TINY
from systems.vectors import angle_of, length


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
    bodies = world.gather(Position, Collider)
    collider, gap = bodies[Collider], _gaps(ship, bodies[Position])
    distance = length(gap)
    rows = ((collider.hits & layer != 0) & (distance < piloting.caution)).nonzero()[0]
    gap, distance = gap[rows], np.maximum(distance[rows], TINY)
    closeness = 1 - distance / piloting.caution
    away = gap * (closeness * closeness / distance)
    return complex(math.fsum(away.real), math.fsum(away.imag))


def _avoid_areas(world: World, ship: complex, margin: float) -> complex:
    """Outward from a disc, and sideways from a cone or a line."""
    away = 0j
    for batch in world.batches(Strike, Position):
        strike, gap = batch[Strike], _gaps(ship, batch[Position])
        near = (strike.harms == Side.SHIP) & (length(gap) < strike.radius + margin)
        for row in near.nonzero()[0].tolist():
            off_aim = turn_between(strike.aim[row], angle_of(gap[row]))
            half_arc = strike.arc[row] / 2
            beyond = abs(off_aim) - (0 if strike.width[row] else half_arc)
            if half_arc >= math.pi and not strike.width[row]:
                away += _unit(gap[row])
            elif beyond * length(gap[row]) < strike.width[row] / 2 + margin:
                away += _unit(gap[row]) * (1j if off_aim >= 0 else -1j)
    for auras in world.edit(Aura, Position):
        aura, gap = auras[Aura], _gaps(ship, auras[Position])
        for near in gap[(aura.harms == Side.SHIP) & (length(gap) < aura.radius + margin)]:
            away += _unit(near)
    return away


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
        for batch in world.edit(kind, Position):
            gap = _gaps(ship, batch[Position])
            nearest = complex(gap[length(gap).argmin()])
            if length(nearest) < piloting.sight or kind is Enemy:
                return -pull * _unit(nearest)
    return 0j


def _gaps(ship: complex, others: Columns[Position]) -> Array:
    gaps: Array = ship - (others.x + 1j * others.y)
    return gaps


def _unit(vector: complex) -> complex:
    return complex(vector) * (1 / max(length(vector), TINY))
