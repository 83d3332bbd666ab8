"""What happenings leave at work in the world: healing fields, vortices, comets and cascades."""

import numpy as np

from components.actions import Recharge, Repair
from components.areas import Knockback, Strike
from components.combat import Damage, Health, Shield, Side
from components.enemies import Anchored, Enemy
from components.outcomes import Cascade, Comet, CometShower, HealingField, Vortex
from components.ship import Ship
from components.terrain import Prop
from ecs import Clock, Position, Tick, World, math, system
from systems.geometry import ship_position, toward
from systems.ship.lookup import ship_stats
from systems.timing import ROUNDING
from systems.weapons.targets import targets


@system(clock=Clock.SIM)
def heal_in_fields(tick: Tick) -> None:
    world = tick.world
    for _, (field, at) in world.each(HealingField, Position):
        for entity, (_, ship, health) in world.each(Ship, Position, Health):
            if math.hypot(at.x - ship.x, at.y - ship.y) <= field.radius:
                tick.send(Repair(field.hull * health.maximum * tick.dt))
                if shield := world.try_get(entity, Shield):
                    tick.send(Recharge(field.shield * shield.maximum * tick.dt))


@system(clock=Clock.SIM)
def swirl_vortices(tick: Tick) -> None:
    """Like a shove, it uses the scene's dt and moves only what has a `Knockback`."""
    for _, (vortex, centre) in tick.world.each(Vortex, Position):
        for batch in tick.world.edit(Enemy, Knockback, Position, without=[Anchored]):
            at = batch[Position]
            unit_x, unit_y, distance = toward(centre, at)
            caught = distance <= vortex.radius
            inward = np.minimum(vortex.pull * tick.dt, distance) * caught
            across = vortex.swirl * tick.dt * caught
            at.x += unit_x * inward + unit_y * across
            at.y += unit_y * inward - unit_x * across


@system(clock=Clock.SIM)
def shower_comets(tick: Tick) -> None:
    world = tick.world
    for _, (shower,) in world.each(CometShower):
        shower.cooldown -= tick.dt
        if shower.cooldown <= ROUNDING and (ship := ship_position(world)):
            shower.cooldown = shower.period
            strike = _strike(world, shower)
            strike.delay = shower.fall_time
            world.spawn(Comet(), _comet_target(tick, ship, shower), strike)


@system(clock=Clock.SIM)
def spread_cascades(tick: Tick) -> None:
    """A prop is broken as by any harm, so it drops what it holds."""
    world = tick.world
    for _, (cascade, centre) in world.each(Cascade, Position):
        behind, cascade.front = cascade.front, cascade.front + cascade.speed * tick.dt
        props = world.gather(Prop, Position, Health)
        at, distance = props[Position], toward(centre, props[Position])[2]
        if len(met := ((behind <= distance) & (distance < cascade.front)).nonzero()[0]):
            tick.send(Damage(props.entities[met], props[Health].hull[met], lingering=True))
            places = Position.columns(x=at.x[met], y=at.y[met])
            world.spawn_batch(len(met), places, _strike(world, cascade))


def _comet_target(tick: Tick, ship: Position, shower: CometShower) -> Position:
    """None is wasted on an enemy that a falling comet will hit."""
    random, enemies = tick.random("comets"), targets(tick.world)
    worth = math.hypot(enemies.x - ship.x, enemies.y - ship.y) <= shower.reach
    for _, (_, falling) in tick.world.each(Comet, Position):
        worth &= math.hypot(enemies.x - falling.x, enemies.y - falling.y) > shower.radius
    if len(near := worth.nonzero()[0]):
        row = random.choice(near)
        return Position(enemies.x[row], enemies.y[row])
    angle, distance = random.uniform(0, math.tau), shower.reach * math.sqrt(random.random())
    return Position(ship.x + distance * math.cos(angle), ship.y + distance * math.sin(angle))


def _strike(world: World, source: CometShower | Cascade) -> Strike:
    """It grows with the ship's damage, so that it keeps up with the run."""
    damage = source.damage * ship_stats(world).damage
    return Strike(source.radius, damage, Side.ENEMY, shove=source.shove, color=source.color)
