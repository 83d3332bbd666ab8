"""Bullets. They are drawn finely, since a card shows a bullet large."""

from collections.abc import Iterator

import numpy as np

from ecs import Array, Image

from ..art.sheet import Sheet, mirrored

DENSITY = 6
PULSE, SCATTER, SEEKER = 0x5CE1FF, 0xFFD95C, 0x8FA8FF


def images() -> Iterator[Image]:
    for recipe in (bolt, pellet, missile):
        yield recipe().image(recipe.__name__)


def bolt() -> Sheet:
    sheet = Sheet(12, 6, DENSITY)
    dart = sheet.polygon(mirrored((7, 0), (4, 1.3), (-8, 0))) - 0.6
    return sheet.light(dart, PULSE, reach=4)


def pellet() -> Sheet:
    sheet = Sheet(8, 6, DENSITY)
    sheet.paint(_tail(sheet, start=1, length=9, width=2.2), SCATTER)
    return sheet.light(sheet.circle(2.2, x=2), SCATTER, reach=3.7, rim=1)


def missile() -> Sheet:
    sheet = Sheet(12, 7, DENSITY)
    sheet.paint(_tail(sheet, start=-3, length=9, width=1.8), 0xD9E2FF)
    body = sheet.polygon(mirrored((8, 0), (5, 1.8), (-1, 1.8), (-4.5, 4.2), (-3.5, 0)))
    return sheet.light(body, SEEKER, reach=3, rim=1.1)


def _tail(sheet: Sheet, start: float, length: float, width: float) -> Array:
    left = np.clip(1 - (start - sheet.x) / length, 0, 1) * (sheet.x < start)
    cover: Array = left * np.clip(left - (sheet.y / width) ** 2, 0, 1)
    return cover
