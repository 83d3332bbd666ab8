"""Reloading, aiming and firing."""

from functools import cached_property

import numpy as np

from components.combat import Bullet, Health
from components.heat import Stall
from components.ship import Controls, Ship
from components.stats import Stats
from components.weapons import Fired, Target, Weapon, WeaponDef
from ecs import Clock, Entity, Floats, Ids, Position, Tick, World, math, system
from systems.ship.lookup import ship_stats
from systems.timing import count_down
from systems.weapons.offers import shot_damage
from systems.weapons.shots import launch_shots
from systems.weapons.targets import Targets, targets


class _Carrier:
    """What holds a weapon. It looks round for enemies at most once a step."""

    def __init__(self, world: World, entity: int) -> None:
        self.world, self.entity = world, entity
        self.stats, self.position = _stats_of(world, entity), world.get(entity, Position)

    @cached_property
    def enemies(self) -> Targets:
        return targets(self.world)

    @cached_property
    def distances(self) -> Floats:
        return math.hypot(self.enemies.x - self.position.x, self.enemies.y - self.position.y)


def _fire_at_will(tick: Tick, ready: Ids) -> None:
    """A weapon that is ready holds its fire until it has a target, or its trigger is pulled."""
    world = tick.world
    carriers: dict[int, _Carrier] = {}
    for entity in ready.tolist():
        weapon, holder = world.get(entity, Weapon), world.parent(entity) or entity
        if holder not in carriers and world.has(holder, Position):
            carriers[holder] = _Carrier(world, holder)
        kind, carrier = weapon.kind, carriers.get(holder)
        if kind and carrier and (_take_aim(tick, weapon, kind, carrier) or weapon.volleys_left):
            _fire(tick, weapon, kind, carrier)
        else:
            weapon.cooldown = 0.0


@system(clock=Clock.SIM, then=_fire_at_will)
def fire_weapons(weapon: Weapon, entity: Entity, dt: float, tick: Tick) -> bool:
    """It reloads at its carrier's fire rate. In a stall, or at a rate of 0, it is dead."""
    world = tick.world
    carrier = world.parent(entity) or entity
    fire_rate = _stats_of(world, carrier).fire_rate
    if world.has(carrier, Stall) or not fire_rate:
        return False
    weapon.cooldown = count_down(weapon.cooldown, dt * fire_rate)
    return weapon.cooldown <= 0


def _stats_of(world: World, carrier: int) -> Stats:
    return world.try_get(carrier, Stats) or ship_stats(world)


def _take_aim(tick: Tick, weapon: Weapon, kind: WeaponDef, carrier: _Carrier) -> bool:
    """Point the weapon, and say whether it should fire."""
    world = tick.world
    reach = kind.reach * (
        kind.at(weapon.level).size * carrier.stats.area if kind.reach_grows else 1
    )
    if weapon.manual:
        controls = world.try_get(carrier.entity, Controls)
        ship = world.try_get(carrier.entity, Ship)
        pulled = weapon.pulled or (controls is not None and controls.fire)
        if pulled or weapon.volleys_left:
            weapon.aim, weapon.distance = ship.heading if ship else 0.0, reach * kind.manual_range
        return pulled
    enemies, distance, at = carrier.enemies, carrier.distances, carrier.position
    rows = (distance <= reach).nonzero()[0]
    if not len(rows):
        return False
    if kind.target is Target.WEAKEST:
        near = enemies.entities[rows]
        hull, mortal = np.full(len(rows), np.inf), world.has_batch(near, Health)
        hull[mortal] = world.read(near[mortal], Health).hull
        rows = rows[hull == hull.min()]
    if kind.target is Target.ANY:
        row = rows[tick.random("weapons").integers(len(rows))]
    else:
        row = rows[distance[rows].argmin()]
    weapon.aim = math.atan2(enemies.y.item(row) - at.y, enemies.x.item(row) - at.x)
    weapon.distance = distance.item(row)
    return True


def _fire(tick: Tick, weapon: Weapon, kind: WeaponDef, carrier: _Carrier) -> None:
    level, stats, at = kind.at(weapon.level), carrier.stats, carrier.position
    weapon.volleys_left = max((weapon.volleys_left or level.burst) - 1, 0)
    weapon.cooldown += kind.burst_gap if weapon.volleys_left else level.period
    fan = (np.arange(level.count) - (level.count - 1) / 2) * math.radians(level.spread)
    payload = Bullet(damage=shot_damage(level, weapon.bonus, stats), pierce=level.pierce)
    launch_shots(
        tick, kind.bullet, carrier.entity, at, weapon.aim + fan, payload,
        speed=level.speed, size=level.size * stats.area, distance=weapon.distance, cause=kind.name,
    )  # fmt: skip
    tick.send(Fired(kind, at.x, at.y, weapon.aim))
