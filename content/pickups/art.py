"""The chest, the box, the star and the wheel, and the lights around them."""

import math
from collections.abc import Iterator

import numpy as np

from ecs import Image
from ecs.draw.vector import Drawing, star, union

from ..art import WHITE


def images() -> Iterator[Image]:
    for recipe in chest, box, shooting_star, wheel:
        drawing = Drawing(19, density=4)
        recipe(drawing)
        yield drawing.image(f"pickup_{recipe.__name__}")
    drawing = Drawing(40, density=1)
    yield drawing.glow(drawing.circle(0), WHITE, reach=40, strength=1).image("pickup_halo")
    drawing = Drawing(60, 11, density=2)
    along = (drawing.x + 60) / 120
    streak = along**1.5 * np.exp(-((drawing.y / (0.8 + 4.2 * along)) ** 2))
    yield drawing.paint(streak * np.clip((0.998 - along) * 20, 0, 1)).image("pickup_tail")


def chest(drawing: Drawing) -> None:
    color = 0xFFB35C
    body = drawing.polygon([(-13, 9), (-13, -4), (-9, -9), (9, -9), (13, -4), (13, 9)])
    straps = union(
        *(drawing.path((x, -9), (x, 9)) for x in (-7.5, 7.5)), drawing.path((-13, -1), (13, -1))
    )
    drawing.neon(body, color, reach=5).fill(straps - 0.5, color)
    drawing.light(drawing.path((0, -1.5), (0, 1.5)) - 2.2, color, reach=4)


def box(drawing: Drawing) -> None:
    color = 0xC58BFF
    corners = [(y, x) for x, y in star(3, 13, 13)]
    edges = union(*(drawing.path((0, 0), corner) for corner in corners[::2]))
    drawing.neon(drawing.polygon(corners), color, reach=5).fill(edges - 0.55, color)
    drawing.light(drawing.polygon(star(4, 6.5, 2.2)), color, reach=4)


def shooting_star(drawing: Drawing) -> None:
    points = [(y, -x) for x, y in star(5, 13, 5.6)]
    drawing.light(drawing.polygon(points), 0xFFE98A, reach=6, rim=1.8)


def wheel(drawing: Drawing) -> None:
    color, disc = 0xFFD95C, drawing.circle(12.5)
    drawing.neon(disc, color, reach=5)
    eighth = np.floor(np.arctan2(drawing.y, drawing.x) / math.tau * 8) % 4
    for place, paint in enumerate((0x5CE1FF, 0xC58BFF, 0xC6F25A, 0xFFB35C)):
        drawing.fill(np.where(eighth == place, disc + 2, 1), paint, brightness=0.8)
    rim = star(4, 10.5, 10.5)
    drawing.fill(union(*(drawing.path(rim[n], rim[n + 4]) for n in range(4))) - 0.55, 0x0D1226)
    drawing.light(drawing.circle(2.6), color, reach=2)
    drawing.light(drawing.polygon([(-3, -16), (3, -16), (0, -9.5)]), color, reach=2)
