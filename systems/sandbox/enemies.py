"""Spawning and clearing enemies and bosses."""

from functools import partial

import numpy as np

from components.bosses import Duel
from components.enemies import Enemy, EnemyRarity
from components.sandbox import Clear, Spawn
from components.sectors import SectorStarted
from components.terrain import Incoming
from ecs import Clock, Collider, Position, Prefab, Tick, World, system
from ecs.spatial.vectors import unit_at
from systems.bosses.fight import start_fight
from systems.enemies.scaling import scale_enemies
from systems.enemies.spawner import spawn_kind
from systems.geometry import GOLDEN_ANGLE, ship_position
from systems.run.difficulty import sector_of
from systems.run.field import clear_threats
from systems.sandbox.boss_log import note
from systems.sandbox.plans import (
    BadArgumentError,
    Plan,
    check_place,
    check_range,
    resolve_name,
    short_name,
)

MOST_AT_ONCE = 1000
# In a sunflower of this pitch, no two seeds are nearer than twice their radius.
_PITCH = 1.3


def prefabs_of(world: World, *kinds: str) -> dict[str, Prefab]:
    every = world.catalog(Prefab)
    return {each.name: each for kind in kinds for each in every if each.name.startswith(f"{kind}.")}


def spawn(world: World, order: Spawn) -> Plan:
    prefabs, affixes = prefabs_of(world, "enemy", "boss"), prefabs_of(world, "affix")
    rarities = {each.name: each for each in world.catalog(EnemyRarity)}
    kind = prefabs[resolve_name(order.name, prefabs, "enemy or boss")]
    affix = None if order.affix is None else affixes[resolve_name(order.affix, affixes, "affix")]
    rarity = (
        None if order.rarity is None else rarities[resolve_name(order.rarity, rarities, "rarity")]
    )
    check_place(order.x, order.y)
    check_range("count", order.count, 1, MOST_AT_ONCE)
    at = Position(order.x, order.y)
    if kind.name.startswith("boss."):
        if order.count > 1 or affix or rarity:
            raise BadArgumentError("a boss comes alone, with no affix or rarity")
        return Plan(f"spawned {short_name(kind.name)}", partial(_spawn_boss, kind, at))
    words = " ".join(short_name(each.name) for each in (rarity, affix, kind) if each)
    act = partial(_spawn_enemies, kind, at, order.count, affix, rarity)
    return Plan(f"spawned {order.count} {words}", act)


def clear(world: World, _: Clear) -> Plan:
    """They do not count as kills, and drop nothing."""

    def act(tick: Tick) -> None:
        dismiss_boss(tick)
        for kind in (Enemy, Incoming):
            world.despawn_batch(world.gather(kind).entities)
        clear_threats(world)

    count = world.count(Enemy)
    return Plan(f"cleared {count:,} {'enemy' if count == 1 else 'enemies'}", act)


def dismiss_boss(tick: Tick) -> None:
    """Remove its arena too, so that no `BossDefeated` is sent."""
    for arena, (duel,) in list(tick.world.each(Duel)):
        tick.world.despawn_batch([duel.boss, arena])
        note(tick, "removed")


@system(clock=Clock.SIM)
def start_sector_fight(tick: Tick) -> None:
    """In place of `start_fights`, since a stopped sandbox can go through sectors with no step."""
    if tick.read(SectorStarted) and (boss := sector_of(tick.world).boss):
        dismiss_boss(tick)
        start_fight(tick, boss)
        note(tick, "arrived")


def _spawn_enemies(
    kind: Prefab,
    at: Position,
    count: int,
    affix: Prefab | None,
    rarity: EnemyRarity | None,
    tick: Tick,
) -> list[int]:
    body, enemy, seed = kind.try_get(Collider), kind.try_get(Enemy), np.arange(count)
    radius = (body.radius if body else 0.0) + (enemy.room if enemy else 0.0)
    out = _PITCH * radius * np.sqrt(seed + 1.5) * (seed > 0) * unit_at(GOLDEN_ANGLE * seed)
    ids = spawn_kind(tick.world, kind, at.x + out.real, at.y + out.imag, affix)
    scale_enemies(tick, ids, np.full(count, tick.world.catalog(EnemyRarity).index(rarity)))
    return list(map(int, ids))


def _spawn_boss(kind: Prefab, at: Position, tick: Tick) -> list[int]:
    """There is one arena and one bar, so it takes the place of any other."""
    dismiss_boss(tick)
    ship = ship_position(tick.world) or at
    boss = start_fight(tick, kind, at, Position(ship.x, ship.y))
    note(tick, "arrived")
    return [boss]
