"""Drawing the show that follows a pick."""

from components.cards import RevealLook, Show
from components.look import Palette
from components.screens import RunPhase
from components.weapons import WeaponDef
from ecs import Clock, Phase, Tick, TimeEffect, World, system
from ecs.easing import out_cubic
from ecs.i18n import tr
from ecs.math import saturate
from ecs.ui import Box, Pen
from systems.cards.faces import (
    EMBLEM,
    draw_emblem,
    draw_face,
    draw_reel,
    draw_shine,
    draw_sparks,
    emblem_box,
    frame_color,
    sparks_of,
)
from systems.cards.layout import card_boxes
from systems.cards.text import offer_of
from systems.hud.theme import pen_of
from systems.look import layers
from systems.rewards.pool import boons
from systems.screens import phase_of
from systems.weapons.offers import icon_of

# The share of a show that leads up to its card: a reel that spins, or two weapons that meet.
LEAD_IN = 0.3
LEAST_SPARKS = 12
PARTS_APART = 330


@system(clock=Clock.RAW, phase=Phase.RENDER)
def draw_show(tick: Tick) -> None:
    world = tick.world
    for _, (show, freeze) in world.each(Show, TimeEffect):
        if phase_of(world) is not RunPhase.PLAYING:
            return
        pen, progress = pen_of(tick, layers.CARDS), 1 - (freeze.duration or 0) / show.length
        start = card_boxes(tick.canvas, show.among)[show.picked.slot]
        (middle,) = card_boxes(tick.canvas, 1)
        box = middle._replace(x=start.x + (middle.x - start.x) * out_cubic(progress / LEAD_IN))
        if show.picked.source not in ("merges", "categories"):
            _draw_taken(pen, world, show, box, progress, leaves_at=0.55)
        elif progress >= LEAD_IN:
            _draw_taken(pen, world, show, box, (progress - LEAD_IN) / (1 - LEAD_IN), leaves_at=0.8)
        elif category := show.picked.category:
            icons = [boon.upgrade.icon for boon in boons(world, category) if boon.upgrade]
            turned = progress * show.length * world.resource(RevealLook).reel_speed
            draw_reel(pen, world, icons, box, turned)
        elif show.card.weapon:
            _draw_merge(pen, world, show.card.weapon, middle, progress / LEAD_IN)


def _draw_taken(
    pen: Pen, world: World, show: Show, box: Box, progress: float, leaves_at: float
) -> None:
    """The card bursts with light, and then its emblem sinks into the ship."""
    card, color = show.card, frame_color(world, show.card)
    gone, burst = saturate((progress - leaves_at) / (1 - leaves_at)), progress / 0.6
    for delay in 0, 0.15, 0.3:
        _draw_ring(pen, box, color, burst - delay)
    card_pen = pen.faded(1 - 2 * gone)
    draw_face(card_pen, world, card, box, lit=True)
    draw_shine(card_pen, box, burst)
    draw_sparks(pen, box, LEAST_SPARKS + sparks_of(card), color, burst)
    if card.source == "merges":
        card_pen.write(tr("LEGENDARY"), box.center[0], box.y - 60, color, size=42)
    if gone:
        offer, emblem = offer_of(world, card), emblem_box(box)
        fall = (pen.canvas.size[1] / 2 - emblem.center[1]) * gone**2
        emblem = emblem._replace(y=emblem.y + fall).grown(-0.4 * EMBLEM * gone)
        draw_emblem(pen, world, offer.icon, offer.color, emblem)


def _draw_merge(pen: Pen, world: World, legendary: WeaponDef, box: Box, progress: float) -> None:
    """The two weapons that merge rush together, inside a closing ring."""
    x, y = box.center
    _draw_ring(pen, box, world.resource(RevealLook).merge_color, 1 - progress)
    for side, part in zip((-1, 1), legendary.merged_from, strict=False):
        across = x + side * PARTS_APART * (1 - progress**3)
        emblem = Box(across - EMBLEM / 2, y - EMBLEM / 2, EMBLEM, EMBLEM)
        draw_emblem(pen, world, icon_of(part), part.color, emblem)
        name = emblem.strip(EMBLEM + 8, 30, margin=-60)
        pen.faded(3 * (0.85 - progress)).paragraph(
            name, tr(part.title), world.resource(Palette).text, size=22
        )


def _draw_ring(pen: Pen, box: Box, color: int, progress: float) -> None:
    if 0 < progress < 1:
        pen.canvas.circle(
            *box.center, 60 + 300 * out_cubic(progress), color=color, width=2 + 6 * (1 - progress),
            opacity=0.8 * (1 - progress), layer=pen.layer, screen=True,
        )  # fmt: skip
