"""The logo's letters and the title screen's planet, in white, to be tinted."""

from collections.abc import Iterator

import numpy as np

from ecs import Image
from ecs.draw.vector import Drawing, Point, subtract, union
from systems.menus.title import LETTER_BORDER

from ..art import WHITE

HALF_HEIGHT, HALF_WIDTH, SLANT, STROKE = 40, 30, 0.16, 6.5
# Strokes on a square from -1 to 1.
LETTERS: dict[str, list[list[Point]]] = {
    "s": [
        [(1, -1), (-0.6, -1), (-1, -0.7), (-1, -0.3), (-0.6, 0), (0.6, 0)],
        [(0.6, 0), (1, 0.3), (1, 0.7), (0.6, 1), (-1, 1)],
    ],
    "t": [[(-1, -1), (1, -1)], [(0, -1), (0, 1)]],
    "i": [[(0, -1), (0, 1)]],
    "l": [[(-1, -1), (-1, 0.7), (-0.6, 1), (1, 1)]],
    "f": [[(1, -1), (-0.6, -1), (-1, -0.7), (-1, 1)], [(-1, 0), (0.5, 0)]],
    "r": [
        [(-1, 1), (-1, -1), (0.6, -1), (1, -0.7), (1, -0.2), (0.6, 0.1), (-1, 0.1)],
        [(0.1, 0.1), (1, 1)],
    ],
    "e": [[(1, -1), (-0.6, -1), (-1, -0.7), (-1, 0.7), (-0.6, 1), (1, 1)], [(-1, 0), (0.5, 0)]],
}


def images() -> Iterator[Image]:
    for name, strokes in LETTERS.items():
        yield letter(strokes).image(f"logo_{name}")
    yield planet().image("title_planet")


def letter(strokes: list[list[Point]]) -> Drawing:
    half_width = HALF_WIDTH * max(abs(x) for stroke in strokes for x, _ in stroke)
    drawing = Drawing(half_width + LETTER_BORDER, HALF_HEIGHT + LETTER_BORDER, density=1.5)
    lines = (
        drawing.path(
            *((x * HALF_WIDTH - y * HALF_HEIGHT * SLANT, y * HALF_HEIGHT) for x, y in stroke)
        )
        for stroke in strokes
    )
    tube = union(*lines) - STROKE
    drawing.glow(tube, WHITE, reach=16, strength=0.55).fill(tube, brightness=0.3)
    return drawing.fill(abs(tube + 1.2) - 1.4)


def planet() -> Drawing:
    drawing = Drawing(40, density=2)
    globe, lean = drawing.circle(23), drawing.y + 0.35 * drawing.x
    ring = abs(np.hypot(drawing.x / 3.6, lean) - 10) - 0.45
    drawing.neon(globe, WHITE, reach=10)
    drawing.paint((globe < -1) * (0.16 + 0.12 * np.sin(lean / 2.2)))
    return drawing.fill(subtract(ring, np.maximum(globe, lean)))
