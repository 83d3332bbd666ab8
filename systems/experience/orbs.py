"""The orbs that enemies drop and the ship draws in."""

import numpy as np

from components.enemies import Killed
from components.experience import GainXp, Orbs, XpOrb
from components.stats import Stats
from ecs import Clock, Position, Tick, system
from systems.geometry import ship_position, toward


@system(clock=Clock.SIM)
def drop_orbs(tick: Tick) -> None:
    prefab = tick.world.resource(Orbs).prefab
    for killed in tick.read(Killed):
        pays = killed.xp > 0
        at = Position.columns(x=killed.x[pays], y=killed.y[pays])
        prefab.spawn_batch(tick.world, int(pays.sum()), at, XpOrb.columns(value=killed.xp[pays]))


@system(clock=Clock.SIM)
def merge_orbs(tick: Tick) -> None:
    """Keep the number of orbs bounded without losing any XP."""
    world, most = tick.world, max(tick.world.resource(Orbs).most, 1)
    if sum(map(len, world.batches(XpOrb))) <= most or (ship := ship_position(world)) is None:
        return
    orbs = world.gather(XpOrb, Position)
    _, _, distance = toward(ship, orbs[Position])
    farthest = np.argsort(distance, kind="stable")[most - 1 :]
    merged = orbs.entities[farthest]
    world.get(merged[0], XpOrb).value = orbs[XpOrb].value[farthest].sum()
    world.despawn_batch(merged[1:])


@system(clock=Clock.SIM)
def collect_orbs(tick: Tick) -> None:
    """An orb that has once come within the magnet's reach flies to the ship until it is taken."""
    tuning = tick.world.resource(Orbs)
    for _, (stats, ship) in tick.world.each(Stats, Position):
        for batch in tick.batches(XpOrb, Position):
            orb, position = batch[XpOrb], batch[Position]
            unit_x, unit_y, distance = toward(ship, position)
            orb.drawn_in |= distance <= tuning.draw_radius * stats.magnet
            # Never slower than the ship that it has to catch.
            flown = np.minimum(tuning.draw_speed * stats.speed * batch.dt, distance) * orb.drawn_in
            position.x += unit_x * flown
            position.y += unit_y * flown
            taken = distance - flown <= tuning.take_radius
            if taken.any():
                tick.send(GainXp(float(orb.value[taken].sum())))
                tick.world.despawn_batch(batch.entities[taken])
