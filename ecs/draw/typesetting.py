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
    sharp, zoom = text.font.sharp, text.zoom * magnify
    # A sharp font is set in the canvas's pixels, and a smooth one in the picture's.
    pixels = text.size if sharp else text.size * text.zoom * magnify
    face = fonts.face(pixels, text.bold, text.font)
    enlarge, grow = 1.0, max(pixels / LARGEST_SIZE, 1.0)
    if sharp:
        enlarge = min(zoom, max(LARGEST_SIZE / max(face.height, 1), 1.0))
        grow *= max(zoom / enlarge, 1.0)
    grow = min(grow, _MOST_ENLARGED)
    scale, pitch = enlarge * grow, height_of_lines(1, text.size, text.font) * zoom
    reach = 2 * face.height * scale  # stacked marks go far beyond a line
    across, down = ANCHORS[text.anchor]
    x, y = text.x * magnify, text.y * magnify
    first = (pitch - face.height * scale) / 2 + face.ascent * scale - down * len(lines) * pitch
    for number, line in enumerate(lines):
        below = first + number * pitch
        if not -reach < y + below < size[1] + reach:
            continue
        runs = fonts.runs(line, face, enlarge)
        along = -across * sum(run.width for run in runs) * scale
        if sharp:
            along, below = _whole(along / scale) * scale, _whole(below / scale) * scale
        for run in runs:
            width = run.width * scale
            if -width - reach < x + along < size[0] + reach:
                yield run, face, _whole(x + along), _whole(y + below), enlarge, grow
            along += width


def _whole(number: float) -> int:
    """Unlike `round`, it takes every half the same way, so that moving text keeps its spacing."""
    return math.floor(number + 0.5)
