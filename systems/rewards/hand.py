"""Finding the open reward and its cards."""

from components.rewards import Card, Family, RewardDef, Rewards, RewardScreen
from ecs import NO_ENTITY, World


def open_reward_screen(world: World) -> int:
    """The open reward's entity, or `NO_ENTITY`."""
    return next((screen for screen, _ in world.each(RewardScreen)), NO_ENTITY)


def card_entities(world: World, screen: int) -> tuple[int, ...]:
    """A reward's cards, from left to right."""
    cards = [child for child in world.children(screen) if world.has(child, Card)]
    return tuple(sorted(cards, key=lambda card: world.get(card, Card).slot))


def cards_of(world: World, screen: int) -> list[Card]:
    return [world.get(card, Card) for card in card_entities(world, screen)]


def reward_of(world: World, family: Family) -> RewardDef:
    return world.catalog(RewardDef)[f"reward.{family.name.lower()}"]


def fit_hand(world: World) -> None:
    """For a saved reward that has lost or regained a mod's cards. With none, it is dealt again."""
    if screen := open_reward_screen(world):
        cards = cards_of(world, screen)
        for slot, card in enumerate(cards):
            card.slot = slot
        if not cards:
            world.resource(Rewards).waiting.insert(0, world.get(screen, RewardScreen).family)
            world.despawn(screen)
