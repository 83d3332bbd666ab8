"""When a boss's attacks fire, and a small system for each shape of attack."""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np

from components.areas import Strike
from components.boss_attacks import MOST_AT_ONCE, Attack, AttackDue, Brood, Slam, Spiral, Volley
from components.bosses import Boss, BossPart, Stalk
from components.combat import Side
from components.enemies import Enemy, Sighting, Summon
from ecs import Clock, Entity, Floats, Position, Res, Tick, math, system
from systems.combat.causes import caused_by
from systems.enemies.shots import fire_bullets
from systems.timing import ROUNDING

Shape = TypeVar("Shape")


@system(clock=Clock.SIM)
def time_attacks(
    entity: Entity,
    boss: Boss,
    enemy: Enemy,
    at: Position,
    stalk: Stalk | None,
    ship: Res[Sighting] | None,
    dt: float,
    tick: Tick,
) -> None:
    """Haste shortens the rests and not the gaps, so a pattern keeps its shape and its openings."""
    if ship is None:
        return
    for child in tick.world.children(entity):
        if (attack := tick.world.try_get(child, Attack)) is None:
            continue
        shots = max(attack.shots, 1)
        attack.cooldown -= dt if attack.fired % shots else dt * enemy.haste * boss.fury
        if attack.cooldown > ROUNDING:
            continue
        gun = tick.world.try_get(child, Position) or at  # a part fires from where it is
        aim = math.atan2(ship.y - gun.y, ship.x - gun.x)
        tick.send(
            AttackDue(
                child, attack.fired, gun.x, gun.y, aim, ship.x, ship.y, enemy.might, enemy.cause
            )
        )
        attack.fired += 1
        attack.cooldown = attack.gap if attack.fired % shots else attack.rest
        if stalk:
            stalk.rooted = max(stalk.rooted, attack.root)


def attacks_due(tick: Tick, shape: type[Shape]) -> Iterator[tuple[AttackDue, Shape]]:
    """Each unread `AttackDue` whose attack has the component `shape`, with that component."""
    for due in tick.read(AttackDue):
        if (found := tick.world.try_get(due.attack, shape)) is not None:
            yield due, found


def shot_indices(count: int) -> Floats:
    """0, 1, 2... for each thing that a shot spawns."""
    return np.arange(min(count, MOST_AT_ONCE), dtype=np.float64)


def even_angles(count: int) -> Floats:
    """Even angles round a circle, from 0."""
    each = shot_indices(count)
    return each * math.tau / max(len(each), 1)


@system(clock=Clock.SIM)
def fire_volleys(tick: Tick) -> None:
    for due, volley in attacks_due(tick, Volley):
        each = shot_indices(volley.count)
        fan = (each - (len(each) - 1) / 2) * math.radians(volley.spread % 360)
        fire_bullets(
            tick.world,
            volley.bullet,
            due.x,
            due.y,
            due.aim + fan,
            volley.speed,
            due.might,
            due.cause,
        )


@system(clock=Clock.SIM)
def fire_spirals(tick: Tick) -> None:
    for due, spiral in attacks_due(tick, Spiral):
        aim = math.radians(spiral.turn % 360) * due.number + even_angles(spiral.arms)
        fire_bullets(
            tick.world, spiral.bullet, due.x, due.y, aim, spiral.speed, due.might, due.cause
        )


@system(clock=Clock.SIM)
def forecast_slams(tick: Tick) -> None:
    for due, slam in attacks_due(tick, Slam):
        aim = due.aim + even_angles(slam.count)
        strikes = Strike.columns(
            radius=slam.reach,
            damage=slam.damage * due.might,
            harms=Side.SHIP,
            delay=slam.delay,
            aim=aim,
            arc=math.radians(min(slam.arc, 360)),
            width=slam.width,
            shove=slam.shove,
            color=slam.color,
        )
        blame = caused_by(tick.world, due.cause)
        tick.world.spawn_batch(len(aim), Position(due.x, due.y), strikes, blame)


@system(clock=Clock.SIM)
def summon_broods(tick: Tick) -> None:
    """Runs just ahead of the spawner, so that no minion arrives after its boss has died."""
    for due, brood in attacks_due(tick, Brood):
        minions = tick.world.count(Enemy) - 1 - tick.world.count(BossPart)
        angle = even_angles(min(brood.count, brood.most - minions))
        if brood.enemy and len(angle):
            # Offset by half a gap, so that none lands on the line to the ship.
            angle += due.aim + math.pi / len(angle)
            sin, cos = math.sincos(angle)
            x, y = due.x + cos * brood.distance, due.y + sin * brood.distance
            tick.send(Summon(brood.enemy, x, y))
