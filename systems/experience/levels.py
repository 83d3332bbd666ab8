"""Experience into levels."""

from components.experience import Experience, GainXp, Levels
from components.rewards import Family, QueueReward
from ecs import Clock, Tick, system


@system(clock=Clock.SIM)
def gain_levels(tick: Tick) -> None:
    """Every level gained queues one reward."""
    levels, experience = tick.world.resource(Levels), tick.world.resource(Experience)
    gained = sum(gain.amount for gain in tick.read(GainXp))
    experience.xp += gained
    experience.earned += gained
    experience.cost = _cost(levels, experience.level)
    while experience.xp >= experience.cost:
        experience.xp -= experience.cost
        experience.level += 1
        tick.send(QueueReward(Family.LEVEL_UP))
        experience.cost = _cost(levels, experience.level)


def _cost(levels: Levels, level: int) -> float:
    return levels.cost * level + levels.steepness * max(level - levels.steep_after, 0) ** 2
