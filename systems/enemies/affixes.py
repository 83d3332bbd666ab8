"""What affixes do. Hardened and regenerating elites need only the rules of combat."""

import numpy as np

from components.affixes import GravityWell, Phasing, Reflective, Scorching, Summoner, Volatile
from components.areas import Strike
from components.combat import Damage, Health, Hurt, Side
from components.effects import Afflict, StatusDef
from components.enemies import Enemy, Summon
from components.ship import Ship
from components.spawning import Spawner
from ecs import Clock, Collider, Position, Prefab, Tick, countdown, math, system
from systems.enemies.shots import fire_bullets
from systems.enemies.wind_up import wind_up
from systems.geometry import ship_position, toward
from systems.timing import ROUNDING


@system(clock=Clock.SIM)
def scorch(tick: Tick) -> None:
    world = tick.world
    for batch in tick.batches(Scorching, Enemy, Position):
        heat, might = batch[Scorching], batch[Enemy].might
        due = countdown(heat.cooldown, batch.dt, heat.period)
        for ship, (_, at, body) in world.each(Ship, Position, Collider) if due.any() else ():
            near = toward(at, batch[Position])[2] <= heat.radius + body.radius
            if not len(rows := (due & near).nonzero()[0]):
                continue
            harm = heat.rate * might * np.maximum(heat.period, batch.dt)
            tick.send(Damage(ship, harm[rows], lingering=True))
            hottest = rows[might[rows].argmax()]
            if status := world.catalog(StatusDef).items[heat.status[hottest]]:
                duration, power = float(heat.duration[hottest]), float(might[hottest])
                tick.send(Afflict(ship, status, duration, power))


@system(clock=Clock.SIM)
def light_fuses(tick: Tick) -> None:
    """Add it just before `destroy_enemies`, while the dead can still be read."""
    for batch in tick.batches(Volatile, Enemy, Health, Position):
        if len(rows := (batch[Health].hull <= 0).nonzero()[0]):
            bomb, at = batch[Volatile], batch[Position]
            blast = Strike.columns(
                radius=bomb.radius[rows],
                damage=bomb.damage[rows] * batch[Enemy].might[rows],
                harms=Side.SHIP,
                delay=bomb.fuse[rows],
                shove=bomb.shove[rows],
                color=bomb.color[rows],
            )
            tick.world.spawn_batch(len(rows), Position.columns(x=at.x[rows], y=at.y[rows]), blast)


@system(clock=Clock.SIM)
def call_minions(tick: Tick) -> None:
    world = tick.world
    for batch in tick.batches(Summoner, Enemy, Position):
        if (ship := ship_position(world)) is None:
            return
        summoner, at = batch[Summoner], batch[Position]
        for row in wind_up(summoner, batch.dt, batch[Enemy].haste, toward(ship, at)[2]):
            if minion := world.catalog(Prefab).items[summoner.minion[row]]:
                count = np.clip(summoner.count[row], 0, world.resource(Spawner).most)
                turn, radius = np.linspace(0, math.tau, count, endpoint=False), summoner.radius[row]
                sin, cos = math.sincos(turn)
                x, y = at.x[row] + cos * radius, at.y[row] + sin * radius
                tick.send(Summon(minion, x, y))


@system(clock=Clock.SIM)
def reflect_hits(tick: Tick) -> None:
    hits = [hurt.target for hurt in tick.read(Hurt) if hurt.is_hit]
    for batch in tick.batches(Reflective, Enemy, Position):
        mirror, enemy, at = batch[Reflective], batch[Enemy], batch[Position]
        dt = batch.dt * enemy.haste
        countdown(mirror.cooldown, dt)
        if not hits or (ship := ship_position(tick.world)) is None:
            continue
        rows = np.isin(batch.entities, np.concatenate(hits)) & (mirror.cooldown <= 0) & (dt > 0)
        if rows.any():
            mirror.cooldown[rows] = mirror.period[rows]
            aim = math.atan2(ship.y - at.y, ship.x - at.x)
            shots = mirror.bullet, at.x, at.y, aim, mirror.bullet_speed, enemy.might
            fire_bullets(tick.world, *(column[rows] for column in shots))


@system(clock=Clock.SIM)
def phase_in_and_out(tick: Tick) -> None:
    for batch in tick.batches(Phasing, Collider):
        phasing, body = batch[Phasing], batch[Collider]
        phasing.clock += batch.dt
        due = phasing.clock >= np.where(phasing.is_gone, phasing.gone, phasing.solid) - ROUNDING
        if len(rows := (due & (batch.dt > 0)).nonzero()[0]):
            phasing.clock[rows] = 0
            phasing.is_gone[rows] ^= True
            body.layer[rows], phasing.layer[rows] = phasing.layer[rows], body.layer[rows]
            body.hits[rows], phasing.hits[rows] = phasing.hits[rows], body.hits[rows]


@system(clock=Clock.SIM)
def drag_ship(tick: Tick) -> None:
    """Wells together pull no harder than the strongest, so the ship can always fly clear."""
    x = y = strongest = 0.0
    ship = None
    for batch in tick.batches(GravityWell, Position):
        if (ship := ship_position(tick.world)) is None:
            return
        well = batch[GravityWell]
        unit_x, unit_y, distance = toward(ship, batch[Position])
        drag = np.minimum(well.pull * batch.dt, distance) * (distance <= well.radius)
        x, y = x - math.fsum(unit_x * drag), y - math.fsum(unit_y * drag)
        strongest = max(strongest, float(drag.max()))
    if ship and strongest:
        share = strongest / max(math.hypot(x, y), strongest)
        ship.x += x * share
        ship.y += y * share
