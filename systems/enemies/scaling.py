"""Making new enemies as hard as the run is."""

import numpy as np

from components.affixes import Elite
from components.areas import Aura
from components.bosses import Stalk
from components.combat import Contact, Health, Shield
from components.enemies import Chase, Enemy, EnemyRarity
from components.sectors import Difficulty, Sector
from components.spawning import Spawner
from ecs import Array, Component, Floats, Ids, Tick, World, math
from systems.limits import HUGE
from systems.timing import MINUTE


def scale_enemies(tick: Tick, ids: Ids, rarity: Array | None = None) -> None:
    """Multiply into each one's numbers its affix, the difficulty and a `rarity`, or one rolled."""
    world = tick.world
    growth = world.resource(Spawner).hull_per_minute * world.resource(Sector).elapsed / MINUTE
    _scale(world, ids, _roll_rarities(tick, len(ids)) if rarity is None else rarity, growth)


def scale_boss(world: World, boss: int) -> None:
    """A boss or its part has no rarity, and is no tougher for coming late in its sector."""
    _scale(world, np.array([boss]), np.zeros(1, np.int64), growth=0.0)


def _scale(world: World, ids: Ids, rarity: Array, growth: float) -> None:
    difficulty, rarities = world.resource(Difficulty), world.catalog(EnemyRarity)
    hull, might, pace, xp = (
        np.where(rarity > 0, rarities.column(name)[rarity], 1.0)
        for name in ("hull", "damage", "speed", "xp")
    )
    hull *= difficulty.enemy_hull * (1 + growth)
    might *= difficulty.enemy_damage
    pace *= difficulty.enemy_speed
    xp *= difficulty.xp
    haste = np.full(len(ids), difficulty.attack_rate)
    if (rows := world.has_batch(ids, Elite)).any():
        elite = world.read(ids[rows], Elite)
        hull[rows] *= np.minimum(elite.hull, HUGE)
        xp[rows] *= np.minimum(elite.xp, HUGE)

    world.write(ids, Enemy, rarity=rarity)
    _multiply(world, ids, Enemy, xp=xp, might=might, haste=haste, pace=pace)
    _multiply(world, ids, Health, hull=hull, maximum=hull)
    _multiply(world, ids, Shield, charge=hull, maximum=hull)
    _multiply(world, ids, Contact, damage=might, period=1 / np.maximum(haste, 1 / HUGE))
    _multiply(world, ids, Aura, rate=might)
    _multiply(world, ids, Chase, speed=pace)
    _multiply(world, ids, Stalk, speed=pace)


def _roll_rarities(tick: Tick, count: int) -> Array:
    """A `Ref[EnemyRarity]` column, which holds `None` if no rarity is due."""
    rarities = tick.world.catalog(EnemyRarity)
    weights = rarities.column("weight") * (rarities.column("after") <= tick.time.fixed_elapsed)
    if not weights.any():
        return np.zeros(count, np.int64)
    return tick.random("enemy rarities").choice(len(weights), count, p=weights / math.fsum(weights))


def _multiply(world: World, ids: Ids, kind: type[Component], **factors: Floats) -> None:
    if len(rows := world.has_batch(ids, kind).nonzero()[0]):
        own = world.read(having := ids[rows], kind)
        scaled = {
            name: np.minimum(getattr(own, name), HUGE) * factor[rows]
            for name, factor in factors.items()
        }
        world.write(having, kind, **scaled)
