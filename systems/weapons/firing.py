"""Reloading, aiming and firing."""

from functools import cached_property

import numpy as np

from components.combat import Bullet, Health
from components.heat import Stall
from components.ship import Controls, Ship
from components.stats import Stats
from components.weapons import Fired, Target, Weapon, WeaponDef
from ecs import Clock, Floats, Position, Tick, World, countdown, math, system
from systems.geometry import direction
from systems.ship.lookup import ship_stats
from systems.weapons.offers import shot_damage
from systems.weapons.shots import launch_shots
from systems.weapons.targets import Targets, targets


class _Carrier:
    """What holds a weapon. It looks round for enemies at most once a step."""

    def __init__(self, world: World, entity: int) -> None:
        self.world, self.entity = world, entity
        self.stats = world.try_get(entity, Stats) or ship_stats(world)
        self.fire_rate = 0.0 if world.has(entity, Stall) else self.stats.fire_rate

    @cached_property
    def position(self) -> Position:
        return self.world.get(self.entity, Position)

    @cached_property
    def enemies(self) -> Targets:
        return targets(self.world)

    @cached_property
    def sight(self) -> tuple[Floats, Floats, Floats]:
        """Unit vectors from each enemy to the carrier, and the distances."""
        return direction(self.position.x - self.enemies.x, self.position.y - self.enemies.y)


@system(clock=Clock.SIM)
def fire_weapons(tick: Tick) -> None:
    """A weapon that is ready holds its fire until it has a target, or its trigger is pulled."""
    world = tick.world
    carriers: dict[int, _Carrier] = {}
    for batch in tick.batches(Weapon):
        weapons = batch[Weapon]
        holders = [world.parent(entity) or entity for entity in batch.entities.tolist()]
        for holder in holders:
            if holder not in carriers:
                carriers[holder] = _Carrier(world, holder)
        dt = batch.dt * [carriers[holder].fire_rate for holder in holders]
        countdown(weapons.cooldown, dt)
        for row in ((weapons.cooldown <= 0) & (dt > 0)).nonzero()[0].tolist():
            weapon, carrier = world.get(batch.entities[row], Weapon), carriers[holders[row]]
            kind = weapon.kind if world.has(carrier.entity, Position) else None
            if kind and (_take_aim(tick, weapon, kind, carrier) or weapon.volleys_left):
                _fire(tick, weapon, kind, carrier)
            else:
                weapon.cooldown = 0.0


def _take_aim(tick: Tick, weapon: Weapon, kind: WeaponDef, carrier: _Carrier) -> bool:
    """Point the weapon, and say whether it should fire."""
    world = tick.world
    reach = kind.reach * (
        kind.at(weapon.level).size * carrier.stats.area if kind.reach_grows else 1
    )
    if weapon.manual:
        controls = world.try_get(carrier.entity, Controls)
        ship = world.try_get(carrier.entity, Ship)
        pulled = controls is not None and controls.fire
        if pulled or weapon.volleys_left:
            weapon.aim, weapon.distance = ship.heading if ship else 0.0, reach * kind.manual_range
        return pulled
    unit_x, unit_y, distance = carrier.sight
    rows = (distance <= reach).nonzero()[0]
    if not len(rows):
        return False
    if kind.target is Target.WEAKEST:
        enemies = carrier.enemies.entities[rows]
        hull, mortal = np.full(len(rows), np.inf), world.has_batch(enemies, Health)
        hull[mortal] = world.read(enemies[mortal], Health).hull
        rows = rows[hull == hull.min()]
    if kind.target is Target.ANY:
        row = rows[tick.random("weapons").integers(len(rows))]
    else:
        row = rows[distance[rows].argmin()]
    weapon.aim, weapon.distance = math.atan2(-unit_y[row], -unit_x[row]), float(distance[row])
    return True


def _fire(tick: Tick, weapon: Weapon, kind: WeaponDef, carrier: _Carrier) -> None:
    level, stats, at = kind.at(weapon.level), carrier.stats, carrier.position
    weapon.volleys_left = max((weapon.volleys_left or level.burst) - 1, 0)
    weapon.cooldown += kind.burst_gap if weapon.volleys_left else level.period
    fan = (np.arange(level.count) - (level.count - 1) / 2) * math.radians(level.spread)
    payload = Bullet(damage=shot_damage(level, weapon.bonus, stats), pierce=level.pierce)
    launch_shots(
        tick, kind.bullet, carrier.entity, at, weapon.aim + fan, payload,
        speed=level.speed, size=level.size * stats.area, distance=weapon.distance,
    )  # fmt: skip
    tick.send(Fired(kind, at.x, at.y, weapon.aim))
