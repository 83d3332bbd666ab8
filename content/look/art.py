"""The white pictures that effects tint, and the engine's flame."""

from collections.abc import Iterator

import numpy as np

from ecs import Image
from ecs.draw.vector import Drawing, union

from ..art import WHITE, overlays


def images() -> Iterator[Image]:
    for recipe in (glow, spark, ring, splinter, smoke, bubble, chevron, flame):
        yield recipe().image(recipe.__name__)
    # For pictures that bring none of their own.
    yield from overlays("any", Drawing(23).circle(13), 23)


def glow() -> Drawing:
    drawing = Drawing(10)
    return drawing.glow(drawing.circle(1), WHITE, reach=9, strength=1)


def spark() -> Drawing:
    drawing = Drawing(5, 2)
    streak = drawing.path((-3, 0), (3, 0)) - 0.55
    return drawing.glow(streak, WHITE, reach=1.4).fill(streak)


def ring() -> Drawing:
    drawing = Drawing(10, density=8)
    edge = drawing.circle(9.4)
    return drawing.paint(0.35 * np.exp(edge * 0.9) * (edge < 0)).fill(abs(edge) - 0.2)


def splinter() -> Drawing:
    """A piece of a neon hull."""
    drawing = Drawing(7)
    piece = abs(drawing.polygon([(-4, 1), (1.5, -2.2), (3.5, 1.6)])) - 0.4
    return drawing.glow(piece, WHITE, reach=2.2).fill(piece)


def smoke() -> Drawing:
    drawing = Drawing(10, density=2)
    lobes = union(
        drawing.circle(1, 2, 1), drawing.circle(1, -2.5, 1.5), drawing.circle(1, -0.5, -2.5)
    )
    return drawing.glow(lobes, WHITE, reach=7, strength=0.7)


def bubble() -> Drawing:
    drawing = Drawing(26)
    edge = drawing.circle(21)
    return drawing.paint(0.6 * np.exp(-abs(edge) / np.where(edge < 0, 4, 1))).fill(abs(edge) - 0.5)


def chevron() -> Drawing:
    drawing = Drawing(5, 9)
    mark = drawing.path((-2, -6), (2, 0), (-2, 6)) - 0.7
    return drawing.glow(mark, WHITE, reach=2).fill(mark)


def flame() -> Drawing:
    """Its root is at the centre, so scaling it leaves the root on the nozzle."""
    drawing = Drawing(24, 8)
    tongue = drawing.polygon([(0, 0), (-4, 3), (-20, 0), (-4, -3)])
    return drawing.light(tongue, 0x4DB8FF, reach=4, rim=1.3)
