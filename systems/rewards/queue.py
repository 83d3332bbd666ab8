"""Queueing rewards, and opening them one at a time."""

from components.rewards import (
    Dealing,
    Family,
    GainRerolls,
    QueueReward,
    Rewards,
    RewardScreen,
    RewardShown,
)
from components.screens import RunPhase
from components.sectors import SectorCleared
from components.weapons import Arsenal
from ecs import Clock, Scene, Tick, World, system
from systems.rewards.hand import reward_of
from systems.rewards.pool import consolation_of, deal, pool
from systems.screens import open_screen, phase_of
from systems.weapons.offers import mounted


def start_rewards(scene: Scene) -> None:
    dealing = scene.world.resource(Dealing)
    scene.world.add_resource(Rewards(rerolls=dealing.rerolls, banishes=dealing.banishes))


@system(clock=Clock.SIM)
def queue_rewards(tick: Tick) -> None:
    """Queue what was earned. Rerolls and banishes are added at once."""
    world, rewards = tick.world, tick.world.resource(Rewards)
    for queued in tick.read(QueueReward):
        is_full = queued.family is Family.WEAPON_CHEST and not _has_room(world)
        rewards.waiting.append(Family.FULL_CHEST if is_full else queued.family)
    for cleared in tick.read(SectorCleared):
        if not cleared.last:
            rewards.waiting.append(Family.END_OF_LEVEL)
    for gain in tick.read(GainRerolls):
        rewards.rerolls += gain.rerolls
        rewards.banishes += gain.banishes


@system(clock=Clock.SIM)
def open_reward(tick: Tick) -> None:
    """Whenever a reward waits and no screen is open, one opens, even with nothing to deal."""
    world, waiting = tick.world, tick.world.resource(Rewards).waiting
    if not waiting or phase_of(world) is not RunPhase.PLAYING:
        return
    family = waiting.pop(0)
    # An earlier reward may have filled the last slot since this chest was picked up.
    if family is Family.WEAPON_CHEST and not any(pool(world, reward_of(world, family).draws)):
        family = Family.FULL_CHEST
    reward = reward_of(world, family)
    hand = deal(world, tick.random("cards"), reward)
    label = family.name.lower().replace("_", "-")
    automatic = reward.automatic or not hand
    screen = open_screen(world, RunPhase.LEVELUP, label, RewardScreen(family, automatic))
    for card in hand or [consolation_of(world, reward)]:
        world.spawn(card, parent=screen)
    tick.send(RewardShown(screen, family))


def _has_room(world: World) -> bool:
    return len(mounted(world)) < world.resource(Arsenal).slots
