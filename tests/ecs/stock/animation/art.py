"""Sheets in which the red of each frame is its number."""

import numpy as np

from ecs import Image


def strip(count, name="strip", green=0, side=2):
    pixels = np.full((side, count * side, 4), 255, np.uint8)
    pixels[..., 0], pixels[..., 1] = np.arange(count).repeat(side), green
    return Image(name, pixels)


def number(image):
    return int(image.pixels[0, 0, 0])
