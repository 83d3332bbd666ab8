import math

import numpy as np
import pytest

from ecs.draw.vector import Drawing, mirrored, star, subtract, union

SQUARE = [(-4, -4), (4, -4), (4, 4), (-4, 4)]


def pixel(image, x, y):
    height, width, _ = image.pixels.shape
    row, column = height // 2 + int(y * image.density), width // 2 + int(x * image.density)
    return image.pixels[row, column].tolist()


@pytest.mark.parametrize(
    ("make", "area"),
    [
        (lambda d: d.circle(5, x=2), 25 * math.pi),
        (lambda d: d.polygon(SQUARE), 64),
        (lambda d: d.polygon([*SQUARE, SQUARE[0]]), 64),
        (lambda d: d.path((-5, 0), (5, 0)) - 1, 20 + math.pi),
        (lambda d: d.polygon(mirrored((6, 0), (0, 3), (-6, 0))), 36),
        (lambda d: d.polygon(star(4, 8, 3)), 4 * 8 * 3 * math.sin(math.pi / 4)),
        (lambda d: subtract(d.polygon(SQUARE), d.circle(2)), 64 - 4 * math.pi),
        (lambda d: union(d.circle(2, x=-5), d.circle(2, x=5)), 8 * math.pi),
    ],
)
def test_a_filled_shape_covers_its_area(make, area):
    drawing = Drawing(10, density=4)
    image = drawing.fill(make(drawing)).image("shape")
    assert image.pixels[..., 3].sum() / 255 / 4**2 == pytest.approx(area, rel=0.01)


def test_the_image_is_centred_with_y_down():
    drawing = Drawing(10, 6, density=2)
    image = drawing.fill(drawing.circle(1.5, x=6, y=3), 0x336699).image("dot")
    assert (image.name, image.pixels.shape, image.density) == ("dot", (24, 40, 4), 2)
    assert (pixel(image, 6, 3), pixel(image, 6, -3)[3]) == ([0x33, 0x66, 0x99, 255], 0)


def test_a_glow_keeps_its_colour_and_fades_out_at_its_reach():
    drawing = Drawing(10)
    image = drawing.glow(drawing.circle(2), 0xFF8000, reach=5).image("halo")
    near, far, beyond = (pixel(image, x, 0) for x in (2, 5, 7))
    assert near[:3] == far[:3] == [255, 128, 0]
    assert 128 > near[3] > far[3] > beyond[3] == 0


def test_a_light_is_white_inside_and_neon_is_dark():
    light, neon = Drawing(10), Drawing(10)
    light.light(light.circle(7), 0xFF0000, reach=2)
    neon.neon(neon.circle(7), 0xFF0000)
    assert pixel(light.image("light"), 0, 0) == [255, 255, 255, 255]
    assert pixel(neon.image("neon"), 0, 0)[0] < 50 < pixel(neon.image("neon"), 7, 0)[0]


def test_later_paint_blends_over_earlier():
    drawing = Drawing(2)
    drawing.paint(np.array(1), 0xFF0000).paint(np.array(0.2), 0x0000FF)
    assert pixel(drawing.image("blend"), 0, 0) == [204, 0, 51, 255]


@pytest.mark.parametrize(
    "call",
    [
        lambda: Drawing(0),
        lambda: Drawing(1, -1),
        lambda: Drawing(1, density=math.nan),
        lambda: Drawing(1).path((0, 0)),
        lambda: Drawing(1).polygon([]),
    ],
)
def test_bad_arguments_are_refused(call):
    with pytest.raises(ValueError, match=r"must be finite|at least 2 points"):
        call()
