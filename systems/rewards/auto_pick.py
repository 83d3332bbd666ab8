"""Automatic picks: automatic rewards, the countdown and the autopilot."""

from components.cards import CardMenu, RevealLook
from components.rewards import Card, CardSense, PickCard, RewardScreen
from components.settings import Settings
from components.ship import Autopilot, Piloting
from ecs import Clock, Tick, World, system
from systems.rewards.hand import cards_of
from systems.ship.lookup import hull_share


@system(clock=Clock.RAW)
def auto_pick(tick: Tick) -> None:
    world, menu = tick.world, tick.world.resource(CardMenu)
    if not menu.cards:
        return
    left = countdown_left(world)
    has_read = any(world.each(Autopilot)) and menu.age >= world.resource(Piloting).reading_time
    if has_read or left == 0:
        tick.scene.command(PickCard(best_slot(world, menu.screen)))


def auto_pick_delay(world: World, screen: int) -> float | None:
    """How long a reward's cards lie face up before one is taken, if there is a limit."""
    if world.get(screen, RewardScreen).automatic:
        return world.resource(RevealLook).automatic_hold
    return world.resource(Settings).auto_pick or None


def countdown_left(world: World) -> float | None:
    """The seconds until the open reward picks by itself, once it is revealed, if it will."""
    menu = world.resource(CardMenu)
    limit = auto_pick_delay(world, menu.screen)
    if limit is None or menu.age < world.resource(RevealLook).length(len(menu.cards)):
        return None
    return max(limit - menu.waited, 0.0)


def best_slot(world: World, screen: int) -> int:
    """The card that is worth most to the ship as it is. Of equals, the leftmost."""
    return max(cards_of(world, screen), key=lambda card: _card_value(world, card)).slot


def _card_value(world: World, card: Card) -> float:
    sense = world.resource(CardSense)
    if card.upgrade and card.upgrade.only_repairs:
        return sense.repair * (1 - hull_share(world)) * card.potency
    return sense.worth.get(card.source, 0.0) * card.potency
