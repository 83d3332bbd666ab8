"""Drawing the open reward, through its reveal."""

import math

from components.cards import CardMenu, RevealLook, Stage
from components.look import Palette
from components.rewards import Card, Rewards, RewardScreen, UpgradeDef
from components.settings import Settings
from ecs import Clock, Phase, Tick, World, system
from ecs.easing import out_cubic
from ecs.i18n import ngettext, tr
from ecs.math import saturate
from ecs.ui import Box, Pen
from systems.cards.controls import card_controls
from systems.cards.faces import (
    CORNER,
    draw_face,
    draw_reel,
    draw_shine,
    draw_sparks,
    frame_color,
    sparks_of,
)
from systems.cards.layout import LIFT, card_boxes, reroll_box
from systems.hud.theme import pen_of
from systems.look import layers
from systems.menus.hints import hint
from systems.menus.running import screen_ui
from systems.rewards.auto_pick import auto_pick_delay, best_slot, countdown_left
from systems.rewards.hand import cards_of, reward_of
from systems.rewards.pool import consolation_of

RISE, BOUNCE = 70, 22
TOP_COVER_WIDTH, BOTTOM_COVER_WIDTH = 560, 720


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_cards(tick: Tick) -> None:
    world, menu = tick.world, tick.world.resource(CardMenu)
    if not menu.dimmed:
        return
    look, pen = world.resource(RevealLook), pen_of(tick, layers.CARDS)
    pen.shade(world.resource(Palette).space, look.shade * menu.dimmed)
    screen, cards = world.try_get(menu.screen, RewardScreen), cards_of(world, menu.screen)
    if screen is None or not cards:
        return
    boxes = card_boxes(tick.canvas, len(cards))
    _cover_readouts(pen.faded(menu.dimmed), world.resource(Palette), boxes[0])
    _draw_heading(pen, world, screen, boxes[0].y)
    for card, box in zip(cards, boxes, strict=True):
        _draw_card(pen, world, card, box, len(cards))
    if look.stage(menu.age, len(cards)) is Stage.SHOWING and not screen.automatic:
        _draw_controls(pen, tick)
        _draw_countdown(pen, world, boxes)


def _cover_readouts(pen: Pen, palette: Palette, card: Box) -> None:
    """Hide the HUD's text above and below the cards, where it would tangle with the screen's."""
    across, down = pen.canvas.size
    top = Box((across - TOP_COVER_WIDTH) / 2, -CORNER, TOP_COVER_WIDTH, card.y)
    bottom = Box((across - BOTTOM_COVER_WIDTH) / 2, card.y + card.h + 8, BOTTOM_COVER_WIDTH, down)
    for cover in top, bottom:
        pen.fill(cover, palette.space, opacity=0.94, corner=CORNER)


def _draw_heading(pen: Pen, world: World, screen: RewardScreen, above: float) -> None:
    """The title lands in the middle of the screen, and moves up to make room for the cards."""
    menu, look = world.resource(CardMenu), world.resource(RevealLook)
    reward, (across, down) = reward_of(world, screen.family), pen.canvas.size
    landed = out_cubic(menu.age / look.announce)
    raised = out_cubic((menu.age - look.announce * 0.8) / (look.slot_intro / 2))
    band = Box(0, down / 2 + (above - 78 - down / 2) * raised - 28, across, 56)
    streak = band.strip(0, band.h, margin=across / 2 * (1 - landed))
    pen.fill(streak, reward.color, opacity=0.25 * (1 - raised))
    band = band.inset((across - TOP_COVER_WIDTH) / 2 + 8)
    pen.faded(landed).paragraph(band, tr(reward.title).upper(), reward.color, size=42)
    first = cards_of(world, menu.screen)[0].subject
    is_consolation = first.name == consolation_of(world, reward).subject.name
    text = tr("Nothing here suits your ship, so take this") if is_consolation else tr(reward.text)
    if waiting := len(world.resource(Rewards).waiting):
        text = ngettext(
            "{text}   ({count} more to come)", "{text}   ({count} more to come)", waiting, text=text
        )
    pen.faded(raised).paragraph(band.strip(54, 22), text, world.resource(Palette).faint, size=17)


def _draw_card(pen: Pen, world: World, card: Card, box: Box, count: int) -> None:
    menu, look = world.resource(CardMenu), world.resource(RevealLook)
    locked_for = menu.age - look.locks_at(card.slot)
    if locked_for < 0:
        risen = out_cubic((menu.age - look.announce) / (look.slot_intro / 2))
        icons = [upgrade.icon for upgrade in world.catalog(UpgradeDef)]
        turned = menu.age * look.reel_speed + card.slot * 3.4
        draw_reel(
            pen.faded(risen), world, icons, box._replace(y=box.y + RISE * (1 - risen)), turned
        )
        return
    settled = saturate(locked_for / (look.slot_lock + look.shine))
    lit = card.slot == menu.selected and look.stage(menu.age, count) >= Stage.SHINE
    bounce = BOUNCE * math.sin(settled * 2.5 * math.pi) * (1 - settled) ** 2
    box = box._replace(y=box.y + bounce - LIFT * lit)
    color = frame_color(world, card)
    draw_face(pen, world, card, box, lit)
    if world.resource(Settings).flashes:
        pen.fill(box, color, opacity=0.6 * (1 - out_cubic(settled * 1.5)), corner=CORNER)
    draw_sparks(pen, box, sparks_of(card), color, settled)
    shone = (menu.age - look.locks_at(count)) / look.shine
    # A merge goes on gleaming, more slowly, for as long as it is on offer.
    draw_shine(pen, box, (shone - 1) / 3 % 2.5 if card.source == "merges" and shone > 1 else shone)


def _draw_controls(pen: Pen, tick: Tick) -> None:
    menu = tick.world.resource(CardMenu)
    ui = screen_ui(tick.world, menu.screen)
    ui.focus(menu.selected)
    ui.draw(tick, card_controls(tick), pen)
    keys = {action: hint(tick, action) for action in ("left", "right", "confirm")}
    legend = tr("{left} / {right}: choose        {confirm}: take", **keys)
    line = pen.area.strip(reroll_box(tick.canvas).bottom + 10, 20)
    pen.paragraph(line, legend, pen.theme.dim, size=15)


def _draw_countdown(pen: Pen, world: World, boxes: list[Box]) -> None:
    menu, palette = world.resource(CardMenu), world.resource(Palette)
    left, limit = countdown_left(world), auto_pick_delay(world, menu.screen)
    if left is None or not limit:
        return
    title = cards_of(world, menu.screen)[best_slot(world, menu.screen)].subject.title
    line = Box(pen.canvas.size[0] / 2 - 160, boxes[0].y + boxes[0].h + 134, 320, 20)
    notice = tr("Taking {card} in {seconds}", card=tr(title), seconds=math.ceil(left))
    pen.paragraph(line, notice, palette.streak, size=15)
    bar = line.strip(22, 4)
    pen.fill(bar, palette.edge)
    pen.fill(bar._replace(w=bar.w * left / limit), palette.streak)
