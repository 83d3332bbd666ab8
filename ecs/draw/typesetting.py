"""Where a text's lines go on a picture, in whichever back end."""

import math
from collections.abc import Iterator

from ecs.draw.fonts import LARGEST_SIZE, Fonts, height_of_lines
from ecs.draw.items import ANCHORS, Text
from ecs.draw.lettering.face import Face, Run

_MOST_ENLARGED = 64  # by when one stroke of a letter is wider than any screen


def runs_in_view(
    fonts: Fonts, text: Text, size: tuple[int, int], magnify: float
) -> Iterator[tuple[Run, Face, int, int, float, float]]:
    """Each run of letters on a picture of `size` pixels, with its face, left and baseline.

    The last values say how much to enlarge it: first with no smoothing, which is for a sharp font,
    and then with, where it is bigger than the largest font.
    """
    lines = fonts.lines(text.text, text.size, text.bold, text.wrap, text.font)
    pixels, sharp = text.size * text.zoom * magnify, text.font.sharp
    grow = min(max(pixels / LARGEST_SIZE, 1.0), _MOST_ENLARGED)
    # A sharp font is set in the canvas's pixels, and a smooth one in the picture's.
    face = fonts.face(text.size if sharp else pixels, text.bold, text.font)
    enlarge = min(pixels, LARGEST_SIZE) / min(text.size, LARGEST_SIZE) if sharp else 1.0
    scale, pitch = enlarge * grow, height_of_lines(1, text.size, text.font) * text.zoom * magnify
    across, down = ANCHORS[text.anchor]
    x, y = text.x * magnify, text.y * magnify
    first = (pitch - face.height * scale) / 2 + face.ascent * scale - down * len(lines) * pitch
    for number, line in enumerate(lines):
        below = first + number * pitch
        # Stacked marks reach far beyond a line.
        if not (-pitch < y + below < size[1] + 2 * pitch and scale):
            continue
        runs = fonts.runs(line, face, enlarge)
        along = -across * sum(run.width for run in runs) * scale
        if sharp:
            along, below = _whole(along / scale) * scale, _whole(below / scale) * scale
        for run in runs:
            width = run.width * scale
            if -width - pitch < x + along < size[0] + pitch:
                yield run, face, _whole(x + along), _whole(y + below), enlarge, grow
            along += width


def _whole(number: float) -> int:
    """Unlike `round`, it takes every half the same way, so that moving text keeps its spacing."""
    return math.floor(number + 0.5)
