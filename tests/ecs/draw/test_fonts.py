import pygame
import pytest

from ecs.draw.fonts import Fonts
from ecs.draw.software import SoftwareRenderer


@pytest.mark.parametrize(
    "text",
    ["", "\0", "a\0b", "\n\n", "\r\t", "\ud800", "\u200b", "日本語 مرحبا 🙂", "W" * 20_000],
    ids=lambda text: ascii(text[:8]),
)
@pytest.mark.parametrize("wrap", [None, 1, 80])
def test_any_string_is_safe(canvas, picture, text, wrap):
    text = text[:500] if wrap else text
    canvas.text("ok\n" + text, 0, 0, wrap=wrap)
    assert picture(canvas).colors.any()
    assert canvas.measure(text, wrap=wrap)[1] >= 24


@pytest.mark.parametrize(
    ("anchor", "across", "down"), [("topleft", 0, 0), ("center", 0.5, 0.5), ("bottomright", 1, 1)]
)
def test_text_fills_the_measured_box_at_its_anchor(canvas, picture, anchor, across, down):
    w, h = canvas.measure("Hg\nHH")
    canvas.text("Hg\nHH", 50, 50, anchor=anchor)
    left, top = 50 - w * across, 50 - h * down
    assert picture(canvas).box == pytest.approx((left, top, left + w, top + h), abs=7)


def test_wrapping_breaks_at_spaces_and_loses_nothing():
    fonts = Fonts()
    lines = fonts.lines("one two three " + "x" * 30, 20, False, 90)
    assert lines[:2] == ["one two", "three"]
    assert "".join(lines[2:]) == "x" * 30
    assert max(fonts.face(20, False).width(line) for line in lines) <= 90


def test_text_scales_with_the_surface(canvas, picture):
    canvas.text("one two three", 5, 5, wrap=90)
    # Glyphs advance by whole pixels, so widths differ by a few percent between sizes.
    assert picture(canvas, 3).box == pytest.approx(
        [3 * n for n in picture(canvas).box], rel=0.05, abs=3
    )


def test_one_text_at_two_opacities(canvas, picture):
    canvas.text("H", 0, 0, color=0x00FF00, opacity=0.5)
    canvas.text("H", 50, 0, color=0x00FF00)
    rgb = picture(canvas).rgb
    assert rgb[:50].max((0, 1)) == pytest.approx((0, 128, 0), abs=2)
    assert rgb[50:].max((0, 1)) == pytest.approx((0, 255, 0), abs=1)


def test_text_outlives_the_font_module(canvas, picture):
    renderer = SoftwareRenderer()
    canvas.text("a", 0, 0)
    before = canvas.measure("a"), picture(canvas, renderer=renderer).box
    pygame.font.quit()
    assert (canvas.measure("a"), picture(canvas, renderer=renderer).box) == before


def test_text_beyond_the_largest_font_goes_on_growing(canvas, picture):
    def stem_width(size):
        canvas.clear()
        canvas.text("l", 300, 300, size=size, anchor="center", screen=True)
        return (picture(canvas).rgb[:, 300, 0] > 128).sum()

    canvas.size = 600, 600
    assert stem_width(3000) == pytest.approx(3 * stem_width(1000), abs=6)
    for y in range(-4000, 1000, 250):  # each edge of the line, in and out of view
        canvas.text("l", 0, y, size=3000, screen=True)
    assert picture(canvas).rgb.any()
