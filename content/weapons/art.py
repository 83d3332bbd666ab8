"""Shots."""

from collections.abc import Iterator

import numpy as np

from ecs import Array, Image
from ecs.draw.vector import Drawing, mirrored, star, subtract

DENSITY = 4
PULSE, NEEDLER, SCATTER, FLAK, SEEKER = 0x5CE1FF, 0xE6F0FF, 0xFFD95C, 0xC6F25A, 0x8FA8FF
MORTAR, LANCE, STINGER, TORCH, BLADES = 0x4DB8FF, 0xE08CFF, 0xF5FF7A, 0xFFA53D, 0x5CFFD6
TEMPEST, STARBURST, ARMADA, PRISM, CORONA = 0x9CF6FF, 0xFFEE8C, 0xB0A0FF, 0xFFB8FF, 0xFFC24D


def images() -> Iterator[Image]:
    for recipe in (
        bolt, needle, pellet, flak_shell, shard, missile, arc_shell, sting, blade,
        lightning, star_shell, warhead, small_sun,
    ):  # fmt: skip
        yield recipe().image(recipe.__name__)


def bolt() -> Drawing:
    drawing = Drawing(12, 6, DENSITY)
    dart = drawing.polygon(mirrored((7, 0), (4, 1.3), (-8, 0))) - 0.6
    return drawing.light(dart, PULSE, reach=4)


def pellet() -> Drawing:
    drawing = Drawing(8, 6, DENSITY)
    drawing.paint(_tail(drawing, start=1, length=9, width=2.2), SCATTER)
    return drawing.light(drawing.circle(2.2, x=2), SCATTER, reach=3.7, rim=1)


def missile() -> Drawing:
    drawing = Drawing(12, 7, DENSITY)
    drawing.paint(_tail(drawing, start=-3, length=9, width=1.8), 0xD9E2FF)
    body = drawing.polygon(mirrored((8, 0), (5, 1.8), (-1, 1.8), (-4.5, 4.2), (-3.5, 0)))
    return drawing.light(body, SEEKER, reach=3, rim=1.1)


def needle() -> Drawing:
    drawing = Drawing(13, 3, DENSITY)
    return drawing.light(drawing.path((-10, 0), (10, 0)) - 0.55, NEEDLER, reach=2.4, rim=0.3)


def flak_shell() -> Drawing:
    drawing = Drawing(10, density=DENSITY)
    drawing.neon(drawing.polygon(star(3, 5.5, 5.5)), FLAK, reach=4, width=1.2)
    return drawing.light(drawing.circle(1.8), FLAK, reach=3)


def shard() -> Drawing:
    drawing = Drawing(7, 5, DENSITY)
    return drawing.light(drawing.polygon(mirrored((4.5, 0), (-3, 2), (-1.5, 0))), FLAK, reach=2.5)


def arc_shell() -> Drawing:
    drawing = Drawing(9, density=DENSITY)
    drawing.neon(drawing.circle(4.2), MORTAR, reach=4.5, width=1.2)
    return drawing.light(drawing.circle(2), MORTAR, reach=2)


def sting() -> Drawing:
    drawing = Drawing(8, 6, DENSITY)
    barb = drawing.polygon(mirrored((5.5, 0), (0, 1.3), (-4.5, 3.4), (-2.5, 0)))
    return drawing.light(barb, STINGER, reach=2.5)


def blade() -> Drawing:
    drawing = Drawing(15, density=DENSITY)
    crescent = subtract(drawing.circle(11, x=-1), drawing.circle(11.5, x=-6.5))
    return drawing.light(crescent, BLADES, reach=3, rim=1.4)


def lightning() -> Drawing:
    drawing = Drawing(20, 8, DENSITY)
    jagged = drawing.path((-16, 0), (-7, -2.5), (-4, 2.5), (5, -2.5), (8, 2), (16, 0)) - 0.9
    return drawing.light(jagged, TEMPEST, reach=4, rim=0.5)


def star_shell() -> Drawing:
    drawing = Drawing(11, density=DENSITY)
    return drawing.light(drawing.polygon(star(4, 8, 2.6)), STARBURST, reach=4, rim=1)


def warhead() -> Drawing:
    drawing = Drawing(13, 9, DENSITY)
    body = drawing.polygon(mirrored((9, 0), (5, 3), (-3, 3), (-7, 5.5), (-5.5, 0)))
    return drawing.light(body, ARMADA, reach=3.5, rim=1.6)


def small_sun() -> Drawing:
    drawing = Drawing(22, density=3)
    drawing.glow(drawing.circle(8), TORCH, reach=14, strength=0.9)
    drawing.fill(drawing.polygon(star(7, 15, 8.5)), TORCH)
    return drawing.light(drawing.circle(8.5), CORONA, reach=3, rim=2.5)


def _tail(drawing: Drawing, start: float, length: float, width: float) -> Array:
    left = np.clip(1 - (start - drawing.x) / length, 0, 1) * (drawing.x < start)
    cover: Array = left * np.clip(left - (drawing.y / width) ** 2, 0, 1)
    return cover
