"""The director, which raises the spawn rate for a player who is coping, and else lowers it."""

from components.combat import Health, Shield
from components.enemies import Killed
from components.sectors import SectorStarted
from components.ship import Ship
from components.spawning import Director, Pacing
from ecs import Clock, Tick, World, math, system


@system(clock=Clock.SIM)
def direct_spawner(tick: Tick) -> None:
    world = tick.world
    director, pacing = world.resource(Director), world.resource(Pacing)
    kept = math.exp(-tick.dt / director.memory)
    pacing.kills = pacing.kills * kept + sum(len(killed.enemies) for killed in tick.read(Killed))
    pacing.arrivals *= kept
    if tick.read(SectorStarted):
        pacing.pressure, pacing.kills, pacing.arrivals = 1.0, 0.0, 0.0

    mastery = _along(pacing.kills / max(pacing.arrivals, 1), director.keeping_up, 1)
    strain = _along(_health_share(world), director.healthy, director.desperate)
    goal = 1 + (director.most - 1) * mastery
    goal += (director.least - goal) * strain
    pressure = pacing.pressure + (goal - pacing.pressure) * min(tick.dt / director.response, 1)
    pacing.pressure = min(max(pressure, director.least), director.most)


def _health_share(world: World) -> float:
    """The share of its hull and shield together that the ship has left."""
    left = whole = 0.0
    for ship, (_, health) in world.each(Ship, Health):
        left, whole = health.hull, health.maximum
        if shield := world.try_get(ship, Shield):
            left, whole = left + shield.charge, whole + shield.maximum
    return left / whole if whole else 0.0


def _along(value: float, start: float, end: float) -> float:
    return math.saturate((value - start) / (end - start))
