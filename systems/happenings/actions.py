"""The actions that happenings bring, which any card, slice or effect may use too."""

import numpy as np

from components.enemies import Summon
from components.experience import Experience, GainXp, Levels
from components.outcomes import Ambush, GainLevel, Place, ScatterOrbs, Starlit, StarPower
from components.sectors import Difficulty
from components.spawning import Spawner
from components.stats import Expiry, Modifier
from ecs import Array, Clock, Floats, Position, Tick, math, system
from ecs.spatial.vectors import unit_at
from systems.effects.casts import casts
from systems.experience.levels import level_cost
from systems.experience.orbs import spawn_orbs
from systems.geometry import GOLDEN_ANGLE

# An effect may cast on a thousand kills at once, and each place makes many entities.
_MOST_PLACES = 8


@system(clock=Clock.SIM)
def grant_levels(tick: Tick) -> None:
    """As the XP that it takes to reach the same share of a later level."""
    if gained := len(tick.read(GainLevel)):
        levels, now = tick.world.resource(Levels), tick.world.resource(Experience)
        *passed, reached = (level_cost(levels, now.level + step) for step in range(gained + 1))
        tick.send(GainXp(math.fsum(passed) - now.xp + now.xp / passed[0] * reached))


@system(clock=Clock.SIM)
def grant_star_power(tick: Tick) -> None:
    world = tick.world
    for star in tick.read(StarPower):
        world.despawn_batch(world.gather(Starlit).entities)
        expiry = Expiry(tick.time.fixed_elapsed + star.duration)
        world.spawn(Starlit(star.duration), Modifier("damage", 0, star.damage), expiry)


@system(clock=Clock.SIM)
def scatter_orbs(tick: Tick) -> None:
    world = tick.world
    for cast in casts(tick, ScatterOrbs):
        scatter = cast.action
        cost = level_cost(world.resource(Levels), world.resource(Experience).level)
        x, y = _around(cast.x, cast.y, _spiral(scatter.count, scatter.radius))
        worth = cost * scatter.levels * math.fsum(cast.power)
        spawn_orbs(world, x, y, np.full(len(x), worth) / max(len(x), 1))


@system(clock=Clock.SIM)
def spring_ambushes(tick: Tick) -> None:
    world = tick.world
    for cast in casts(tick, Ambush):
        wanted = cast.action.count * world.resource(Difficulty).enemy_count
        count = round(min(wanted, world.resource(Spawner).most))
        ring = cast.action.radius * unit_at(np.linspace(0, math.tau, count, endpoint=False))
        tick.send(Summon(cast.action.enemy, *_around(cast.x, cast.y, ring)))


@system(clock=Clock.SIM)
def place_prefabs(tick: Tick) -> None:
    for cast in casts(tick, Place):
        x, y = _around(cast.x, cast.y, _spiral(cast.action.count, cast.action.radius))
        cast.action.prefab.spawn_batch(tick.world, len(x), Position.columns(x=x, y=y))


def _spiral(count: int, radius: float) -> Array:
    """Offsets, as complex numbers, spread evenly over a disc like a sunflower's seeds."""
    seed = np.arange(count)
    offsets: Array = radius * np.sqrt((seed + 1) / count) * unit_at(GOLDEN_ANGLE * seed)
    return offsets


def _around(x: Floats, y: Floats, offsets: Array) -> tuple[Floats, Floats]:
    places = np.add.outer((x + 1j * y)[:_MOST_PLACES], offsets).ravel()
    return places.real, places.imag
