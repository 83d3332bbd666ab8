"""The enrage timer: a boss attacks faster and takes more damage, so that every fight ends."""

from components.bosses import Boss, BossRules
from components.combat import Damage, Hurt
from ecs import Clock, Tick, math, system


@system(clock=Clock.SIM)
def grow_furious(tick: Tick) -> None:
    for _, (boss,) in tick.world.each(Boss):
        boss.age += tick.dt
        if boss.fight is None or (overdue := boss.age - boss.fight.fury.after) <= 0:
            continue
        fury, most = boss.fight.fury, tick.world.resource(BossRules).most_vulnerability
        boss.vulnerability = min(math.exp2(overdue / fury.doubling), most)
        boss.fury = 1 + (fury.haste - 1) * min(overdue / fury.ramp, 1)


@system(clock=Clock.SIM)
def deepen_wounds(tick: Tick) -> None:
    """Deal the bonus damage for the last step's hits. Bonus damage earns no further bonus."""
    hurts = tick.read(Hurt)
    for entity, (boss,) in tick.world.each(Boss):
        if boss.vulnerability > 1:
            taken = math.fsum(
                math.fsum((hurt.shield + hurt.hull)[hurt.target == entity]) for hurt in hurts
            )
            fresh = 0.0 if math.isclose(taken, boss.extra) else max(taken - boss.extra, 0.0)
            boss.extra = float(fresh) * (boss.vulnerability - 1)
            if boss.extra:
                tick.send(Damage(entity, boss.extra, lingering=True))
