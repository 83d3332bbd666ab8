"""A boss changes its attacks and parts as its hull falls."""

from components.boss_attacks import Attack
from components.bosses import Boss, BossPart, BossPhase, BossRules, PhaseDef
from components.combat import Health
from ecs import Clock, Position, Tick, World, system
from systems.bosses.parts import mount_parts


@system(clock=Clock.SIM)
def change_phases(tick: Tick) -> None:
    """Phases only go forward. A hit past two thresholds is one change, and a kill is none."""
    world = tick.world
    for entity, (boss, health, at) in world.each(Boss, Health, Position):
        if (fight := boss.fight) is None or health.hull <= 0:
            continue
        reached = sum(health.hull <= phase.at * health.maximum for phase in fight.phases)
        if reached > boss.phase:
            boss.phase, phase, rules = reached, fight.phase(reached), world.resource(BossRules)
            equip_phase(world, entity, phase)
            tick.time.scale_by(
                rules.slow_motion, phase.slow_for, key=rules.channel, label="boss phase"
            )
            tick.send(BossPhase(entity, fight, reached, at.x, at.y))


def equip_phase(world: World, boss: int, phase: PhaseDef) -> None:
    """Give a boss the attacks and parts of one phase, in place of those it had."""
    for child in world.children(boss):
        if world.has(child, Attack) or world.has(child, BossPart):
            world.despawn(child)
    for attack in phase.attacks:
        attack.spawn(world, parent=boss)
    mount_parts(world, boss, phase.breakable)
