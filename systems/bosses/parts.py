"""The parts of a boss that can be destroyed."""

from collections.abc import Sequence

from components.bosses import Boss, BossPart, BossPartDestroyed, BossRules
from components.combat import Health, Jolt
from components.enemies import Enemy
from ecs import Clock, Entity, Position, Prefab, Tick, World, math, system
from systems.enemies.scaling import scale_boss


def mount_parts(world: World, boss: int, prefabs: Sequence[Prefab]) -> None:
    """Spread them evenly around the boss."""
    centre = world.get(boss, Position)
    for place, prefab in enumerate(prefabs):
        entity = prefab.spawn(world, parent=boss)
        part = world.get(entity, BossPart)
        part.angle = math.tau * place / len(prefabs)
        _place(part, world.get(entity, Position), centre)
        world.get(entity, Enemy).kind = prefab
        scale_boss(world, entity)
    _count_cover(world, boss)


@system(clock=Clock.SIM)
def turn_parts(part: BossPart, dt: float) -> None:
    part.angle += math.radians(part.spin) * dt


@system(clock=Clock.SIM)
def carry_parts(tick: Tick) -> None:
    """Runs after all that moves a boss, and carries stopped parts too."""
    world = tick.world
    for boss, (_, centre) in world.each(Boss, Position):
        for part in _parts_of(world, boss):
            _place(world.get(part, BossPart), world.get(part, Position), centre)


@system(clock=Clock.SIM)
def break_parts(tick: Tick) -> None:
    """A part is an enemy, so `destroy_enemies` removes it later in the step."""
    world = tick.world
    for boss, _ in world.each(Boss):
        for entity in _parts_of(world, boss):
            if world.get(entity, Health).hull <= 0:
                at, left = world.get(entity, Position), len(_standing(world, boss))
                tick.send(BossPartDestroyed(boss, world.get(entity, Enemy).kind, at.x, at.y, left))
                tick.send(Jolt(world.resource(BossRules).part_freeze, "boss part"))
        _count_cover(world, boss)


def _parts_of(world: World, boss: int) -> list[Entity]:
    return [child for child in world.children(boss) if world.has(child, BossPart)]


def _standing(world: World, boss: int) -> list[Entity]:
    return [part for part in _parts_of(world, boss) if world.get(part, Health).hull > 0]


def _count_cover(world: World, boss: int) -> None:
    cover = math.fsum(world.get(part, BossPart).cover for part in _standing(world, boss))
    world.get(boss, Boss).cover = min(cover, world.resource(BossRules).most_cover)


def _place(part: BossPart, at: Position, centre: Position) -> None:
    sin, cos = math.sincos(part.angle)
    at.x, at.y = centre.x + cos * part.distance, centre.y + sin * part.distance
