"""Actions that aim at enemies, or at the places where things happened."""

import numpy as np

from components.actions import A, Cast
from components.aimed_actions import Beam, Explode, Inflict, Push, Wound
from components.areas import Shove, Strike
from components.combat import Damage, Side
from components.effects import Afflict
from components.ship import Ship
from components.shots import ShipShot
from ecs import Clock, Collider, Grid, Ids, Indices, Position, Tick, World, math, system
from systems.combat.causes import caused_by
from systems.effects.casts import casts
from systems.geometry import direction, ship_position
from systems.ship.lookup import ship_stats
from systems.weapons.targets import targets


@system(clock=Clock.SIM)
def wound_targets(tick: Tick) -> None:
    for cast in casts(tick, Wound):
        on_ship = tick.world.has_batch(cast.target, Ship)
        boost = np.where(on_ship, 1.0, ship_stats(tick.world).damage)
        harm = cast.action.damage * cast.power * boost
        tick.send(Damage(cast.target, harm, lingering=True, cause=cast.cause))


@system(clock=Clock.SIM)
def push_targets(tick: Tick) -> None:
    for cast in casts(tick, Push):
        if ship := ship_position(tick.world):
            # One that is hit several times in a step is thrown once.
            target, rows = np.unique(cast.target, return_index=True)
            unit_x, unit_y, _ = direction(cast.x[rows] - ship.x, cast.y[rows] - ship.y)
            speed = cast.action.speed * cast.power[rows]
            tick.send(Shove(target, unit_x * speed, unit_y * speed))


@system(clock=Clock.SIM)
def inflict_statuses(tick: Tick) -> None:
    for cast in casts(tick, Inflict):
        inflict, target, power = cast.action, cast.target, cast.power
        if inflict.radius:
            rows, target = _enemies_around(tick.world, cast, inflict.radius)
            power = power[rows]
        for each in np.unique(power).tolist():
            duration = inflict.duration * each
            tick.send(Afflict(target[power == each], inflict.status, duration, inflict.power))


@system(clock=Clock.SIM)
def set_off_explosions(tick: Tick) -> None:
    for cast in casts(tick, Explode):
        blast, stats = cast.action, ship_stats(tick.world)
        strikes = Strike.columns(
            radius=blast.radius * stats.area,
            damage=blast.damage * stats.damage * cast.power,
            harms=Side.ENEMY,
            shove=blast.shove,
            color=blast.color,
        )
        places, blame = Position.columns(x=cast.x, y=cast.y), caused_by(tick.world, cast.cause)
        tick.world.spawn_batch(len(cast.x), places, strikes, ShipShot(), blame)


@system(clock=Clock.SIM)
def fire_beams(tick: Tick) -> None:
    world = tick.world
    for cast in casts(tick, Beam):
        beam = cast.action
        stats = ship_stats(world)
        enemies = targets(world)
        nearest, _ = Grid(enemies.x, enemies.y).nearest(cast.x, cast.y, beam.length)
        rows = (nearest >= 0).nonzero()[0]
        x, y, nearest = cast.x[rows], cast.y[rows], nearest[rows]
        strikes = Strike.columns(
            radius=beam.length,
            damage=beam.damage * stats.damage * cast.power[rows],
            harms=Side.ENEMY,
            aim=math.atan2(enemies.y[nearest] - y, enemies.x[nearest] - x),
            width=beam.width * stats.area,
            color=beam.color,
        )
        blame = caused_by(world, cast.cause)
        world.spawn_batch(len(rows), Position.columns(x=x, y=y), strikes, ShipShot(), blame)


def _enemies_around(world: World, cast: Cast[A], radius: float) -> tuple[Indices, Ids]:
    """A row for each enemy near a place of the cast: which place, and the enemy."""
    enemies = targets(world)
    grid = Grid(enemies.x, enemies.y, world.read(enemies.entities, Collider).radius)
    places, rows = grid.overlaps(cast.x, cast.y, radius * ship_stats(world).area)
    return places, enemies.entities[rows]
