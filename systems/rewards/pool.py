"""What there is to deal, and dealing from it."""

from collections.abc import Callable, Collection, Iterator, Sequence

import numpy as np

from components.actions import scaled
from components.combat import Health
from components.effects import Artifact, ArtifactDef
from components.rewards import (
    Card,
    CardRarityDef,
    CategoryDef,
    Dealing,
    RewardDef,
    Rewards,
    Source,
    Subject,
    UpgradeDef,
)
from components.ship import Ship
from components.weapons import Equip
from ecs import World, math
from systems.weapons.offers import obtainable, plan_equip


def pool(world: World, sources: Collection[Source]) -> Iterator[Card]:
    """A card for all that these sources have to give, less the banished, weightless or wasted."""
    for kind, cards_of_kind in _KINDS:
        if not kind.isdisjoint(sources):
            yield from (card for card in cards_of_kind(world) if card.source in sources)


def boons(world: World, category: CategoryDef) -> list[Card]:
    """The upgrades that a category can lead to."""
    return list(_upgrades(world, category))


def deal(
    world: World, random: np.random.Generator, reward: RewardDef, stale: Collection[str] = ()
) -> list[Card]:
    """A hand: every merge that is ready, then cards by weight, with the `stale` ones dealt last."""
    cards, size = list(pool(world, reward.draws)), 1 if reward.automatic else reward.cards
    hand = [card for card in cards if card.source == "merges"][:size]
    for is_stale in (False, True):
        rest = [c for c in cards if c.source != "merges" and (c.subject.name in stale) == is_stale]
        hand += draw(random, rest, size - len(hand))
    rarities = [rarity for rarity in world.catalog(CardRarityDef) if rarity.weight > 0]
    for slot, card in enumerate(hand):
        card.slot = slot
        if rarities and can_be_rare(world, card):
            rolls = random.choice(len(rarities), reward.luck, p=_shares(rarities))
            card.rarity = max((rarities[roll] for roll in rolls), key=lambda each: each.potency)
    return hand


def draw(random: np.random.Generator, cards: Sequence[Card], count: int) -> list[Card]:
    """Up to `count` different cards, by weight."""
    left, drawn = list(cards), list[Card]()
    while left and len(drawn) < count:
        drawn.append(left.pop(random.choice(len(left), p=_shares([c.subject for c in left]))))
    return drawn


def can_be_rare(world: World, card: Card) -> bool:
    """Whether the card has an effect for a rarity to multiply."""
    if card.upgrade:
        return any(scaled(action, 2) != action for action in card.upgrade.actions)
    if card.weapon and card.source != "merges":
        return plan_equip(world, Equip(card.weapon, 2)) != plan_equip(world, Equip(card.weapon))
    return card.category is not None


def consolation_of(world: World, reward: RewardDef) -> Card:
    """The card for a reward with nothing to deal."""
    upgrade = reward.consolation
    if _is_wasted(world, upgrade):
        upgrade = world.resource(Dealing).instead_of_repair or upgrade
    return Card(0, world.resource(Rewards).upgrades.get(upgrade.name, 0) + 1, upgrade=upgrade)


def _is_wasted(world: World, upgrade: UpgradeDef) -> bool:
    """Whether it only repairs, and the hull lacks less than the point that a player could see."""
    ships = world.each(Ship, Health)
    return upgrade.only_repairs and all(it.maximum - it.hull < 1 for _, (_, it) in ships)


def _shares(things: Sequence[Subject | CardRarityDef]) -> list[float]:
    heaviest = max(thing.weight for thing in things)
    weights = [thing.weight / heaviest for thing in things]
    total = math.fsum(weights)
    return [weight / total for weight in weights]


def _is_dealt(world: World, subject: Subject) -> bool:
    return subject.weight > 0 and subject.name not in world.resource(Rewards).banished


def _upgrades(world: World, category: CategoryDef | None = None) -> Iterator[Card]:
    stacks = world.resource(Rewards).upgrades
    for upgrade in world.catalog(UpgradeDef):
        if category and not (upgrade.category and upgrade.category.name == category.name):
            continue
        stack = stacks.get(upgrade.name, 0)
        has_room = not upgrade.limit or stack < upgrade.limit
        if has_room and _is_dealt(world, upgrade) and not _is_wasted(world, upgrade):
            yield Card(0, stack + 1, upgrade=upgrade)


def _weapons(world: World) -> Iterator[Card]:
    for weapon, level in obtainable(world):
        if _is_dealt(world, weapon):
            yield Card(0, level, weapon=weapon)


def _artifacts(world: World) -> Iterator[Card]:
    tiers = {owned.kind.name: owned.tier for _, (owned,) in world.each(Artifact) if owned.kind}
    for artifact in world.catalog(ArtifactDef):
        tier = tiers.get(artifact.name, 0)
        if _is_dealt(world, artifact) and tier < len(artifact.tiers):
            yield Card(0, tier + 1, artifact=artifact)


def _categories(world: World) -> Iterator[Card]:
    for category in world.catalog(CategoryDef):
        if _is_dealt(world, category) and next(_upgrades(world, category), None):
            yield Card(0, 1, category=category)


_KINDS: tuple[tuple[set[Source], Callable[[World], Iterator[Card]]], ...] = (
    ({"upgrades"}, _upgrades),
    ({"new_weapons", "weapon_levels", "merges"}, _weapons),
    ({"new_artifacts", "artifact_tiers"}, _artifacts),
    ({"categories"}, _categories),
)
