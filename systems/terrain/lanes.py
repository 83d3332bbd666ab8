"""Racer lanes, and the traffic that they send past the ship. Places are x + iy."""

import numpy as np

from components.enemies import Enemy, Racer
from components.sectors import Sector
from components.spawning import Spawner
from components.terrain import Spoke
from components.terrain_hazards import RacerLane, Traffic
from ecs import Clock, Position, Tick, system
from ecs.spatial.vectors import angle_of, dot, length
from systems.enemies.scaling import scale_enemies
from systems.enemies.spawner import free_slots, spawn_kind
from systems.geometry import distances, ship_position
from systems.limits import TINY
from systems.terrain.surroundings import surroundings_due


@system(clock=Clock.SIM, run_if=surroundings_due)
def send_traffic(tick: Tick) -> None:
    """A convoy sets off as its lane's warning ends."""
    world, elapsed = tick.world, tick.world.resource(Sector).elapsed
    for _, (lane, spoke, at) in list(world.each(RacerLane, Spoke, Position)):
        left = lane.period * (1 - (elapsed / max(lane.period, TINY) + lane.phase) % 1)
        was_warning, lane.is_warning = lane.is_warning, left <= lane.warning
        if was_warning and not lane.is_warning:
            _send_convoy(tick, lane, complex(at.x, at.y), complex(spoke.x, spoke.y))


@system(clock=Clock.SIM, run_if=surroundings_due)
def dismiss_traffic(tick: Tick) -> None:
    world = tick.world
    if world.count(Traffic) and (ship := ship_position(world)) is not None:
        traffic = world.gather(Traffic, Position)
        is_gone = distances(ship, traffic[Position]) > world.resource(Spawner).leash
        world.despawn_batch(traffic.entities[is_gone])


def _send_convoy(tick: Tick, lane: RacerLane, start: complex, way: complex) -> None:
    """Only the stretch that the ship is abreast of sends one, from just off screen."""
    world = tick.world
    if (ship := ship_position(world)) is None or not way:
        return
    ahead, offset = way * (1 / length(way)), complex(ship.x, ship.y) - start
    along, aside = dot(offset, ahead), abs(dot(offset, ahead * 1j))
    count = min(lane.count, free_slots(world))
    is_near = 0 <= along < length(way) and aside <= lane.reach
    if is_near and count > 0 and lane.enemy and lane.enemy.try_get(Enemy) is not None:
        behind = along - world.resource(Spawner).distance - lane.gap * np.arange(count)
        x, y = start.real + ahead.real * behind, start.imag + ahead.imag * behind
        convoy = spawn_kind(world, lane.enemy, x, y)
        if lane.enemy.try_get(Racer) is not None:
            world.write(convoy, Racer, aim=angle_of(way))
        scale_enemies(tick, convoy)
