"""The enrage timer: a boss attacks faster and takes more damage, so that every fight ends."""

from components.bosses import Boss, BossEnraged, BossRules
from ecs import Clock, Position, Tick, math, system


@system(clock=Clock.SIM)
def grow_furious(tick: Tick) -> None:
    for entity, (boss, at) in tick.world.each(Boss, Position):
        boss.age += tick.dt
        if boss.fight is None or (overdue := boss.age - boss.fight.fury.after) <= 0:
            continue
        if not boss.enraged:
            boss.enraged = True
            tick.send(BossEnraged(entity, boss.fight, at.x, at.y))
        fury, most = boss.fight.fury, tick.world.resource(BossRules).most_vulnerability
        boss.vulnerability = min(math.exp2(overdue / fury.doubling), most)
        boss.fury = 1 + (fury.haste - 1) * min(overdue / fury.ramp, 1)
