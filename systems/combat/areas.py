"""Strikes and auras: harm to all that is within an area."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from components.areas import Aura, Shove, Strike, Struck
from components.combat import Damage, Health, Side
from ecs import (
    Array,
    Clock,
    Collider,
    Columns,
    Floats,
    Grid,
    Ids,
    Indices,
    Mask,
    Position,
    Tick,
    World,
    math,
    system,
)
from systems.combat.causes import causes_of
from systems.geometry import direction, turn_between
from systems.timing import ROUNDING


class _Overlaps(NamedTuple):
    """A row for each target within an area: which area, and the target's place from its centre."""

    area: Indices
    target: Ids
    x: Floats
    y: Floats
    radius: Floats


def _strike(tick: Tick, ids: Ids) -> None:
    world = tick.world
    strike, at = world.read(ids, Strike), world.read(ids, Position)
    tick.send(Struck(at.x, at.y, strike.radius, strike.aim, strike.arc, strike.width, strike.color))
    for caught in _find_overlaps(world, at.x, at.y, strike.radius, strike.harms):
        inside = _within_shape(strike, caught)
        area, target = caught.area[inside], caught.target[inside]
        tick.send(Damage(target, strike.damage[area], cause=causes_of(world, ids[area])))
        if (shove := strike.shove[area]).any():
            unit_x, unit_y, _ = direction(caught.x[inside], caught.y[inside])
            tick.send(Shove(target, unit_x * shove, unit_y * shove))
    world.despawn_batch(ids)


@system(clock=Clock.SIM, then=_strike)
def land_strikes(strike: Strike, _: Position, dt: float) -> bool:
    strike.age += dt
    return strike.age >= strike.delay - ROUNDING


def _pulse(tick: Tick, ids: Ids) -> None:
    world = tick.world
    aura, at = world.read(ids, Aura), world.read(ids, Position)
    harm = aura.rate * np.maximum(aura.period, tick.dt_for(ids))
    for caught in _find_overlaps(world, at.x, at.y, aura.radius, aura.harms):
        causes = causes_of(world, ids[caught.area])
        tick.send(Damage(caught.target, harm[caught.area], lingering=True, cause=causes))


@system(clock=Clock.SIM, then=_pulse)
def pulse_auras(aura: Aura, _: Position, dt: float) -> bool:
    aura.cooldown -= dt
    if aura.cooldown > ROUNDING:
        return False
    aura.cooldown = max(aura.cooldown + aura.period, 0.0)
    return True


def _find_overlaps(
    world: World, x: Floats, y: Floats, radius: Floats, harms: Array
) -> Iterator[_Overlaps]:
    """For each side, the bodies that touch the discs that harm it."""
    bodies = world.gather(Position, Collider, Health)
    position, collider = bodies[Position], bodies[Collider]
    for side in Side:
        areas, rows = (harms == side).nonzero()[0], (collider.layer & side).nonzero()[0]
        if not len(areas) or not len(rows):
            continue
        grid = Grid(position.x[rows], position.y[rows], collider.radius[rows])
        area, row = grid.overlaps(x[areas], y[areas], radius[areas])
        if len(area):
            area, row = areas[area], rows[row]
            offset = position.x[row] - x[area], position.y[row] - y[area]
            yield _Overlaps(area, bodies.entities[row], *offset, collider.radius[row])


def _within_shape(strike: Columns[Strike], caught: _Overlaps) -> Mask:
    """Narrow each disc down to its cone or its line. Touching the edge counts."""
    aim, arc, width = strike.aim[caught.area], strike.arc[caught.area], strike.width[caught.area]
    off_aim = np.abs(turn_between(aim, math.atan2(caught.y, caught.x)))
    beyond_edge = np.clip(off_aim - np.where(width > 0, 0, arc / 2), 0, math.pi / 2)
    inside: Mask = (
        math.hypot(caught.x, caught.y) * math.sin(beyond_edge) <= caught.radius + width / 2
    )
    return inside
