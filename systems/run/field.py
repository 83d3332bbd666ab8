"""Clearing the field, and mending and moving the ship on it."""

from collections.abc import Iterator

import numpy as np

from components.areas import Knockback, Strike
from components.bosses import Boss, BossPart
from components.combat import Bullet, Health, Invulnerable, Shield, Side
from components.enemies import Enemy
from components.heat import Heat, Stall
from components.results import Tally
from components.run import Recover, Recovery
from components.screens import Refused, RunPhase
from components.ship import Ship
from ecs import Collider, Ids, Position, Tick, Velocity, World, teleport
from systems.screens import phase_of


def recover(tick: Tick, command: Recover) -> None:
    """A boss, its parts and its arena stay. It is free, so the run is marked."""
    world = tick.world
    if phase_of(world) is not RunPhase.PLAYING:
        tick.send(Refused(command, "the run can only be recovered while it is playing"))
        return
    _despawn_but_the_ships(world, world.gather(Enemy, without=[Boss, BossPart]).entities)
    for kind in (Bullet, Strike):
        _despawn_but_the_ships(world, world.gather(kind, without=[Boss]).entities)
    restore_ship(world, hull=1.0)
    protect_ship(world, world.resource(Recovery).invulnerable_for)
    world.resource(Tally).recovered = True


def clear_field(world: World) -> None:
    _despawn_but_the_ships(world, world.gather(Position).entities)


def clear_threats(world: World) -> None:
    """Take away the bullets and the strikes that could harm the ship."""
    bullets = world.gather(Bullet, Collider)
    world.despawn_batch(bullets.entities[(bullets[Collider].hits & Side.SHIP) != 0])
    strikes = world.gather(Strike)
    world.despawn_batch(strikes.entities[strikes[Strike].harms == Side.SHIP])


def restore_ship(world: World, hull: float) -> None:
    """Fill the shield, cool the engine, and set the hull to this share of its maximum."""
    cool_ship(world)
    for _, (_, health) in world.each(Ship, Health):
        health.hull = health.maximum * hull
    for _, (_, shield) in world.each(Ship, Shield):
        shield.charge = shield.maximum


def cool_ship(world: World) -> None:
    for ship, (_, heat) in world.each(Ship, Heat):
        heat.level, heat.boost = 0.0, 1.0
        world.remove(ship, Stall)


def protect_ship(world: World, seconds: float) -> None:
    """Make it invulnerable for at least this long."""
    for ship, _ in world.each(Ship):
        held = world.try_get(ship, Invulnerable)
        if seconds > (held.left if held else 0):
            world.add(ship, Invulnerable(seconds))


def centre_ship(world: World) -> None:
    """Bring it to rest at the origin, with all that flies beside it."""
    for ship, (_, centre) in world.each(Ship, Position):
        family = np.fromiter(_family(world, ship), np.int64)
        placed = family[world.has_batch(family, Position)]
        at = world.read(placed, Position)
        teleport(world, placed, at.x - centre.x, at.y - centre.y)
        for motion in (Velocity, Knockback):
            if world.has(ship, motion):
                world.write([ship], motion, x=0.0, y=0.0)


def _despawn_but_the_ships(world: World, ids: Ids) -> None:
    kept = [member for ship, _ in world.each(Ship) for member in _family(world, ship)]
    world.despawn_batch(ids[~np.isin(ids, kept)])


def _family(world: World, entity: int) -> Iterator[int]:
    yield entity
    for child in world.children(entity):
        yield from _family(world, child)
