"""Keeping count of how the run is going."""

from components.bosses import BossDefeated
from components.combat import Hurt
from components.happenings import EventCompleted
from components.pickups import Collected
from components.results import Tally
from components.run import Progress, Run, TierAdvanced
from components.ship import Ship
from ecs import Clock, Position, Tick, Velocity, math, system
from systems.timing import ROUNDING


@system(clock=Clock.SIM)
def count_progress(tick: Tick) -> None:
    run, per_tier = tick.world.resource(Run), tick.world.resource(Progress)
    run.seconds = tick.time.fixed_elapsed
    tier = math.floor(run.kills / per_tier.kills + run.seconds / per_tier.seconds + ROUNDING)
    if tier > run.progress:
        run.progress = tier
        tick.send(TierAdvanced(tier))


@system(clock=Clock.SIM)
def keep_tally(tick: Tick) -> None:
    tally, hurts = tick.world.resource(Tally), tick.read(Hurt)
    tally.bosses += len(tick.read(BossDefeated))
    tally.pickups += len(tick.read(Collected))
    tally.events += len(tick.read(EventCompleted))
    for ship, (_, position, velocity) in tick.world.each(Ship, Position, Velocity):
        tally.distance += math.hypot(velocity.x, velocity.y) * tick.dt
        tally.farthest = max(tally.farthest, math.hypot(position.x, position.y))
        for hurt in hurts:
            harm, own = hurt.shield + hurt.hull, hurt.target == ship
            tally.damage_taken += math.fsum(harm[own])
            tally.damage_dealt += math.fsum(harm[~own])
