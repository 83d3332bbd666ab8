"""Picking, rerolling and banishing. Each `why_not` gives the reason for a refusal, if any."""

from copy import copy

from components.cards import Show, ShowLook
from components.effects import GainArtifact
from components.rewards import (
    Banish,
    Card,
    CardBanished,
    CardTaken,
    PickCard,
    Reroll,
    Rewards,
    RewardScreen,
    RewardShown,
)
from components.screens import Refused, RunPhase
from components.weapons import Equip
from ecs import Tick, TimeEffect, World
from systems.rewards.hand import card_entities, cards_of, open_reward_screen, reward_of
from systems.rewards.pool import boons, can_be_rare, consolation_of, deal, draw, pool
from systems.screens import phase_of


def why_not_pick(world: World, slot: int) -> str | None:
    cards = cards_of(world, open_reward_screen(world))
    if not cards or phase_of(world) > RunPhase.LEVELUP:
        return "no reward is open"
    if not 0 <= slot < len(cards):
        return f"there is no card in slot {slot}; the slots are 0 to {len(cards) - 1}"
    return None


def why_not_reroll(world: World) -> str | None:
    if reason := why_not_pick(world, 0):
        return reason
    screen = open_reward_screen(world)
    reward = world.get(screen, RewardScreen)
    if reward.automatic:
        return "an automatic reward cannot be rerolled"
    if not world.resource(Rewards).rerolls:
        return "no rerolls are left"
    dealt = {card.subject.name for card in cards_of(world, screen)}
    if all(c.subject.name in dealt for c in pool(world, reward_of(world, reward.family).draws)):
        return "there are no other cards to deal"
    return None


def why_not_banish(world: World, slot: int) -> str | None:
    if reason := why_not_pick(world, slot):
        return reason
    if not world.resource(Rewards).banishes:
        return "no banishes are left"
    if len(card_entities(world, open_reward_screen(world))) == 1:
        return "the last card cannot be banished"
    return None


def pick_card(tick: Tick, pick: PickCard) -> None:
    """Take a card, close its screen and start its show. The card acts in the next step."""
    world = tick.world
    if reason := why_not_pick(world, pick.slot):
        tick.send(Refused(pick, reason))
        return
    screen = open_reward_screen(world)
    family, cards = world.get(screen, RewardScreen).family, cards_of(world, screen)
    card = picked = copy(cards[pick.slot])
    if picked.category:
        consolation = consolation_of(world, reward_of(world, family))
        (card,) = draw(tick.random("cards"), boons(world, picked.category), 1) or [consolation]
        card.slot, card.rarity = picked.slot, picked.rarity if can_be_rare(world, card) else None
    _grant(tick, card)
    world.despawn(screen)
    tick.send(CardTaken(family, card))
    _start_show(world, card, picked, len(cards))


def reroll(tick: Tick, order: Reroll) -> None:
    """Deal a whole hand again, of other cards as far as the pool allows."""
    world = tick.world
    if reason := why_not_reroll(world):
        tick.send(Refused(order, reason))
        return
    world.resource(Rewards).rerolls -= 1
    screen = open_reward_screen(world)
    family = world.get(screen, RewardScreen).family
    stale = {card.subject.name for card in cards_of(world, screen)}
    world.despawn_batch(card_entities(world, screen))
    for card in deal(world, tick.random("cards"), reward_of(world, family), stale):
        world.spawn(card, parent=screen)
    tick.send(RewardShown(screen, family))


def banish(tick: Tick, order: Banish) -> None:
    """Take a card out of the run. Nothing takes its place, and the rest close up."""
    world, rewards = tick.world, tick.world.resource(Rewards)
    if reason := why_not_banish(world, order.slot):
        tick.send(Refused(order, reason))
        return
    screen = open_reward_screen(world)
    entity = card_entities(world, screen)[order.slot]
    banished = copy(world.get(entity, Card))
    rewards.banishes -= 1
    rewards.banished.append(banished.subject.name)
    world.despawn(entity)
    for slot, card in enumerate(cards_of(world, screen)):
        card.slot = slot
    tick.send(CardBanished(banished))


def _grant(tick: Tick, card: Card) -> None:
    rewards = tick.world.resource(Rewards)
    rewards.taken += 1
    if card.weapon:
        tick.send(Equip(card.weapon, card.potency))
    if card.artifact:
        tick.send(GainArtifact(card.artifact))
    if card.upgrade:
        rewards.upgrades[card.upgrade.name] = rewards.upgrades.get(card.upgrade.name, 0) + 1
        for action in card.actions():
            tick.send(action)


def _start_show(world: World, card: Card, picked: Card, among: int) -> None:
    look = world.resource(ShowLook)
    lengths = {"merges": look.merge, "categories": look.boon}
    length = lengths.get(picked.source, look.upgrade)
    label = "merge show" if picked.source == "merges" else "upgrade show"
    world.spawn(Show(card, picked, among, length), TimeEffect(0, length, label=label))
