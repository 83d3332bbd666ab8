"""Drawing the open reward."""

from components.cards import CardMenu
from components.look import Palette
from components.menus import MenuLook
from components.rewards import RewardScreen
from ecs import Clock, Phase, Tick, system
from systems.cards.choosing import card_boxes, cards_of
from systems.cards.wording import Offer, offer_of
from systems.hud.pen import Box, Pen, ramp
from systems.look import layers

CORNER, PADDING = 14, 16
RISE = 60
HALO = ((3, 0.3), (6, 0.14), (9, 0.06))  # how far out, and how strong


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_cards(tick: Tick) -> None:
    world, canvas = tick.world, tick.canvas
    menu, look = world.resource(CardMenu), world.resource(MenuLook)
    palette = world.resource(Palette)
    pen = Pen(canvas, layers.CARDS, menu.dimmed)
    pen.shade(palette.space, look.shade)
    reward, cards = world.try_get(menu.screen, RewardScreen), cards_of(world, menu.screen)
    if reward is None or not cards:
        return

    boxes, middle = card_boxes(tick, len(cards)), canvas.size[0] / 2
    revealed = menu.age >= look.reveal_time(len(cards))
    pen.text("LEVEL UP", middle, boxes[0].y - 54, 38, palette.xp)
    for place, (card, box) in enumerate(zip(cards, boxes, strict=True)):
        to_go = (1 - ramp((menu.age - look.card_start(place)) / look.card_time)) ** 3
        box = box._replace(y=box.y + RISE * to_go)
        card_pen = Pen(canvas, layers.CARDS, 1 - to_go)
        _draw_card(card_pen, palette, offer_of(card), box, revealed and place == menu.selected)
        if f"pick_{place + 1}" in tick.app.input.bindings:
            key = Box(box.x + 12, box.y + 12, 24, 24)
            card_pen.box(key, palette.edge, corner=6)
            card_pen.text(str(place + 1), *key.center, 14, palette.text)
    if revealed:
        hint = "Click a card, press its number, or choose with left and right, then Enter"
        pen.text(hint, middle, boxes[0].y + boxes[0].h + 38, 15, palette.faint)


def _draw_card(pen: Pen, palette: Palette, offer: Offer, box: Box, selected: bool) -> None:
    pen.box(box, palette.panel, corner=CORNER)
    if selected:
        pen.box(box, offer.color, opacity=0.1, corner=CORNER)
        for out, opacity in HALO:
            pen.box(box.grown(out), offer.color, opacity=opacity, width=3, corner=CORNER + out)
    edge, width = (offer.color, 3) if selected else (palette.edge, 2)
    pen.box(box, edge, width=width, corner=CORNER)
    pen.fit(offer.tag, box.strip(14, 20, margin=42), 14, offer.color)
    pen.icon(offer.icon, box.strip(48, 108, margin=(box.w - 130) / 2))
    pen.fit(offer.title, box.strip(162, 40, PADDING), 25, palette.text)
    pen.fit(offer.text, box.strip(204, 66, PADDING), 15, palette.faint, "midtop")
    pen.box(box.strip(276, 1, PADDING), palette.edge)
    pen.fit("\n".join(offer.effects), box.strip(284, 96, PADDING), 19, offer.color)
