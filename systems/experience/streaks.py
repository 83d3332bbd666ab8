"""Kills in quick succession."""

from components.combat import Hurt, Jolt
from components.enemies import Killed
from components.experience import GainXp, Milestone, Streak, Streaks
from components.ship import Ship
from ecs import Clock, Tick, Timer, system


@system(clock=Clock.SIM)
def count_streak(tick: Tick) -> None:
    """A streak pays at each milestone, and ends on hull damage or a lull."""
    world = tick.world
    tuning, streak = world.resource(Streaks), world.resource(Streak)
    lull = streak.timer is not None and streak.timer.advance(tick)
    hurts = tick.read(Hurt)
    if lull or any(hurt.hull[world.has_batch(hurt.target, Ship)].any() for hurt in hurts):
        streak.kills, streak.timer = 0, None
    kills = sum(len(killed.enemies) for killed in tick.read(Killed))
    if not kills:
        return
    for reward in tuning.milestones:
        if streak.kills < reward.kills <= streak.kills + kills:
            tick.send(GainXp(reward.xp))
            tick.send(Jolt(reward.freeze, "streak"))
            tick.send(Milestone(reward.kills, reward.xp))
    streak.kills += kills
    streak.best = max(streak.best, streak.kills)
    streak.timer = Timer(tuning.window, clock=Clock.SIM)
