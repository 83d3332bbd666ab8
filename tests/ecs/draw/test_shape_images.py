import math

import pytest

from ecs import Image, Sprite, World


@pytest.mark.parametrize(
    ("make", "area", "side"),
    [
        (lambda: Image.circle(10), math.pi * 100, 20),
        (lambda: Image.rect(30, 7), 210, 30),
        (lambda: Image.rect(30, 10, corner=99), 200 + math.pi * 25, 30),
        (lambda: Image.polygon([(0, 0), (20, 0), (20, 0), (5, 5), (0, 20)]), 100, 40),
    ],
)
def test_a_shape_has_its_area_and_is_made_once(make, area, side):
    image = make()
    assert image.pixels[..., 3].sum() / 255 / image.density**2 == pytest.approx(area, rel=0.01)
    assert image.side == side
    assert make() is image


def test_a_polygon_keeps_its_origin_and_its_colour():
    pixels = Image.polygon([(2, 2), (8, 2), (8, 8), (2, 8)], 0x102030).pixels
    assert pixels[26, 26].tolist() == [0x10, 0x20, 0x30, 255]
    assert not pixels[:16, :, 3].any()


def test_shapes_that_differ_can_share_a_world():
    world = World()
    for image in Image.circle(4), Image.circle(4.0, color=0xFF0000), Image.circle(radius=4):
        world.spawn(Sprite(image))
    assert len(world.catalog(Image)) == 2


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Image.circle(0), "radius"),
        (lambda: Image.circle(4, (1, 2, 300)), "color must be an int"),
        (lambda: Image.rect(1e9, 1), "at most 2048"),
        (lambda: Image.polygon([(0, 0), (1, 1)]), "three or more"),
        (lambda: Image.polygon([(0, 0), (1, 1), (math.nan, 1)]), "finite"),
    ],
)
def test_a_bad_shape_is_named(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
