"""The sandbox's queries: the known names, and the state of the sector and the boss."""

from dataclasses import asdict
from typing import NamedTuple

from components.bosses import Boss
from components.chunks import Terrain
from components.combat import Health
from components.enemies import Enemy, EnemyRarity
from components.experience import Experience
from components.run import Run
from components.sectors import Difficulty, Sector
from ecs import Position, World
from systems.run.difficulty import sector_of
from systems.sandbox.enemies import prefabs_of
from systems.sandbox.gear import all_gear
from systems.sandbox.settings import all_settings
from systems.sandbox.terrain import placeable


class SectorState(NamedTuple):
    """The sector being played. `level` is the ship's, and `difficulty` every knob in force."""

    number: int
    title: str
    elapsed: float
    duration: float
    cleared: bool
    enemies: int
    kills: int
    level: int
    terrain_seed: int
    difficulty: dict[str, float]


class BossState(NamedTuple):
    """The boss being fought. It takes `vulnerability` times the harm once it is enraged."""

    entity: int
    title: str
    hull: float
    maximum: float
    phase: int
    phases: int
    phase_title: str
    age: float
    vulnerability: float
    x: float
    y: float


def all_names(world: World) -> list[str]:
    prefabs = prefabs_of(world, "enemy", "boss", "affix")
    rarities = (each.name for each in world.catalog(EnemyRarity))
    return [*prefabs, *rarities, *all_gear(world), *placeable(world), *all_settings(world)]


def sector_state(world: World) -> SectorState:
    sector = world.resource(Sector)
    return SectorState(
        number=sector.number,
        title=sector_of(world).title,
        elapsed=sector.elapsed,
        duration=sector.duration,
        cleared=sector.cleared,
        enemies=world.count(Enemy),
        kills=world.resource(Run).kills,
        level=world.resource(Experience).level,
        terrain_seed=world.resource(Terrain).seed,
        difficulty=asdict(world.resource(Difficulty)),
    )


def boss_state(world: World) -> BossState | None:
    for entity, (boss, health, at) in world.each(Boss, Health, Position):
        if fight := boss.fight:
            return BossState(
                entity=entity,
                title=fight.title,
                hull=health.hull,
                maximum=health.maximum,
                phase=boss.phase,
                phases=len(fight.phases),
                phase_title=fight.phase(boss.phase).title,
                age=boss.age,
                vulnerability=boss.vulnerability,
                x=at.x,
                y=at.y,
            )
    return None
