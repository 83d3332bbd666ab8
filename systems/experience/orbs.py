"""The orbs that enemies drop and the ship draws in."""

import numpy as np

from components.enemies import Killed
from components.experience import GainXp, Magnet, Orbs, XpOrb
from components.sectors import Sector
from components.ship import Ship
from components.stats import Stats
from ecs import Clock, Floats, Ids, Position, Sprite, Tick, World, math, system
from systems.geometry import ship_position, toward
from systems.ship.lookup import ship_stats


@system(clock=Clock.SIM)
def drop_orbs(tick: Tick) -> None:
    """What a kill is worth has the difficulty in it already."""
    for killed in tick.read(Killed):
        pays = killed.xp > 0
        spawn_orbs(tick.world, killed.x[pays], killed.y[pays], killed.xp[pays])


def spawn_orbs(world: World, x: Floats, y: Floats, value: Floats) -> None:
    prefab, at = world.resource(Orbs).prefab, Position.columns(x=x, y=y)
    _grade(world, prefab.spawn_batch(world, len(value), at, XpOrb.columns(value=value)), value)


@system(clock=Clock.SIM)
def merge_orbs(tick: Tick) -> None:
    """Keep the number of orbs bounded without losing any XP."""
    world, most = tick.world, max(tick.world.resource(Orbs).most, 1)
    if world.count(XpOrb) <= most or (ship := ship_position(world)) is None:
        return
    orbs = world.gather(XpOrb, Position)
    _, _, distance = toward(ship, orbs[Position])
    farthest = np.argsort(distance, kind="stable")[most - 1 :]
    merged, value = orbs.entities[farthest], np.array([math.fsum(orbs[XpOrb].value[farthest])])
    world.write(merged[:1], XpOrb, value=value, drawn_in=orbs[XpOrb].drawn_in[farthest].any())
    _grade(world, merged[:1], value)
    world.despawn_batch(merged[1:])


@system(clock=Clock.SIM)
def collect_orbs(tick: Tick) -> None:
    """An orb that has once come within the magnet's reach flies to the ship until it is taken."""
    tuning, magnetised = tick.world.resource(Orbs), bool(tick.read(Magnet))
    for _, (_, stats, ship) in tick.world.each(Ship, Stats, Position):
        reach = np.inf if magnetised else tuning.draw_radius * stats.magnet
        for batch in tick.batches(XpOrb, Position):
            orb, position = batch[XpOrb], batch[Position]
            unit_x, unit_y, distance = toward(ship, position)
            orb.drawn_in |= distance <= reach
            # Never slower than the ship that it has to catch.
            speed = tuning.draw_speed * stats.speed + tuning.rush * distance
            flown = np.minimum(speed * batch.dt, distance) * orb.drawn_in
            position.x += unit_x * flown
            position.y += unit_y * flown
            taken = distance - flown <= tuning.take_radius
            if np.count_nonzero(taken):
                tick.send(GainXp(math.fsum(orb.value[taken]) * stats.xp))
                tick.world.despawn_batch(batch.entities[taken])


@system(clock=Clock.SIM)
def bank_orbs(tick: Tick) -> None:
    """A cleared sector leaves no orb behind, not even one that drops between its last rewards."""
    world = tick.world
    if not world.resource(Sector).cleared or not len(orbs := world.gather(XpOrb)):
        return
    tick.send(GainXp(math.fsum(orbs[XpOrb].value) * ship_stats(world).xp))
    world.despawn_batch(orbs.entities)


def _grade(world: World, orbs: Ids, value: Floats) -> None:
    """Give each orb the picture of the highest grade that it is worth."""
    most = value.max(initial=0.0)
    for grade in sorted(world.resource(Orbs).grades, key=lambda grade: grade.value):
        if grade.value <= most:
            worthy = orbs[(value >= grade.value) & world.has_batch(orbs, Sprite)]
            world.write(worthy, Sprite, image=grade.image)
