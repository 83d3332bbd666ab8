"""Revealing a reward's cards, and taking the player's pick."""

from components.cards import CardMenu
from components.menus import MenuLook
from components.rewards import Card, PickCard, RewardScreen
from ecs import NO_ENTITY, Clock, Phase, Tick, World, system
from systems.hud.pen import Box, ramp
from systems.menus.choosing import centred, choose, take

CARD_WIDTH, CARD_HEIGHT, CARD_GAP = 270, 390, 24
MARGIN = 32
BELOW_CENTRE = 22


def cards_of(world: World, screen: int) -> list[Card]:
    """A reward's cards, from left to right."""
    cards = [card for child in world.children(screen) if (card := world.try_get(child, Card))]
    return sorted(cards, key=lambda card: card.slot)


def card_boxes(tick: Tick, count: int) -> list[Box]:
    """A centred row, of cards that narrow until they all fit."""
    pitch = min(CARD_WIDTH + CARD_GAP, (tick.canvas.size[0] - 2 * MARGIN + CARD_GAP) / count)
    row = centred(tick, count * pitch - CARD_GAP, CARD_HEIGHT)
    top, width = row.y + BELOW_CENTRE, pitch - CARD_GAP
    return [Box(row.x + place * pitch, top, width, CARD_HEIGHT) for place in range(count)]


@system(clock=Clock.RAW, phase=Phase.INPUT)
def choose_card(tick: Tick) -> None:
    """A press while the cards are still coming only hurries them."""
    menu, look = tick.world.resource(CardMenu), tick.world.resource(MenuLook)
    screen = next((entity for entity, _ in tick.world.each(RewardScreen)), NO_ENTITY)
    if screen != menu.screen:
        menu.screen, menu.age, menu.selected, menu.picked = screen, 0.0, 0, False
    cards = cards_of(tick.world, screen)
    menu.dimmed = ramp(menu.dimmed + (tick.dt if cards else -tick.dt) / look.fade_time)
    if not cards or menu.picked:
        return

    numbers = [place for place in range(len(cards)) if take(tick, f"pick_{place + 1}")]
    revealed_at = look.reveal_time(len(cards))
    if menu.age < revealed_at:
        hurried = take(tick, "confirm") | take(tick, "click") | bool(numbers)
        menu.age = revealed_at if hurried else menu.age + tick.dt
        return

    boxes = card_boxes(tick, len(cards))
    menu.selected, menu.picked = choose(tick, boxes, menu.selected, "left", "right")
    if numbers:
        menu.selected, menu.picked = numbers[0], True
    if menu.picked:
        tick.scene.command(PickCard(cards[menu.selected].slot))
