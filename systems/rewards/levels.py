"""Experience into levels."""

from components.rewards import GainXp, Progress
from components.tuning import Levels
from ecs import Clock, Tick, system


@system(clock=Clock.SIM)
def gain_levels(tick: Tick) -> None:
    """Every level gained queues one reward."""
    levels, progress = tick.world.resource(Levels), tick.world.resource(Progress)
    progress.xp += sum(gain.amount for gain in tick.read(GainXp))
    progress.cost = _cost(levels, progress.level)
    while progress.xp >= progress.cost:
        progress.xp -= progress.cost
        progress.level += 1
        progress.rewards_waiting += 1
        progress.cost = _cost(levels, progress.level)


def _cost(levels: Levels, level: int) -> float:
    return levels.cost * level + levels.steepness * max(level - levels.steep_after, 0) ** 2
