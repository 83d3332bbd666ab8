"""The start and the end of a boss fight."""

import numpy as np

from components.bosses import (
    Arena,
    Boss,
    BossDefeated,
    BossIntro,
    BossRules,
    Duel,
    MinionsRouted,
)
from components.combat import Health
from components.enemies import Enemy, Killed
from components.sectors import SectorStarted
from ecs import Clock, Collider, Position, Prefab, Tick, system
from systems.bosses.phases import equip_phase
from systems.enemies.scaling import scale_boss
from systems.run.field import clear_threats


@system(clock=Clock.SIM)
def start_fights(tick: Tick) -> None:
    for started in tick.read(SectorStarted):
        if started.sector.boss is not None:
            start_fight(tick, started.sector.boss)


@system(clock=Clock.SIM)
def end_fights(tick: Tick) -> None:
    """Remove an arena whose boss is gone for any reason, so the ship is never left sealed in."""
    world, kills = tick.world, tick.read(Killed)
    for arena, (duel, centre) in world.each(Duel, Position):
        if world.exists(duel.boss):
            continue
        x, y = centre.x, centre.y
        for killed in kills:
            for row in np.flatnonzero(killed.enemies == duel.boss):
                x, y = float(killed.x[row]), float(killed.y[row])
        world.despawn(arena)
        _despawn_minions(tick)
        clear_threats(world)
        tick.time.freeze_for(world.resource(BossRules).death_freeze, label="boss death")
        tick.send(BossDefeated(x, y))


def start_fight(
    tick: Tick, prefab: Prefab, at: Position | None = None, centre: Position | None = None
) -> int:
    """Returns the boss. By default it stands off from the origin, which is its arena's centre."""
    world, own = tick.world, prefab.try_get(Boss)
    fight = (own and own.fight) or world.resource(BossRules).plain_fight
    boss = prefab.spawn(world, at or Position(fight.distance, 0), Boss(fight))
    if not all(world.has(boss, kind) for kind in (Enemy, Health, Collider)):
        # An unkillable boss would keep the ship sealed in for ever.
        world.despawn(boss)
    else:
        world.get(boss, Enemy).kind = prefab
        scale_boss(world, boss)
        equip_phase(world, boss, fight.phase(1))
    world.spawn(centre or Position(), Arena(fight.radius), Duel(boss, fight))
    tick.send(BossIntro(boss, fight))
    return boss


def _despawn_minions(tick: Tick) -> None:
    minions = tick.world.gather(Enemy, Position)
    tick.send(MinionsRouted(minions[Position].x, minions[Position].y, minions[Enemy].color))
    tick.world.despawn_batch(minions.entities)
