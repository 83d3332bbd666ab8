"""The zones that a boss lays in its arena."""

import numpy as np

from components.areas import Aura
from components.boss_attacks import Hazard, Sow
from components.bosses import Arena
from components.combat import Side
from ecs import Clock, Entity, Position, Tick, math, system
from systems.bosses.attacks import attacks_due, even_angles
from systems.combat.causes import caused_by
from systems.geometry import direction
from systems.timing import ROUNDING


@system(clock=Clock.SIM)
def sow_hazards(tick: Tick) -> None:
    """They are spread round the ship, with ways out between them, and belong to the arena."""
    world = tick.world
    for due, sow in attacks_due(tick, Sow):
        if sow.hazard is None or (own := sow.hazard.try_get(Hazard)) is None:
            continue
        for parent, (arena, centre) in world.each(Arena, Position):
            random = tick.random("boss hazards")
            angle = even_angles(sow.count) + random.uniform(0, math.tau)
            away = sow.nearest + (sow.farthest - sow.nearest) * random.random(len(angle))
            sin, cos = math.sincos(angle)
            out_x, out_y, distance = direction(
                due.ship_x + cos * away - centre.x,
                due.ship_y + sin * away - centre.y,
            )
            distance = np.minimum(distance, max(arena.radius - own.radius, 0))
            at = Position.columns(x=centre.x + out_x * distance, y=centre.y + out_y * distance)
            blame = caused_by(world, due.cause)
            ids = sow.hazard.spawn_batch(world, len(angle), at, blame, parent=parent)
            world.write(ids, Hazard, rate=own.rate * due.might)


@system(clock=Clock.SIM)
def age_hazards(entity: Entity, hazard: Hazard, aura: Aura | None, dt: float, tick: Tick) -> None:
    hazard.age += dt
    if aura is None:
        if hazard.age >= hazard.delay - ROUNDING:
            tick.world.add(entity, Aura(hazard.radius, hazard.rate, Side.SHIP, color=hazard.color))
    elif hazard.age >= hazard.delay + hazard.duration - ROUNDING:
        tick.world.despawn(entity)
