"""Drawing one card: its face, its spinning reel, and the light on it."""

import math
from collections.abc import Sequence

from components.cards import RevealLook
from components.look import Palette
from components.rewards import Card
from ecs import Image, World
from ecs.easing import out_cubic
from ecs.math import saturate
from ecs.ui import Box, Pen
from systems.cards.text import offer_of, ribbon_of
from systems.geometry import GOLDEN_ANGLE

CORNER, PADDING = 14, 16
EMBLEM = 104
REEL_PITCH = 118
SHINE_WIDTH, SHINE_SLANT = 46, 110
MERGE_SPARKS = 48
HALO = ((3, 0.34), (6, 0.17), (9, 0.07))  # how far out, and how strong


def frame_color(world: World, card: Card) -> int:
    if card.source == "merges":
        return world.resource(RevealLook).merge_color
    return card.rarity.color if card.rarity else card.subject.color


def sparks_of(card: Card) -> int:
    return MERGE_SPARKS if card.source == "merges" else card.rarity.sparks if card.rarity else 0


def emblem_box(card: Box) -> Box:
    return card.strip(44, EMBLEM, margin=(card.w - EMBLEM) / 2)


def draw_face(pen: Pen, world: World, card: Card, box: Box, lit: bool) -> None:
    palette, offer, color = world.resource(Palette), offer_of(world, card), frame_color(world, card)
    is_merge = card.source == "merges"
    pen.fill(box, palette.panel, corner=CORNER)
    if lit or is_merge:
        pen.fill(box, color, opacity=0.16 if is_merge else 0.08, corner=CORNER)
    for out, opacity in HALO if lit else ():
        pen.fill(box.grown(out), color, opacity=opacity, width=3, corner=CORNER + out)
    pen.fill(box, color, opacity=1 if lit or is_merge else 0.5, width=2 + lit, corner=CORNER)
    pen.paragraph(
        box.strip(14, 20, margin=42), offer.tag, color if is_merge else offer.color, size=14
    )
    draw_emblem(pen, world, offer.icon, offer.color, emblem_box(box))
    pen.paragraph(box.strip(152, 36, PADDING), offer.title, palette.text, size=25)
    text_height = 24 if card.category else 56
    pen.paragraph(
        box.strip(190, text_height, PADDING), offer.text, palette.faint, size=15, anchor="midtop"
    )
    rule = 194 + text_height
    pen.fill(box.strip(rule, 1, PADDING), palette.edge)
    ribbon = ribbon_of(card)
    effects = box.strip(rule + 6, box.h - rule - (48 if ribbon else 18), PADDING)
    pen.paragraph(effects, "\n".join(offer.effects), palette.text, size=19)
    if ribbon:
        band = box.strip(box.h - 38, 26, margin=12)
        pen.fill(band, color, corner=7)
        pen.paragraph(band, ribbon, palette.panel, size=15)


def draw_emblem(pen: Pen, world: World, icon: Image | None, color: int, box: Box) -> None:
    halo = world.resource(RevealLook).halo
    pen.canvas.sprite(
        halo, *box.center, scale=1.7 * box.w * halo.density / halo.pixels.shape[1], tint=color,
        opacity=0.5 * pen.opacity, layer=pen.layer, screen=True,
    )  # fmt: skip
    pen.image(box, icon)


def draw_reel(pen: Pen, world: World, icons: Sequence[Image], box: Box, turned: float) -> None:
    """A card's back, down which `turned` pictures have rolled."""
    palette, (x, y) = world.resource(Palette), box.center
    pen.fill(box, palette.panel, corner=CORNER)
    pen.fill(box.strip((box.h - REEL_PITCH) / 2, REEL_PITCH, margin=2), palette.edge, opacity=0.45)
    pen.fill(box, palette.edge, width=2, corner=CORNER)
    whole, part = divmod(turned, 1)
    reach = (box.h - EMBLEM) / 2
    for row in range(-2, 2) if icons else ():
        down = (row + part) * REEL_PITCH
        place = Box(x - EMBLEM / 2, y + down - EMBLEM / 2, EMBLEM, EMBLEM)
        pen.faded(1.3 * (1 - abs(down) / reach)).image(place, icons[int(whole - row) % len(icons)])


def draw_shine(pen: Pen, box: Box, progress: float) -> None:
    """A slanted band of light, `progress` of the way down the card."""
    if not 0 < progress < 1:
        return
    inner = box.grown(-4)
    top = progress * (inner.h + SHINE_WIDTH + SHINE_SLANT) - SHINE_WIDTH
    points = []
    for edge, way in (top, 1), (top + SHINE_WIDTH, -1):
        # Each edge bends where it meets the top or the foot of the card.
        bends = sorted(
            [0, saturate(edge / SHINE_SLANT), saturate((edge - inner.h) / SHINE_SLANT), 1]
        )
        for across in bends[::way]:
            down = min(max(edge - across * SHINE_SLANT, 0), inner.h)
            points.append((inner.x + across * inner.w, inner.y + down))
    pen.canvas.polygon(points, opacity=0.22 * pen.opacity, layer=pen.layer, screen=True)


def draw_sparks(pen: Pen, box: Box, count: int, color: int, progress: float) -> None:
    """Streaks that fly out from the edge of a box."""
    if not 0 < progress < 1:
        return
    x, y = box.center
    for spark in range(count):
        dx, dy = math.cos(spark * GOLDEN_ANGLE), math.sin(spark * GOLDEN_ANGLE)
        edge = 1 / max(abs(dx) * 2 / box.w, abs(dy) * 2 / box.h)
        near = edge + out_cubic(progress) * (40 + spark * 37 % 90)
        far = near + 26 * (1 - progress)
        pen.canvas.line(
            x + dx * near, y + dy * near, x + dx * far, y + dy * far, color=color, width=3,
            opacity=(1 - progress) * pen.opacity, layer=pen.layer, screen=True,
        )  # fmt: skip
