"""Keeping count of how the run is going."""

import numpy as np

from components.bosses import BossDefeated
from components.combat import Hurt
from components.happenings import EventCompleted
from components.pickups import Collected
from components.results import Tally
from components.run import Progress, Run, TierAdvanced
from components.ship import Ship
from ecs import Array, Clock, Floats, Mask, Position, Tick, Velocity, math, system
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
            _count_damage(tally, hurt, hurt.target == ship)


def _count_damage(tally: Tally, hurt: Hurt, own: Mask) -> None:
    hull = hurt.hull - hurt.overkill
    harm, cause = hurt.shield + hull, np.broadcast_to(hurt.cause, len(hull))
    if np.count_nonzero(own):
        tally.damage_taken += _add_by_cause(tally.taken_from, cause[own], harm[own])
        if (lost := hull * own).any():
            tally.last_harm = cause.item(lost.argmax())
        harm, cause = harm[~own], cause[~own]
    tally.damage_dealt += _add_by_cause(tally.dealt_by, cause, harm)


def _add_by_cause(totals: dict[str, float], cause: Array, harm: Floats) -> float:
    """Returns all of the harm, whether its cause is known or not."""
    for name in dict.fromkeys(cause.tolist()):
        if name:
            totals[name] = totals.get(name, 0.0) + math.fsum(harm[cause == name])
    return math.fsum(harm)
