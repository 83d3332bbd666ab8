"""Experience into levels."""

from components.experience import Experience, GainXp, Levels
from components.rewards import Family, QueueReward
from components.sectors import Sector
from ecs import Clock, Tick, math, system
from systems.limits import HUGE


@system(clock=Clock.SIM)
def gain_levels(tick: Tick) -> None:
    """Every level gained queues one reward, until the run is won and a card would be of no use."""
    world = tick.world
    levels, experience = world.resource(Levels), world.resource(Experience)
    gained = min(math.fsum(gain.amount for gain in tick.read(GainXp)), HUGE)
    experience.xp += gained
    experience.earned += gained
    experience.cost = level_cost(levels, experience.level)
    while experience.xp >= experience.cost and experience.level < levels.top:
        experience.xp -= experience.cost
        experience.level += 1
        experience.cost = level_cost(levels, experience.level)
        sector = world.resource(Sector)
        if not (sector.last and sector.cleared):
            tick.send(QueueReward(Family.LEVEL_UP))
    experience.xp = min(experience.xp, experience.cost)


def level_cost(levels: Levels, level: int) -> float:
    beyond = max(level - levels.steep_after, 0)
    return levels.cost * level + levels.steepness * (beyond * beyond)
