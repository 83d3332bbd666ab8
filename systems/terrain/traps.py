"""Trigger areas, and the spawns that they queue."""

import numpy as np

from components.enemies import Summon
from components.sectors import Difficulty
from components.spawning import Spawner
from components.terrain import Incoming, Trap, Tripped
from ecs import Clock, Ids, Position, Prefab, Tick, World, math, system
from systems.geometry import distances, ship_position
from systems.terrain.surroundings import surroundings_due
from systems.timing import ROUNDING


@system(clock=Clock.SIM)
def spring_traps(tick: Tick) -> None:
    if not surroundings_due(tick):
        return
    for entity in traps_entered(tick.world):
        spring_trap(tick, entity)
        tick.world.despawn(entity)


def traps_entered(world: World) -> list[int]:
    entered: list[int] = []
    for batch in world.batches(Trap, Position):
        if ship := ship_position(world):
            is_inside = distances(ship, batch[Position]) <= batch[Trap].radius
            entered += batch.entities[is_inside].tolist()
    return entered


def spring_trap(tick: Tick, entity: int) -> Ids:
    """Returns the marks on which its enemies will land."""
    world = tick.world
    trap, at = world.get(entity, Trap), world.get(entity, Position)
    due = round(trap.count * world.resource(Difficulty).enemy_count)
    count = min(max(due, 0), world.resource(Spawner).most)
    sin, cos = math.sincos(np.linspace(0, math.tau, count, endpoint=False))
    x, y = at.x + trap.distance * cos, at.y + trap.distance * sin
    tick.send(Tripped(at.x, at.y))
    return world.spawn_batch(count, Position.columns(x=x, y=y), Incoming(trap.enemy, trap.delay))


def _summon(tick: Tick, due: Ids) -> None:
    world = tick.world
    kinds, at = world.read(due, Incoming).enemy, world.read(due, Position)
    for kind in dict.fromkeys(kinds.tolist()):
        if enemy := world.catalog(Prefab).items[kind]:
            tick.send(Summon(enemy, at.x[kinds == kind], at.y[kinds == kind]))
    world.despawn_batch(due)


@system(clock=Clock.SIM, then=_summon)
def land_incoming(incoming: Incoming, _: Position, dt: float) -> bool:
    incoming.age += dt
    return incoming.age >= incoming.delay - ROUNDING
