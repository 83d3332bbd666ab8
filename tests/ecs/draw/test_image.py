import io

import numpy as np
import pygame
import pytest

from ecs.draw import Image


def test_images_are_compared_by_identity(block):
    image = block()
    assert len({image, image, block()}) == 2


def test_pixels_cannot_change_under_a_renderer():
    pixels = np.zeros((2, 2, 4), np.uint8)
    image = Image("a", pixels)
    pixels[:] = 9
    assert not image.pixels.any()
    assert not image.pixels.flags.writeable


@pytest.mark.parametrize(
    "pixels", [np.zeros((2, 2, 4)), np.zeros((2, 2, 3), np.uint8), np.zeros((0, 2, 4), np.uint8)]
)
def test_other_pixel_formats_are_refused(pixels):
    with pytest.raises(ValueError, match="'ship' needs uint8"):
        Image("ship", pixels)


def test_a_png_keeps_its_straight_alpha():
    surface, file = pygame.Surface((3, 2), pygame.SRCALPHA), io.BytesIO()
    surface.set_at((2, 1), (200, 100, 50, 25))
    pygame.image.save(surface, file, "png")
    file.seek(0)
    assert Image.load("a", file).pixels[1, 2].tolist() == [200, 100, 50, 25]


def test_a_broken_file_names_the_image():
    with pytest.raises(ValueError, match="'ship'"):
        Image.load("ship", io.BytesIO(b"not a picture"))
