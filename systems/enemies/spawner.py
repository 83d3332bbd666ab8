"""Where enemies come from: a trickle that grows, and waves."""

import math
from collections.abc import Iterator

import numpy as np

from components.combat import Health
from components.enemies import Elite, Enemy, Spawner, SpawnerState, Spawns
from components.ship import Ship
from ecs import Clock, Floats, Ids, Position, Prefab, Tick, Velocity, World, system, teleport
from ecs.arrays import Indices
from systems.geometry import toward

_MINUTE = 60


@system(clock=Clock.SIM)
def spawn_enemies(tick: Tick) -> None:
    world, now = tick.world, tick.time.fixed_elapsed
    tuning, state = world.resource(Spawner), world.resource(SpawnerState)
    minutes = now / _MINUTE
    state.owed += (tuning.rate + tuning.rate_per_minute * minutes) * tick.dt
    if now >= tuning.first_wave + state.waves * tuning.wave_period:
        state.owed += tuning.wave_size + tuning.wave_growth * state.waves
        state.waves += 1
    count = math.floor(state.owed)
    if not count:
        return
    state.owed -= count
    count = min(count, tuning.most - sum(map(len, world.batches(Enemy))))
    if count <= 0 or (places := _out_of_sight(tick, count)) is None:
        return
    x, y = places
    for prefab, rows in _choose(tick, "enemy", count):
        ids = prefab.spawn_batch(world, len(rows), Position.columns(x=x[rows], y=y[rows]))
        _toughen(world, ids, 1 + tuning.hull_per_minute * minutes)
        rolls = tick.random("elites").random(len(ids))
        _promote(tick, ids[rolls < tuning.elite_chance_per_minute * minutes])


@system(clock=Clock.SIM)
def recall_stragglers(tick: Tick) -> None:
    """Enemies left far behind come round again, so running away is no way out."""
    leash = tick.world.resource(Spawner).leash
    for _, (_, ship) in tick.world.each(Ship, Position):
        enemies = tick.world.gather(Enemy, Position)
        _, _, distance = toward(ship, enemies[Position])
        lost = enemies.entities[distance > leash]
        if len(lost) and (places := _out_of_sight(tick, len(lost))):
            teleport(tick.world, lost, *places)


def _out_of_sight(tick: Tick, count: int) -> tuple[Floats, Floats] | None:
    """Places on a ring around the ship, mostly ahead of it if it is moving."""
    tuning, random = tick.world.resource(Spawner), tick.random("spawn places")
    for _, (_, position, velocity) in tick.world.each(Ship, Position, Velocity):
        ahead = random.random(count) < tuning.ahead_share * bool(velocity.x or velocity.y)
        arc = np.where(ahead, math.radians(tuning.ahead_arc), math.tau)
        angle = math.atan2(velocity.y, velocity.x) + (random.random(count) - 0.5) * arc
        distance = tuning.distance + tuning.depth * random.random(count)
        return position.x + np.cos(angle) * distance, position.y + np.sin(angle) * distance
    return None


def _choose(tick: Tick, kind: str, count: int) -> Iterator[tuple[Prefab, Indices]]:
    """Share `count` rows out by weight among the prefabs of one kind that are due."""
    weights = {
        prefab: spawns.weight
        for prefab in tick.world.catalog(Prefab)
        if (spawns := prefab.try_get(Spawns)) and prefab.name.startswith(f"{kind}.")
        if spawns.weight and spawns.after <= tick.time.fixed_elapsed
    }
    if weights:
        shares = np.array(list(weights.values()))
        chosen = tick.random("spawn kinds").choice(len(shares), count, p=shares / shares.sum())
        for index, prefab in enumerate(weights):
            if len(rows := (chosen == index).nonzero()[0]):
                yield prefab, rows


def _promote(tick: Tick, ids: Ids) -> None:
    """Give each an affix: every component of one `affix` prefab."""
    world = tick.world
    for affix, rows in _choose(tick, "affix", len(ids)) if len(ids) else ():
        for component in affix.components:
            world.add_batch(ids[rows], component)
        elite = world.read(ids[rows], Elite)
        _toughen(world, ids[rows], elite.hull)
        world.write(ids[rows], Enemy, xp=world.read(ids[rows], Enemy).xp * elite.xp)


def _toughen(world: World, ids: Ids, factor: Floats | float) -> None:
    health = world.read(ids, Health)
    world.write(ids, Health, hull=health.hull * factor, maximum=health.maximum * factor)
