"""Level-up cards: offering them, and taking one."""

from collections.abc import Iterator

import numpy as np

from components.rewards import (
    Card,
    Dealing,
    PickCard,
    QueueReward,
    Rewards,
    RewardScreen,
    UpgradeDef,
)
from components.screens import RunPhase
from components.weapons import Arsenal, Equip, Weapon, WeaponDef
from ecs import Clock, Tick, World, system
from systems.screens import open_screen, phase_of


@system(clock=Clock.SIM)
def open_reward(tick: Tick) -> None:
    """One reward at a time, while the ship lives. The world is frozen while its screen exists."""
    world, rewards = tick.world, tick.world.resource(Rewards)
    rewards.waiting += [queued.family for queued in tick.read(QueueReward)]
    if not rewards.waiting or phase_of(world) is not RunPhase.PLAYING:
        return
    family = rewards.waiting.pop(0)
    offers = [(card, weight) for card, weight in _offers(world) if weight]
    count = min(world.resource(Dealing).cards, len(offers))
    if not count:
        return
    weights = np.array([weight for _, weight in offers])
    dealt = tick.random("cards").choice(len(offers), count, False, weights / weights.sum())
    screen = open_screen(world, RunPhase.LEVELUP, "level-up", RewardScreen(family))
    for slot, index in enumerate(dealt):
        card, _ = offers[index]
        card.slot = slot
        world.spawn(card, parent=screen)


def pick_card(tick: Tick, pick: PickCard) -> None:
    """Take a card and close its screen. A pick with no such card, a double click say, is void."""
    world = tick.world
    for screen, _ in world.each(RewardScreen):
        cards = (world.try_get(child, Card) for child in world.children(screen))
        if card := next((card for card in cards if card and card.slot == pick.slot), None):
            if card.weapon:
                tick.send(Equip(card.weapon))
            if card.upgrade:
                world.resource(Rewards).upgrades[card.upgrade.name] = card.level
                for action in card.upgrade.actions:
                    tick.send(action)
            world.despawn(screen)


def _offers(world: World) -> Iterator[tuple[Card, float]]:
    held = {weapon.kind.name: weapon.level for _, (weapon,) in world.each(Weapon) if weapon.kind}
    has_room = len(held) < world.resource(Arsenal).slots
    for weapon in world.catalog(WeaponDef):
        level = held.get(weapon.name, 0)
        if level < len(weapon.levels) and (level or has_room):
            yield Card(slot=0, level=level + 1, weapon=weapon), weapon.weight
    for upgrade in world.catalog(UpgradeDef):
        taken = world.resource(Rewards).upgrades.get(upgrade.name, 0)
        if not upgrade.limit or taken < upgrade.limit:
            yield Card(slot=0, level=taken + 1, upgrade=upgrade), upgrade.weight
