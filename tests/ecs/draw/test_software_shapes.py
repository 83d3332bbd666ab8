import math

import pytest

SQUARE = [(20, 20), (80, 20), (80, 80), (20, 80)]
SHAPES = {
    "rect": (lambda c, **kw: c.rect(20, 20, 60, 60, **kw), 3600),
    "frame": (lambda c, **kw: c.rect(20, 20, 60, 60, width=5, **kw), 1100),
    "solid frame": (lambda c, **kw: c.rect(20, 20, 60, 60, width=40, **kw), 3600),
    "rounded": (lambda c, **kw: c.rect(20, 20, 60, 60, corner=99, **kw), math.pi * 900),
    "round frame": (lambda c, **kw: c.rect(20, 20, 60, 60, corner=9, width=5, **kw), 1044),
    "disc": (lambda c, **kw: c.circle(50, 50, 30, **kw), math.pi * 900),
    "ring": (lambda c, **kw: c.circle(50, 50, 30, width=10, **kw), math.pi * 500),
    "polygon": (lambda c, **kw: c.polygon(SQUARE, **kw), 3600),
    "outline": (lambda c, **kw: c.polygon(SQUARE, width=5, **kw), 1200),
    "line": (lambda c, **kw: c.line(20, 10, 80, 90, width=4, **kw), 400),
    "wide line": (lambda c, **kw: c.line(20, 10, 80, 90, width=16, **kw), 1600),
}


@pytest.mark.parametrize("magnify", [1, 2])
@pytest.mark.parametrize("opacity", [1, 0.5])
@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_covers_its_area_once(canvas, picture, name, opacity, magnify):
    draw, area = SHAPES[name]
    draw(canvas, color=0xFF0000, opacity=opacity)
    frame = picture(canvas, magnify)
    assert frame.rgb.max() == pytest.approx(255 * opacity, abs=3)
    assert frame.rgb.sum() / 255 == pytest.approx(area * opacity * magnify**2, rel=0.15)
    assert frame.centre == pytest.approx((50 * magnify,) * 2, abs=1)


def test_a_translucent_rect_mixes_with_what_is_under_it(canvas, picture):
    canvas.background = 0xC86400
    canvas.rect(-10, -10, 50, 50, color=0x0064C8, opacity=0.25)
    frame = picture(canvas)
    assert frame.rgb[39, 39] == pytest.approx((150, 100, 50), abs=1)
    assert frame.colors[40, 40] == 0xC86400


def test_shapes_far_larger_than_the_view_are_clipped(canvas, picture):
    canvas.rect(-1e12, -1e12, 2e12, 2e12, corner=4, color=1)
    canvas.polygon([(-1e12, 50), (1e12, 50), (0, 1e12)], color=2)
    canvas.line(-1e6, 20, 1e6, 20, width=10, color=3)
    assert picture(canvas).colors[50, [5, 70, 20]].tolist() == [1, 2, 3]


@pytest.mark.parametrize("radius", [1e3, 1e9, 1e12])
def test_a_giant_circle_costs_no_more_than_what_is_seen(canvas, picture, radius):
    canvas.circle(0, 0, radius, color=0x10)
    canvas.circle(50, 40 + radius, radius, color=0x20)
    canvas.circle(50, 60 + radius, radius, width=20, color=0x30)
    assert picture(canvas).colors[50, [35, 45, 70, 90]].tolist() == [0x10, 0x20, 0x30, 0x20]


def test_a_giant_outline_is_clipped(canvas, picture):
    canvas.polygon(SQUARE, width=1e9, color=1)
    canvas.line(-1e12, 20, 1e12, 20, width=3, color=2)
    assert picture(canvas).colors[50, [90, 20]].tolist() == [1, 2]
