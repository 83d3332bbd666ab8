"""What affixes do. Hardened and regenerating elites need only the rules of combat."""

import numpy as np

from components.affixes import GravityWell, Phasing, Reflective, Scorching, Summoner, Volatile
from components.areas import Strike
from components.combat import Damage, Health, Hurt, Side
from components.effects import Afflict
from components.enemies import Enemy, Sighting, Summon
from components.ship import Ship
from components.spawning import Spawner
from ecs import Clock, Collider, Position, Res, Tick, math, system
from systems.combat.causes import caused_by
from systems.enemies.shots import fire_bullets
from systems.enemies.wind_up import wind_up
from systems.geometry import ship_position
from systems.timing import ROUNDING, count_down


@system(clock=Clock.SIM)
def scorch(heat: Scorching, enemy: Enemy, at: Position, dt: float, tick: Tick) -> None:
    heat.cooldown -= dt
    if heat.cooldown > ROUNDING:
        return
    heat.cooldown = max(heat.cooldown + heat.period, 0.0)
    for ship, (_, centre, body) in tick.world.each(Ship, Position, Collider):
        if math.hypot(centre.x - at.x, centre.y - at.y) <= heat.radius + body.radius:
            harm = heat.rate * enemy.might * max(heat.period, dt)
            tick.send(Damage(ship, harm, lingering=True, cause=enemy.cause))
            if heat.status:
                tick.send(Afflict(ship, heat.status, heat.duration, enemy.might))


@system(clock=Clock.SIM)
def light_fuses(tick: Tick) -> None:
    """Add it just before `destroy_enemies`, while the dead can still be read."""
    for _, (bomb, enemy, health, at) in tick.world.each(Volatile, Enemy, Health, Position):
        if health.hull <= 0:
            blast = Strike(
                radius=bomb.radius,
                damage=bomb.damage * enemy.might,
                harms=Side.SHIP,
                delay=bomb.fuse,
                shove=bomb.shove,
                color=bomb.color,
            )
            tick.world.spawn(Position(at.x, at.y), blast, caused_by(tick.world, enemy.cause))


@system(clock=Clock.SIM)
def call_minions(
    summoner: Summoner,
    enemy: Enemy,
    at: Position,
    ship: Res[Sighting] | None,
    dt: float,
    tick: Tick,
) -> None:
    if ship is None:
        return
    distance = math.hypot(ship.x - at.x, ship.y - at.y)
    if wind_up(summoner, dt, enemy.haste, distance) and summoner.minion:
        count = min(max(summoner.count, 0), tick.world.resource(Spawner).most)
        sin, cos = math.sincos(np.linspace(0, math.tau, count, endpoint=False))
        x, y = at.x + cos * summoner.radius, at.y + sin * summoner.radius
        tick.send(Summon(summoner.minion, x, y))


@system(clock=Clock.SIM)
def reflect_hits(tick: Tick) -> None:
    world, hurts = tick.world, tick.read(Hurt)
    for elite, (mirror, enemy, at) in tick.each(Reflective, Enemy, Position):
        mirror.cooldown = count_down(mirror.cooldown, tick.dt_for(elite) * enemy.haste)
        if mirror.cooldown > 0 or enemy.haste == 0:
            continue
        was_hit = any(hurt.is_hit and elite in hurt.target for hurt in hurts)
        if was_hit and (ship := ship_position(world)):
            mirror.cooldown = mirror.period
            aim = math.atan2(ship.y - at.y, ship.x - at.x)
            fire_bullets(
                world, mirror.bullet, at.x, at.y, aim, mirror.bullet_speed, enemy.might, enemy.cause
            )


@system(clock=Clock.SIM)
def phase_in_and_out(phasing: Phasing, body: Collider, dt: float) -> None:
    phasing.clock += dt
    if phasing.clock >= (phasing.gone if phasing.is_gone else phasing.solid) - ROUNDING:
        phasing.clock, phasing.is_gone = 0.0, not phasing.is_gone
        body.layer, phasing.layer = phasing.layer, body.layer
        body.hits, phasing.hits = phasing.hits, body.hits


@system(clock=Clock.SIM)
def drag_ship(tick: Tick) -> None:
    """Wells together pull no harder than the strongest, so the ship can always fly clear."""
    x = y = strongest = 0.0
    ship = None
    for elite, (well, at) in tick.each(GravityWell, Position):
        if (ship := ship or ship_position(tick.world)) is None:
            return
        dx, dy = at.x - ship.x, at.y - ship.y
        if 0 < (distance := math.hypot(dx, dy)) <= well.radius:
            drag = min(well.pull * tick.dt_for(elite), distance)
            x, y = x + dx / distance * drag, y + dy / distance * drag
            strongest = max(strongest, drag)
    if ship and strongest:
        share = strongest / max(math.hypot(x, y), strongest)
        ship.x += x * share
        ship.y += y * share
