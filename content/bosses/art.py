"""The bosses. Each is a body, with small parts that are drawn many times around it."""

import math
from collections.abc import Iterator

import numpy as np

from ecs import Array, Image

from ..art.sheet import WHITE, Point, Sheet, mirrored, star, union

WARDEN, SOVEREIGN, GOLD = 0x3DF0D0, 0xC77DFF, 0xFFD06B


def images() -> Iterator[Image]:
    for body, half in ((warden, 40), (sovereign, 50)):
        sheet = Sheet(half, density=2)
        silhouette = body(sheet)
        yield sheet.image(body.__name__)
        # Faint, since a boss is hit all the time.
        flash = Sheet(half, density=2).paint(0.3 * np.clip(0.5 - silhouette, 0, 1))
        yield flash.image(f"{body.__name__}_flash")
    parts = warden_plate, boss_fang, sovereign_blade, sovereign_gem, boss_halo, boss_eye
    for part in (*parts, arena_post, hazard_sign):
        yield part().image(part.__name__)


def warden(sheet: Sheet) -> Array:
    """A vault door: a hexagon with six bolts."""
    wedge = _folded(sheet, 6)
    body = wedge.x - 28
    sheet.neon(body, WARDEN, reach=8, width=2)
    sheet.fill(np.maximum(wedge.path((14, 8.08), (27, 15.6)) - 0.5, body), WARDEN, brightness=0.7)
    sheet.fill(abs(wedge.x - 22) - 0.4, WARDEN, brightness=0.5)
    sheet.light(wedge.circle(1.7, x=18), WARDEN, reach=3)
    sheet.fill(sheet.circle(13), WARDEN, brightness=0.05).fill(abs(sheet.circle(13)) - 0.7, WARDEN)
    return body


def sovereign(sheet: Sheet) -> Array:
    """A crown seen from above: one eight-pointed star inside another."""
    wedge = _folded(sheet, 8)
    body = wedge.polygon([(-9, 0), (30, -13), (43, 0), (29, 12), (20, 20)])
    body = np.maximum(body, wedge.x * 0.66 + wedge.y * 0.75 - 28.4)
    sheet.neon(body, SOVEREIGN, reach=7, width=2)
    sheet.fill(wedge.path((16, 6.6), (33, 0)) - 0.6, GOLD, brightness=0.9)
    sheet.light(wedge.circle(1.3, x=21.5), GOLD, reach=3, rim=0.6)
    sheet.fill(sheet.circle(15), SOVEREIGN, brightness=0.05)
    sheet.fill(abs(sheet.circle(15)) - 0.8, GOLD)
    return body


def warden_plate() -> Sheet:
    sheet = Sheet(12, 22, density=2)
    plate = mirrored((5, 0), (4, 9), (-1, 17), (-6, 13), (-4, 0))
    sheet.neon(sheet.polygon(plate), WARDEN, reach=5)
    return sheet.light(sheet.path((0.4, -6), (0.4, 6)) - 0.7, WARDEN, reach=2, rim=0.4)


def boss_fang() -> Sheet:
    sheet = Sheet(16, 10, density=2)
    return sheet.neon(sheet.polygon(mirrored((12, 0), (-5, 5), (-10, 0))), WHITE, reach=4)


def sovereign_blade() -> Sheet:
    sheet = Sheet(23, 13, density=2)
    blade: list[Point] = [(19, -5), (4, 6), (-10, 7), (-18, 0), (-8, -3), (3, -1)]
    sheet.neon(sheet.polygon(blade), GOLD, reach=4)
    return sheet.light(sheet.circle(1.4, x=-8, y=2), GOLD, reach=2.5)


def sovereign_gem() -> Sheet:
    sheet = Sheet(10, density=2)
    return sheet.light(sheet.polygon(star(2, 6.5, 3.5)), WHITE, reach=3.5)


def boss_halo() -> Sheet:
    """One dash of a ring."""
    sheet = Sheet(4, 9, density=2)
    dash = sheet.path((0, -5), (0, 5)) - 0.6
    return sheet.glow(dash, WHITE, reach=3).fill(dash)


def boss_eye() -> Sheet:
    sheet = Sheet(13)
    iris = sheet.circle(7.5)
    sheet.glow(iris, WHITE, reach=5.5, strength=0.8).fill(iris)
    return sheet.fill(np.hypot((sheet.x - 2) * 2.4, sheet.y) - 5.5, brightness=0.05)


def arena_post() -> Sheet:
    """A length of wall, with the arena toward -x. Its ends fade into its neighbours'."""
    sheet = Sheet(26, 14, density=2)
    ends = np.clip((13.8 - abs(sheet.y)) / 3.6, 0, 1)
    haze = np.where(sheet.x > 0, 0.45 * (1 - sheet.x / 26) ** 2, 0.4 * np.exp(sheet.x / 2.5))
    sheet.paint(ends * np.maximum(haze, np.clip(1.6 - abs(sheet.x), 0, 1)))
    return sheet.fill(sheet.path((13, -6), (7, 0), (13, 6)) - 0.7)


def hazard_sign() -> Sheet:
    sheet = Sheet(13, density=2)
    frame = sheet.path((0, -10), (10, 7), (-10, 7), (0, -10)) - 0.7
    return sheet.fill(union(frame, sheet.path((0, -3.5), (0, 0.8)) - 0.9, sheet.circle(1, y=4)))


def _folded(sheet: Sheet, sides: int) -> Sheet:
    """A kaleidoscope: a shape made on it, along +x, is repeated on every side of `sheet`."""
    wedge, step = Sheet(1), math.tau / sides
    turn = abs((np.arctan2(sheet.y, sheet.x) + step / 2) % step - step / 2)
    distance = sheet.circle(0)
    wedge.x, wedge.y = distance * np.cos(turn), distance * np.sin(turn)
    return wedge
