"""The orbs that enemies drop and the ship draws in."""

from operator import attrgetter

import numpy as np

from components.enemies import Killed
from components.experience import GainXp, Magnet, OrbGrade, Orbs, XpOrb
from components.sectors import Sector
from components.ship import Ship
from components.stats import Stats
from ecs import Array, Clock, Columns, Floats, Position, Sprite, Tick, World, math, system
from systems.geometry import ship_position
from systems.limits import TINY
from systems.ship.lookup import ship_stats


@system(clock=Clock.SIM)
def drop_orbs(tick: Tick) -> None:
    """What a kill is worth has the difficulty in it already."""
    for killed in tick.read(Killed):
        x, y, value = killed.x, killed.y, killed.xp
        if np.count_nonzero(pays := value > 0) < len(value):
            x, y, value = x[pays], y[pays], value[pays]
        spawn_orbs(tick.world, x, y, value)


def spawn_orbs(world: World, x: Floats, y: Floats, value: Floats) -> None:
    if not len(value):
        return
    tuning, at = world.resource(Orbs), Position.columns(x=x, y=y)
    orbs = tuning.prefab.spawn_batch(world, len(value), at, XpOrb.columns(value=value))
    for grade in _grades_up_to(tuning, value[value.argmax()]):
        worthy = orbs[(value >= grade.value) & world.has_batch(orbs, Sprite)]
        world.write(worthy, Sprite, image=grade.image)


@system(clock=Clock.SIM)
def merge_orbs(tick: Tick) -> None:
    """Keep the number of orbs bounded without losing any XP."""
    world, tuning = tick.world, tick.world.resource(Orbs)
    most = max(tuning.most, 1)
    if world.count(XpOrb) <= most or (ship := ship_position(world)) is None:
        return
    orbs = world.gather(XpOrb, Position)
    farthest = _squared_distances(ship, orbs[Position]).argsort(kind="stable")[most - 1 :]
    if len(merged := orbs.entities[farthest]) < 2:
        return
    parts, keeper = orbs[XpOrb], merged.item(0)
    orb = world.get(keeper, XpOrb)
    orb.value = value = math.fsum(parts.value[farthest])
    orb.drawn_in = any(parts.drawn_in[farthest].tolist())
    if (grades := _grades_up_to(tuning, value)) and (sprite := world.try_get(keeper, Sprite)):
        sprite.image = grades[-1].image
    world.despawn_batch(merged[1:])


@system(clock=Clock.SIM)
def collect_orbs(tick: Tick) -> None:
    """An orb that has once come within the magnet's reach flies to the ship until it is taken."""
    world, magnetised = tick.world, bool(tick.read(Magnet))
    tuning = world.resource(Orbs)
    for _, (_, stats, ship) in world.each(Ship, Stats, Position):
        reach = math.inf if magnetised else tuning.draw_radius * stats.magnet
        near = max(reach, tuning.take_radius)
        for batch in world.batches(XpOrb, Position):  # the ship takes stopped orbs too
            orb, position = batch[XpOrb], batch[Position]
            squared = _squared_distances(ship, position)
            if not len(rows := (orb.drawn_in | (squared <= near * near)).nonzero()[0]):
                continue
            distance = np.sqrt(squared[rows])
            orb.drawn_in[rows] = drawn_in = orb.drawn_in[rows] | (distance <= reach)
            # Never slower than the ship that it has to catch.
            speed = tuning.draw_speed * stats.speed + tuning.rush * distance
            flown = np.minimum(speed * tick.dt_for(batch.entities)[rows], distance) * drawn_in
            share = flown / np.maximum(distance, TINY)
            x, y = position.x[rows], position.y[rows]
            position.x[rows], position.y[rows] = x + (ship.x - x) * share, y + (ship.y - y) * share
            if len(taken := rows[distance - flown <= tuning.take_radius]):
                tick.send(GainXp(math.fsum(orb.value[taken]) * stats.xp))
                world.despawn_batch(batch.entities[taken])


@system(clock=Clock.SIM)
def bank_orbs(tick: Tick) -> None:
    """A cleared sector leaves no orb behind, not even one that drops between its last rewards."""
    world = tick.world
    if not world.resource(Sector).cleared or not len(orbs := world.gather(XpOrb)):
        return
    tick.send(GainXp(math.fsum(orbs[XpOrb].value) * ship_stats(world).xp))
    world.despawn_batch(orbs.entities)


def _grades_up_to(tuning: Orbs, value: float) -> list[OrbGrade]:
    """Lowest first. An orb has the picture of the highest grade that it is worth."""
    reached = [grade for grade in tuning.grades if grade.value <= value]
    return sorted(reached, key=attrgetter("value"))


def _squared_distances(ship: Position, position: Columns[Position]) -> Array:
    x, y = position.x - ship.x, position.y - ship.y
    squared: Array = x * x + y * y
    return squared
