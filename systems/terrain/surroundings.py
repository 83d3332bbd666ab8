"""What hubs, spokes and puddles do for a ship that is in them."""

import numpy as np

from components.chunks import TerrainRules
from components.ship import Ship
from components.spawning import Pacing
from components.terrain import Hub, HubLit, InPuddle, Puddle, Spoke, Tailwind
from ecs import Clock, Position, Tick, math, system
from ecs.spatial.convex import offset_from_segment
from ecs.spatial.vectors import length
from systems.geometry import distances, ship_position
from systems.limits import TINY
from systems.timing import every_nth_step


def surroundings_due(tick: Tick) -> bool:
    return every_nth_step(tick, tick.world.resource(TerrainRules).every)


@system(clock=Clock.SIM)
def light_hubs(tick: Tick) -> None:
    if not surroundings_due(tick):
        return
    calm = 1.0
    for batch in tick.world.batches(Hub, Position):
        if (ship := ship_position(tick.world)) is None:
            break
        hub, at = batch[Hub], batch[Position]
        distance = distances(ship, at)
        for row in ((distance <= hub.radius) & ~hub.lit).nonzero()[0]:
            hub.lit[row] = True
            tick.send(HubLit(float(at.x[row]), float(at.y[row])))
        calm = float(hub.calm[hub.lit & (distance <= hub.shelter)].min(initial=calm))
    tick.world.resource(Pacing).calm = calm


@system(clock=Clock.SIM)
def ride_spokes(tick: Tick) -> None:
    """The speed bonus eases in and out, so leaving a spoke is smooth."""
    if not surroundings_due(tick):
        return
    rules = tick.world.resource(TerrainRules)
    for entity, (_, tailwind, ship) in tick.world.each(Ship, Tailwind, Position):
        speeds = []
        for batch in tick.world.batches(Spoke, Position):
            spoke, at = batch[Spoke], batch[Position]
            off = offset_from_segment(ship.x - at.x + 1j * (ship.y - at.y), spoke.x + 1j * spoke.y)
            speeds += spoke.speed[length(off) <= spoke.width / 2].tolist()
        ease = 1 - math.exp(-rules.tailwind_ease * rules.every * tick.dt_for(entity))
        tailwind.speed += (max(speeds, default=1.0) - tailwind.speed) * ease


@system(clock=Clock.SIM)
def wade_puddles(tick: Tick) -> None:
    if not surroundings_due(tick):
        return
    for _, (_, tailwind, ship) in tick.world.each(Ship, Tailwind, Position):
        deepest = thrust = cooling = 0.0
        for batch in tick.world.batches(Puddle, Position):
            puddle = batch[Puddle]
            inside = puddle.radius - distances(ship, batch[Position])
            depths = np.minimum(inside / (puddle.rim + TINY), 1)
            if depths[row := depths.argmax()] > deepest:
                deepest = float(depths[row])
                thrust, cooling = puddle.thrust[row] * deepest, puddle.cooling[row] * deepest
        tailwind.thrust, tailwind.cooling = 1 + thrust, cooling
        tick.world.resource(InPuddle).depth = deepest
