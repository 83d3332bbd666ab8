from pathlib import Path

import pygame
import pytest

from ecs.draw import Canvas, Font

SANS = Path(pygame.__file__).parent / "examples/data/sans.ttf"


@pytest.mark.parametrize("magnify", [1, 2.5, 4])
@pytest.mark.parametrize(
    "font",
    [Font.default(), Font.pixel(), Font.load(SANS), Font.load(SANS, sharp=True)],
    ids=lambda font: font.name,
)
def test_both_renderers_write_alike(drawn, picture, font, magnify):
    canvas = Canvas((100, 60))
    text = "Việt → 10\xa0km, Привет!"
    canvas.text(text, 50, 30, size=13, font=font, anchor="center", wrap=80, screen=True)
    expected = picture(canvas, magnify).rgb
    assert expected.any()
    assert abs(drawn(canvas, expected.shape[:2]) - expected).max() <= (0 if font.sharp else 16)


def test_a_changing_number_uploads_nothing(drawn, renderer):
    for text in "0123456789", "9041":
        canvas = Canvas((100, 60))
        canvas.text(text, 0, 0, size=8, font=Font.pixel(), screen=True)
        drawn(canvas)
    assert renderer._stats.new_images == 0
