"""The white pictures that effects tint, and the engine's flame."""

from collections.abc import Iterator

import numpy as np

from ecs import Image

from ..art.craft import overlays
from ..art.sheet import WHITE, Sheet, union


def images() -> Iterator[Image]:
    for recipe in (glow, spark, ring, splinter, smoke, bubble, chevron, flame):
        yield recipe().image(recipe.__name__)
    # For pictures that bring none of their own.
    yield from overlays("any", Sheet(23).circle(13), 23)


def glow() -> Sheet:
    sheet = Sheet(10)
    return sheet.glow(sheet.circle(1), WHITE, reach=9, strength=1)


def spark() -> Sheet:
    sheet = Sheet(5, 2)
    streak = sheet.path((-3, 0), (3, 0)) - 0.55
    return sheet.glow(streak, WHITE, reach=1.4).fill(streak)


def ring() -> Sheet:
    sheet = Sheet(10, density=8)
    edge = sheet.circle(9.4)
    return sheet.paint(0.35 * np.exp(edge * 0.9) * (edge < 0)).fill(abs(edge) - 0.2)


def splinter() -> Sheet:
    """A piece of a neon hull."""
    sheet = Sheet(7)
    piece = abs(sheet.polygon([(-4, 1), (1.5, -2.2), (3.5, 1.6)])) - 0.4
    return sheet.glow(piece, WHITE, reach=2.2).fill(piece)


def smoke() -> Sheet:
    sheet = Sheet(10, density=2)
    lobes = union(sheet.circle(1, 2, 1), sheet.circle(1, -2.5, 1.5), sheet.circle(1, -0.5, -2.5))
    return sheet.glow(lobes, WHITE, reach=7, strength=0.7)


def bubble() -> Sheet:
    sheet = Sheet(26)
    edge = sheet.circle(21)
    return sheet.paint(0.6 * np.exp(-abs(edge) / np.where(edge < 0, 4, 1))).fill(abs(edge) - 0.5)


def chevron() -> Sheet:
    sheet = Sheet(5, 9)
    mark = sheet.path((-2, -6), (2, 0), (-2, 6)) - 0.7
    return sheet.glow(mark, WHITE, reach=2).fill(mark)


def flame() -> Sheet:
    """Its root is at the centre, so scaling it leaves the root on the nozzle."""
    sheet = Sheet(24, 8)
    tongue = sheet.polygon([(0, 0), (-4, 3), (-20, 0), (-4, -3)])
    return sheet.light(tongue, 0x4DB8FF, reach=4, rim=1.3)
