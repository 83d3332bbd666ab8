"""Where enemies come from: a trickle that grows, waves, and summons."""

import numpy as np

from components.affixes import Elite
from components.enemies import Anchored, Enemy, Spawns, Summon
from components.sectors import Difficulty, Sector, SectorStarted
from components.ship import Ship
from components.spawning import Pacing, Spawner, SpawnerState
from ecs import Clock, Floats, Ids, Position, Prefab, Tick, Velocity, World, math, system, teleport
from systems.enemies.scaling import scale_enemies
from systems.geometry import distances, ship_position
from systems.timing import MINUTE, every_nth_step


@system(clock=Clock.SIM)
def spawn_enemies(tick: Tick) -> None:
    world = tick.world
    tuning, state = world.resource(Spawner), world.resource(SpawnerState)
    sector, pacing = world.resource(Sector), world.resource(Pacing)
    if tick.read(SectorStarted):
        state.owed, state.waves = 0.0, 0
    if sector.has_boss or sector.cleared:
        return
    due = (tuning.rate + tuning.rate_per_minute * sector.elapsed / MINUTE) * tick.dt
    if sector.elapsed >= tuning.first_wave + state.waves * tuning.wave_period:
        due += tuning.wave_size + tuning.wave_growth * state.waves
        state.waves += 1
    due *= world.resource(Difficulty).enemy_count * pacing.pressure * pacing.calm
    pacing.arrivals += due
    state.owed += due
    if state.owed >= 1 and every_nth_step(tick, tuning.every):
        count, state.owed = divmod(state.owed, 1)
        _spawn_group(tick, min(int(count), free_slots(world)))


@system(clock=Clock.SIM)
def summon_enemies(tick: Tick) -> None:
    """What is summoned has a rarity, but is never an elite."""
    summons = [summon for summon in tick.read(Summon) if summon.enemy.try_get(Enemy) is not None]
    room, born = free_slots(tick.world) if summons else 0, []
    for summon in summons:
        if count := min(len(summon.x), room):
            born.append(spawn_kind(tick.world, summon.enemy, summon.x[:count], summon.y[:count]))
            room -= count
    if born:
        scale_enemies(tick, np.concatenate(born))


@system(clock=Clock.SIM)
def recall_stragglers(tick: Tick) -> None:
    """Teleport enemies that are far behind to just off screen, except in a boss fight."""
    world, tuning = tick.world, tick.world.resource(Spawner)
    if not every_nth_step(tick, tuning.every) or world.resource(Sector).has_boss:
        return
    if (ship := ship_position(world)) is None:
        return
    for crowd in world.edit(Enemy, Position, without=[Anchored]):
        strays = crowd.entities[distances(ship, crowd[Position]) > tuning.leash]
        if len(strays) and (places := _offscreen_positions(tick, len(strays))):
            teleport(world, strays, *places)


def free_slots(world: World) -> int:
    return max(world.resource(Spawner).most - world.count(Enemy), 0)


def _spawn_group(tick: Tick, count: int) -> None:
    world, tuning = tick.world, tick.world.resource(Spawner)
    if not count or (places := _offscreen_positions(tick, count)) is None:
        return
    chance = min(tuning.elite_chance_per_minute * tick.time.fixed_elapsed / MINUTE, 1)
    elite_room = max(tuning.most_elites - world.count(Elite), 0)
    kinds = _pick_weighted(tick, "enemy", count)
    lucky = (tick.random("elites").random(len(kinds)) < chance).nonzero()[0][:elite_room]
    affixes = np.zeros_like(kinds)
    chosen = _pick_weighted(tick, "affix", len(lucky))
    affixes[lucky[: len(chosen)]] = chosen

    prefabs, (x, y), born = world.catalog(Prefab).items, places, []
    for kind, affix in dict.fromkeys(zip(kinds.tolist(), affixes.tolist(), strict=True)):
        if prefab := prefabs[kind]:
            rows = ((kinds == kind) & (affixes == affix)).nonzero()[0]
            born.append(spawn_kind(world, prefab, x[rows], y[rows], prefabs[affix]))
    if born:
        scale_enemies(tick, np.concatenate(born))


def spawn_kind(
    world: World, kind: Prefab, x: Floats, y: Floats, affix: Prefab | None = None
) -> Ids:
    """An elite spawns with every component of its affix, so it never changes archetype."""
    extras = [each for each in affix.components if type(each) is not Position] if affix else []
    ids = kind.spawn_batch(world, len(x), Position.columns(x=x, y=y), *extras)
    world.write(ids, Enemy, kind=kind)
    if affix:
        world.write(ids, Elite, affix=affix)
    return ids


def _offscreen_positions(tick: Tick, count: int) -> tuple[Floats, Floats] | None:
    """Places on a ring around the ship, mostly ahead of it if it is moving."""
    tuning, random = tick.world.resource(Spawner), tick.random("spawn places")
    for _, (_, position, velocity) in tick.world.each(Ship, Position, Velocity):
        ahead = random.random(count) < tuning.ahead_share * bool(velocity.x or velocity.y)
        arc = np.where(ahead, math.radians(tuning.ahead_arc), math.tau)
        angle = math.atan2(velocity.y, velocity.x) + (random.random(count) - 0.5) * arc
        distance = tuning.distance + tuning.depth * random.random(count)
        sin, cos = math.sincos(angle)
        return position.x + cos * distance, position.y + sin * distance
    return None


def _pick_weighted(tick: Tick, family: str, count: int) -> Ids:
    """Up to `count` catalog indices of the prefabs that are due, by weight and in random order."""
    prefabs, prefix, now = tick.world.catalog(Prefab), f"{family}.", tick.time.fixed_elapsed
    due = {
        prefabs.index(prefab): spawns
        for prefab in (prefabs if count else ())
        if prefab.name.startswith(prefix) and (spawns := prefab.try_get(Spawns))
        if spawns.weight and spawns.after <= now
    }
    if not due:
        return np.zeros(0, np.int64)
    kinds, random = np.array(list(due)), tick.random("spawn kinds")
    everyone = np.concatenate([np.zeros(0, np.int64), *tick.world.arrays(Enemy, "kind")])
    alive = np.bincount(everyone, minlength=len(prefabs.items))
    most = np.array([spawns.most for spawns in due.values()])
    room = np.where(most > 0, np.maximum(most - alive[kinds], 0), count)
    weights = np.array([spawns.weight for spawns in due.values()])
    taken = np.zeros_like(room)
    # What a full kind cannot take is offered to the others.
    left = count
    while left and (shares := weights * (taken < room)).any():
        shares /= shares.max()
        drawn = random.choice(len(kinds), left, p=shares / math.fsum(shares))
        taken = np.minimum(taken + np.bincount(drawn, minlength=len(kinds)), room)
        left = count - taken.sum()  # portable: integers
    return random.permutation(kinds.repeat(taken))
