"""Where a text's lines go on a picture, in whichever back end."""

from collections.abc import Iterator

from ecs.draw.fonts import LARGEST_SIZE, LINE_HEIGHT, Face, Fonts
from ecs.draw.items import ANCHORS, Text

# A longer line is set in runs, so that only the part in view takes time and memory.
_LONGEST_RUN = 200
_MOST_ENLARGED = 64  # by when one stroke of a letter is wider than any screen


def runs_in_view(
    fonts: Fonts, text: Text, size: tuple[int, int], magnify: float
) -> Iterator[tuple[str, Face, int, int, float]]:
    """Each run of letters on a picture of `size` pixels, with its font, left and top.

    The last value is how much to enlarge it, where it is bigger than the largest font.
    """
    lines = fonts.lines(text.text, text.size, text.bold, text.wrap, text.font)
    pixels = text.size * text.zoom * magnify
    font, pitch = fonts.font(pixels, text.bold, text.font), pixels * LINE_HEIGHT
    grow = min(max(pixels / LARGEST_SIZE, 1.0), _MOST_ENLARGED)
    across, down = ANCHORS[text.anchor]
    first = text.y * magnify - down * len(lines) * pitch + (pitch - font.height * grow) / 2
    for number, line in enumerate(lines):
        top = first + number * pitch
        if not -pitch < top < size[1]:
            continue
        runs = [line[at : at + _LONGEST_RUN] for at in range(0, len(line), _LONGEST_RUN)]
        widths = [font.width(run) * grow for run in runs]
        left = text.x * magnify - across * sum(widths)
        for run, width in zip(runs, widths, strict=True):
            if width and -width < left < size[0]:
                yield run, font, round(left), round(top), grow
            left += width
