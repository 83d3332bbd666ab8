"""Where the parts of a reward's screen are."""

from ecs import Canvas
from ecs.ui import Box
from systems.hud.theme import MARGIN

CARD_WIDTH, CARD_HEIGHT, CARD_GAP = 270, 400, 26
ABOVE_CENTRE = 12
LIFT = 6  # of the selected card


def card_boxes(canvas: Canvas, count: int) -> list[Box]:
    """A centred row, of cards that narrow until they all fit."""
    across, down = canvas.size
    pitch = min(CARD_WIDTH + CARD_GAP, (across - 2 * MARGIN + CARD_GAP) / count)
    left, top = (across - count * pitch + CARD_GAP) / 2, (down - CARD_HEIGHT) / 2 - ABOVE_CENTRE
    return [Box(left + n * pitch, top, pitch - CARD_GAP, CARD_HEIGHT) for n in range(count)]


def banish_box(card: Box) -> Box:
    return card.strip(card.h + 16, 30, margin=max(card.w - 190, 0) / 2)


def reroll_box(canvas: Canvas) -> Box:
    (card,) = card_boxes(canvas, 1)
    return card.strip(card.h + 58, 38)
